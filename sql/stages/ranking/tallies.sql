-- Sums of each product's votes on each feature. They are of whole numbers, so their order cannot change them.
with counted as (
    select
        product_id,
        feature,
        rating is not null and ($own_ratings or feature = 'overall') as is_rated,
        round(1000 * text_share)::integer as written,
        round(1000 * if(is_rated or feature = 'overall', share, text_share))::integer as given,
        round(100 * weight)::integer as percent
    from votes
    anti join excluded_reviews using (review_id)
    where given is not null
)

select
    product_id,
    feature,
    -- All of its votes.
    count(*) as mentions,
    sum(percent) / 1e2 as votes,
    sum(percent * given) / 1e5 as praise,
    sum(percent * given * given) / 1e8 as squares,
    -- Those with a rating.
    count_if(is_rated)::bigint as ratings,
    avg(if(is_rated, given, null)) / 1e3 as rating_share,
    sum(if(is_rated, given * given, 0)) / 1e6 as rating_squares,
    -- Those of its text alone.
    count(written) as writers,
    sum(if(written is null, 0, percent)) / 1e2 as text_votes,
    coalesce(sum(percent * written), 0) / 1e5 as text_praise,
    coalesce(sum(percent * written * written), 0) / 1e8 as text_squares
from counted
group by all;
