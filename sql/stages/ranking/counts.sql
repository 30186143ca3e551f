-- What a sentence says of a feature; for overall, its opinions taken together.
create or replace temp table ranked_sentences as
with verdicts as (
    select review_id, product_id, sentence_no, feature, polarity from opinions where feature <> 'overall'
    union all
    select review_id, product_id, sentence_no, 'overall', sum(polarity) from opinions group by all
),

comparing as (
    select distinct review_id, sentence_no from ranked_comparisons
),

counted as (
    select
        feature,
        product_id,
        count(*) as sentences,
        count_if(polarity > 0 and comparing.review_id is null)::bigint as positive,
        count_if(polarity < 0 and comparing.review_id is null)::bigint as negative
    from verdicts
    anti join unranked_reviews using (review_id)
    left join comparing using (review_id, sentence_no)
    group by all
)

select category, counted.* from counted join products using (product_id);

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
    anti join unranked_reviews using (review_id)
    union all
    select distinct review_id, feature, product_id, 0, 0
    from (select review_id, feature, unnest([winner_id, loser_id]) as product_id from ranked_contests)
    anti join unblended_votes using (review_id, feature, product_id)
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

-- The halo: how far a review's opinions of different features go together, among reviews of one product.
-- It is the correlation between two such opinions, each counted from its product's mean for that feature.
create or replace temp table halos as
with shares as not materialized (
    select review_id, product_id, feature, text_share
    from unblended_votes
    anti join unranked_reviews using (review_id)
    where feature <> 'overall' and text_share is not null
),

deviations as (
    select domain, review_id, text_share - mean as deviation
    from shares
    join (select product_id, feature, avg(text_share) as mean from shares group by all) using (product_id, feature)
    join products using (product_id)
    join category_domains using (category)
),

pairs as (
    select
        domain,
        sum(deviation) ** 2 - sum(deviation ** 2) as together,
        (count(*) - 1) * sum(deviation ** 2) as apart
    from deviations
    group by domain, review_id
)

-- Small corpora show a halo by chance, so it takes some evidence to leave zero.
select domain, round(greatest(0, sum(together) / (sum(apart) + 100)), 6) as halo
from pairs
group by domain;

-- How far each product's wording leans on a feature, in stars. Only some built-in domains have word weights for that.
create or replace temp table leanings as
select product_id, feature, round(sum(word_scores[position]) / (count(*) + 5), 6) as leaning
from ranked_reviews
join internal.text_scores using (domain, text_no)
join word_columns using (domain)
group by all;
