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

dated as (
    from mentions
    where is_first and ($since::date is null or date >= $since) and ($until::date is null or date <= $until)
),

counts as (
    select product_id, theme_id, count(*) as reviews, count(rating) as rated, sum(rating) as stars_given
    from dated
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
    join (select theme_id, polarity, feature, specificity from themes) using (theme_id)
    join (select theme_id, family_id from shown_themes where found_id = theme_id) using (theme_id)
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
        greatest(least(specificity / 0.85, 1) ** 3, 0.6 - 1 / lift, 0.03) as clarity,
        round(greatest(reviews - 2, 0.25) * log2(1 + lift) * (2 + gap) * clarity, 6) as score
    from compared
    where reviews >= 2
),

-- Each review counts for the highest of its themes.
leading_themes as (
    select product_id, arg_max(theme_id, (score, -theme_id)) as theme_id
    from dated
    join scored using (product_id, theme_id)
    group by product_id, review_id, polarity
),

discounted as (
    select
        *,
        row_number() over (partition by product_id, family_id order by score desc, theme_id) as family_place,
        if(feature is null, 1, row_number() over (partition by product_id, polarity, feature order by score desc, theme_id))
            as feature_place,
        round(score / family_place ** 2 / feature_place * ((coalesce(led, 0) + 1) / (reviews + 1)), 6) as discounted_score
    from scored
    left join (select product_id, theme_id, count(*) as led from leading_themes group by all) using (product_id, theme_id)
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
