-- Where the texts in `batch` speak of a feature.
select
    category,
    text_no,
    sentence_no,
    first_word,
    feature
from batch
join category_domains using (category)
join internal.feature_mentions using (domain, text_no)
