-- The files of a product's sentences are named for what they hold, so that the next report can keep those unchanged.
select
    product_no,
    sum(hash(place, sentence_hash, cut, mark_start, mark_end, language, rival, byline)) as checksum,
    concat(coalesce(any_value(slug), 'brand'), '.', left(md5(concat($version, checksum)), 12)) as file,
    count(*)::integer as sentences
from report_sentences
join report_reviews using (review_no)
left join report_products using (product_no)
group by product_no
