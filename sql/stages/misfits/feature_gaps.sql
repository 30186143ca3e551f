-- Coverage is how much of what its category discusses a product's reviews discuss too, from 0 to about 1: its mentions
-- of each feature, up to those expected of so many sentences, over what that sum would be for Poisson counts.
-- The gap is its shortfall from the category's median, in robust standard deviations that allow for chance.
with sizes as (
    select
        category,
        product_id,
        sum(sentences) as sentences,
        -- A best seller must not define its category alone.
        count(*) / (count(*) + 10) as weight
    from internal.domain_reviews
    join (select text_no, count(*) as sentences from internal.sentences where language is not null group by all)
        using (text_no)
    group by all
),

counts as (
    select
        product_id,
        feature,
        count(*) as mentions
    from opinions
    group by all
),

expectations as (
    select
        category,
        product_id,
        label,
        coalesce(mentions, 0) as found,
        sentences * sum(weight * found / sentences) over peers / sum(weight) over peers as expected
    from sizes
    join category_domains using (category)
    join features using (domain)
    left join counts using (product_id, feature)
    where about = 'product'
    window peers as (partition by category, feature)
),

coverages as (
    select
        category,
        product_id,
        sum(expected) as expected_mentions,
        sum(least(found, expected))
        / sum(expected * (1 - exp(floor(expected) * ln(expected) - expected - lgamma(floor(expected) + 1)))) as coverage,
        list(lower(label) order by round(found - expected, 6), label)[:3] as missing
    from expectations
    where expected > 0
    group by all
),

norms as (
    select
        category,
        median(coverage) as usual,
        greatest($least_spread, 1.4826 * mad(coverage)) as spread
    from coverages
    where expected_mentions >= $fewest_mentions
    group by category
    having count(*) >= $fewest_products
)

select
    category,
    product_id,
    missing,
    expected_mentions >= $fewest_mentions as is_measured,
    (usual - coverage) / sqrt(spread ** 2 + $sampling_variance / expected_mentions) as feature_gap
from coverages
join norms using (category);
