select distinct
    category_domains.domain,
    counted_reviews.text_no,
    domains.digest
from internal.counted_reviews
semi join internal.labelled_texts using (text_no)
inner join products using (product_id)
inner join category_domains using (category)
inner join internal.domains using (domain)
