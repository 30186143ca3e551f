-- The matches that count by themselves: the user's words, and all where the rules did the labelling.
with in_context as (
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
        coalesce(bool_or(terms.feature not in ('overall', matches.feature)), false) as is_other_named
    from word_matches as matches
    left join named_terms as terms using (domain, text_no, sentence_no)
    where matches.feature is not null and matches.is_native and matches.kind <> 'vetoed'
        and (matches.is_firm or matches.kind in ('praise', 'complaint') or $by_words)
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
    when is_product or is_outranked then false
    else source <> 'library' or library_senses = 1
end
