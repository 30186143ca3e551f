-- A sample of each part that depends on neither the order of loading nor the number of threads.
select
    sampled_categories.part,
    counted_reviews.text_no,
    row_number() over (partition by sampled_categories.part order by min(hash(counted_reviews.review_id))) as place
from internal.counted_reviews
inner join products using (product_id)
inner join sampled_categories using (category)
inner join internal.labelled_texts using (text_no)
where labelled_texts.language is not null and not counted_reviews.is_copy
group by sampled_categories.part, counted_reviews.text_no
qualify place <= $sampled_texts
