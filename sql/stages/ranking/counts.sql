-- What a sentence says of a feature; for overall, its opinions taken together.
create or replace temp table ranked_sentences as
with verdicts as (
    select
        review_id,
        sentence_no,
        case when grouping(feature) = 1 then 'overall' else feature end as feature,
        sign(sum(polarity)) as polarity
    from opinions
    group by grouping sets ((review_id, sentence_no, feature), (review_id, sentence_no))
    having feature is distinct from 'overall'
),

comparing as (
    select distinct review_id, sentence_no from ranked_comparisons
)

select
    ranked_reviews.category,
    verdicts.feature,
    ranked_reviews.product_id,
    count(*) as sentences,
    count(*) filter (polarity > 0 and comparing.review_id is null) as positive,
    count(*) filter (polarity < 0 and comparing.review_id is null) as negative
from verdicts
join ranked_reviews using (review_id)
left join comparing using (review_id, sentence_no)
group by all;

-- Comparisons on a feature, and each sentence's once more for overall.
create or replace temp table ranked_contests as
select category, feature, review_id, sentence_no, product_id, winner_id, loser_id, confidence
from ranked_comparisons
where feature <> 'overall'
union all
select category, 'overall', review_id, sentence_no, product_id, winner_id, loser_id, max(confidence)
from ranked_comparisons
group by all;

create or replace temp table tallies as
with evidence as (
    select review_id, feature, product_id, share::decimal(9, 4) as share, weight::decimal(9, 2) as weight
    from new_votes
    semi join ranked_reviews using (review_id)
    union all
    select distinct review_id, feature, product_id, 0, 0
    from (select review_id, feature, unnest([winner_id, loser_id]) as product_id from ranked_contests)
    anti join new_votes using (review_id, feature, product_id)
)

select
    products.category,
    feature,
    product_id,
    count(*) as mentions,
    sum(weight)::double as votes,
    sum(weight * share)::double as praise,
    sum(weight * share * share)::double as squares,
    count(*) filter (weight > 0) as voters
from evidence
join products using (product_id)
group by all;
