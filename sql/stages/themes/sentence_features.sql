-- The words with which the texts in `batch` speak of a feature.
select
    category,
    text_no,
    sentence_no,
    unnest(generate_series(first_word, last_word)) as word_no,
    feature
from batch
join category_domains using (category)
join internal.feature_mentions using (domain, text_no)
