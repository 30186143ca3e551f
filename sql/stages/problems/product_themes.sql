-- docs/problems.md explains the formula.
with product_totals as (
    select
        product_id,
        any_value(products.category) as category,
        count(*) as all_reviews,
        count(rating) as all_rated,
        sum(rating) as all_stars
    from internal.read_reviews
    join products using (product_id)
    where ($since::date is null or date >= $since) and ($until::date is null or date <= $until)
    group by product_id
),

rivals as (
    select
        *,
        true as is_rival,
        sum(all_reviews * is_rival::integer) over (partition by category) - all_reviews * is_rival::integer as rival_reviews
    from product_totals
),

mentioning as (
    select distinct product_id, theme_id, review_id, rating
    from mentions
    where ($since::date is null or date >= $since) and ($until::date is null or date <= $until)
),

counts as (
    select product_id, theme_id, count(*) as reviews, count(rating) as rated, sum(rating) as stars_given
    from mentioning
    group by all
),

compared as (
    select
        *,
        sum(reviews * is_rival::integer) over theme - reviews * is_rival::integer as rival_mentions,
        -- The mean rating with the theme, less the mean without, signed so that it is positive as a rule.
        polarity * (stars_given / nullif(rated, 0) - (all_stars - stars_given) / nullif(all_rated - rated, 0)) as own_gap,
        sum(own_gap * rated) over theme / sum(rated) filter (own_gap is not null) over theme as category_gap
    from counts
    join rivals using (product_id)
    join (select theme_id, polarity from themes) using (theme_id)
    window theme as (partition by theme_id)
),

scored as (
    select
        *,
        reviews / all_reviews as share,
        rival_mentions / nullif(rival_reviews, 0) as share_elsewhere,
        -- With five more reviews at the category's gap.
        greatest(coalesce((rated * own_gap + 5 * category_gap) / (rated + 5), category_gap), 0) as gap,
        least(coalesce((reviews + 5) / (all_reviews * share_elsewhere + 5), 1), 10) as lift
    from compared
    where reviews >= 2
)

select
    product_id,
    theme_id,
    polarity,
    row_number() over (
        partition by product_id, polarity order by round(reviews * lift * (2 + gap), 6) desc, theme_id
    ) as priority,
    reviews,
    share,
    share_elsewhere,
    if(all_rated > 0, round(share * gap, 6), null) as stars
from scored
order by product_id, polarity, priority
