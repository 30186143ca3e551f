with sided_words as (
    select
        sentence_no,
        unnest(words) as word,
        internal.side_of(unnest(labels)) as side,
        generate_subscripts(words, 1) as word_no
    from internal.sentences
),

sides as (
    select
        sentence_no,
        string_agg(word, ' ' order by word_no) filter (side > 0) as winner,
        string_agg(word, ' ' order by word_no) filter (side < 0) as loser
    from sided_words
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
    sides.loser
from sentences
left join opinions using (sentence_no)
left join sides using (sentence_no)
order by sentence_no, opinions.span_start, opinions.feature;
