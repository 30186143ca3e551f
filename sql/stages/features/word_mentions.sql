-- The matches that count by themselves: the user's words, and others where the model marks no term.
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
        coalesce(bool_or(terms.is_about_seller), false) as is_near_seller,
        coalesce(bool_or(terms.feature = matches.feature), false) as is_named_too,
        coalesce(bool_or(terms.feature not in ('overall', matches.feature)), false) as is_other_named
    from word_matches as matches
    left join named_terms as terms using (domain, text_no, sentence_no)
    where matches.feature is not null and matches.is_native and matches.kind <> 'vetoed'
    group by all
),

placed as (
    select
        *,
        bool_or(kind = 'product') over same_words as is_product,
        weight + is_firm::int = max(weight + is_firm::int) over same_words as has_most_weight,
        count(*) filter (source = 'library') over same_words as library_senses
    from in_context
    where is_firm or term_no is null or kind in ('praise', 'complaint')
    window same_words as (partition by domain, text_no, sentence_no, first_word, last_word)
)

select * exclude (is_product, has_most_weight, library_senses)
from placed
where case
    when is_firm then true
    when kind in ('praise', 'complaint') then is_named_too or not is_other_named
    when is_product or not has_most_weight or is_named_too then false
    when source = 'library' and library_senses > 1 then false
    else not is_near_seller
end
