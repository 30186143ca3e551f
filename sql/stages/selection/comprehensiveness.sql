-- Equation 3 of Long et al. Costs are whole millionths of a bit, so the order of a sum cannot change it.
create or replace temp table product_terms as
select product_no, feature_no, term, count(*) as reviews from related_terms group by all;

-- K(w | u) = -log P(w, u) + log P(u)
create or replace temp table term_costs as
with feature_counts as (
    select feature_no, sum(reviews) as reviews from related_reviews group by feature_no
),

term_counts as (
    select feature_no, term, sum(reviews) as reviews from product_terms group by all
)

select term, round(1e6 * log2(feature_counts.reviews / term_counts.reviews))::integer as cost
from term_counts
join feature_counts using (feature_no);

delete from comprehensiveness;

-- What a review lacks is all that its product's reviews say, less what it says itself.
insert into comprehensiveness by name
with said_of_product as (
    select product_no, feature_no, sum(cost)::bigint as cost
    from product_terms
    join term_costs using (term)
    group by all
),

said_in_review as (
    select review_no, product_no, feature_no, sum(cost)::bigint as cost
    from related_terms
    join term_costs using (term)
    group by all
),

ranked as (
    select
        *,
        row_number() over peers as rank,
        count(*) over (peers rows between unbounded preceding and unbounded following) as reviews
    from said_in_review
    window peers as (partition by product_no, feature_no order by cost desc, review_no)
)

select
    review_id,
    product_id,
    feature,
    (said_of_product.cost - ranked.cost) / 1e6 as distance,
    rank,
    5 * (rank - 1) < reviews as selected,
    ranked.cost / 1e6 as information
from ranked
join said_of_product using (product_no, feature_no)
join numbered_reviews using (review_no)
join numbered_features using (feature_no);

drop table term_costs;
drop table product_terms;
drop table related_terms;
drop table related_reviews;
drop table numbered_reviews;
drop table numbered_features;
