delete from comparisons;

insert into comparisons by name
select distinct
    review_id,
    product_id,
    sentence_no,
    coalesce(feature, 'overall') as feature,
    if(coalesce(side, -sentences.polarity) > 0, named_id, product_id) as winner_id,
    if(coalesce(side, -sentences.polarity) > 0, product_id, named_id) as loser_id,
    coalesce(abs(side), sentences.confidence) as confidence,
    product_mentions.span_start,
    product_mentions.span_end
from internal.product_mentions
join internal.counted_reviews using (product_id, text_no)
join internal.sentences using (text_no, sentence_no)
join products using (product_id)
left join category_domains using (category)
left join internal.feature_mentions using (domain, text_no, sentence_no)
where named_id <> product_id and is_comparative and coalesce(side, sentences.polarity) <> 0;
