-- Review selection counts words in a fixed sample of each domain's texts, so that its cost does not grow with them.
select distinct
    domain,
    unnest(min_by(text_no, md5(review_id), 4000)) as text_no
from internal.domain_reviews
group by domain;
