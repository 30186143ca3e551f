-- docs/problems.md explains the formula.
with product_totals as (
    select
        product_id,
        any_value(products.category) as category,
        count(*) as all_reviews,
        count(rating) as all_rated,
        sum(rating) as all_stars,
        product_id not in (select product_id from misfits) as is_rival
    from internal.read_reviews
    join products using (product_id)
    where ($since::date is null or date >= $since) and ($until::date is null or date <= $until)
    group by product_id
),

rivals as (
    select
        *,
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
    join (select theme_id, polarity, feature, is_vague from themes) using (theme_id)
    window theme as (partition by theme_id)
),

scored as (
    select
        *,
        reviews / all_reviews as share,
        rival_mentions / nullif(rival_reviews, 0) as share_elsewhere,
        -- With five more reviews at the category's gap.
        greatest(coalesce((rated * own_gap + 5 * category_gap) / (rated + 5), category_gap), 0) as gap,
        least(coalesce((reviews + 5) / (all_reviews * share_elsewhere + 5), 1), 15) as lift,
        round(reviews * log2(1 + lift) * (2 + gap) / if(is_vague, 3, 1), 6) as score
    from compared
    where reviews >= 2
),

-- A review is credited to the highest-scoring theme that it mentions.
credited as (
    select product_id, theme_id, count(*) as own_reviews
    from (
        select product_id, arg_min(theme_id, (-score, theme_id)) as theme_id
        from mentioning
        join scored using (product_id, theme_id)
        group by product_id, polarity, review_id
    )
    group by all
),

discounted as (
    select
        *,
        if(feature is null, 1, row_number() over (partition by product_id, polarity, feature order by score desc, theme_id))
            as place,
        round(score * (0.2 + 0.8 * coalesce(own_reviews, 0) / reviews) * 2 / (1 + place), 6) as discounted_score
    from scored
    left join credited using (product_id, theme_id)
)

select
    product_id,
    theme_id,
    polarity,
    row_number() over (
        partition by product_id, polarity order by discounted_score desc, theme_id
    ) as priority,
    reviews,
    share,
    share_elsewhere,
    if(all_rated > 0, round(share * gap, 6), null) as stars
from discounted
order by product_id, polarity, priority
