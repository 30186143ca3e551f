with sides as (
    select
        sentence_no,
        string_agg(lower(name), ' ' order by first_word) filter (side > 0) as winner,
        string_agg(lower(name), ' ' order by first_word) filter (side < 0) as loser
    from internal.name_spans
    group by sentence_no
)

select
    sentence_no,
    sentences.text as sentence,
    (select domain from category_domains) as domain,
    opinions.feature,
    sentences.text[opinions.span_start + 1:opinions.span_end] as words,
    coalesce(opinions.polarity, 0) as polarity,
    nullif(opinions.confidence, 0) as confidence,
    sentences.is_comparative,
    sides.winner,
    sides.loser,
    sentences.text[opinions.phrase_start + 1:opinions.phrase_end] as phrase
from sentences
left join opinions using (sentence_no)
left join sides using (sentence_no)
order by sentence_no, opinions.span_start, opinions.feature;
