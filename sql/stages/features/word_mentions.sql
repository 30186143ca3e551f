-- The matches that count by themselves: the user's words, and others where the model marks no term.
with unmarked as (
    from word_matches
    anti join (from term_matches where not is_firm and kind not in ('praise', 'complaint'))
        using (domain, text_no, sentence_no, first_word, last_word, kind, source)
    where feature is not null and is_native and kind <> 'vetoed' 
        and ((kind <> 'product' and source <> 'description') or $by_words)
),

in_context as (
    select
        matches.domain,
        matches.text_no,
        matches.sentence_no,
        matches.first_word,
        matches.last_word,
        matches.feature,
        matches.kind,
        matches.source,
        matches.is_firm,
        matches.weight,
        matches.polarity as listed_polarity,
        max(terms.term_no) filter (
            terms.first_word <= matches.last_word and terms.last_word >= matches.first_word
        ) as term_no,
        coalesce(bool_or(terms.feature = matches.feature), false) as is_named_too,
        coalesce(bool_or(terms.feature not in ('overall', matches.feature)), false) as is_other_named,
        coalesce(bool_or(terms.is_about_seller), false) as is_near_seller
    from unmarked as matches
    left join named_terms as terms using (domain, text_no, sentence_no)
    group by all
),

placed as (
    select
        *,
        bool_or(kind = 'product') over same_words as is_product,
        source = 'library' and bool_or(source <> 'library') over same_words as is_outranked,
        count(*) filter (source = 'library') over same_words as library_senses
    from in_context
    window same_words as (partition by domain, text_no, sentence_no, first_word, last_word)
)

select * exclude (is_product, is_outranked, library_senses)
from placed
where case
    when is_firm then true
    when kind in ('praise', 'complaint') then is_named_too or not is_other_named
    when is_product or is_outranked or is_named_too or is_near_seller then false
    else source <> 'library' or library_senses = 1
end
