-- The nouns that reviewers judge and that count for no feature.
with found as (
    select
        text_no,
        sentence_no,
        first_word,
        last_word
    from internal.feature_mentions
    where feature <> 'overall' or polarity <> 0
)

select
    phrase,
    count(distinct text_no) as reviews
from sampled_terms
anti join product_nouns using (phrase)
anti join (select unnest(words_of(brand)) as word from (select distinct brand from products)) using (word)
anti join found
    on sampled_terms.text_no = found.text_no
    and sampled_terms.sentence_no = found.sentence_no
    and sampled_terms.first_word <= found.last_word
    and sampled_terms.last_word >= found.first_word
where polarity <> 0 and regexp_full_match(phrase, '[\p{L} ]{3,}')
group by phrase
having reviews >= 3 and avg(has_article::int) >= 0.2
order by reviews desc, phrase asc
limit 150
