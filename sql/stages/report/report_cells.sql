-- A product on a feature, ranked or not.
with standardised as (
    select
        *,
        -- Five points are added in quadrature, so that a few close scores don't look far apart.
        (score - median_score) / sqrt(var_pop(score) over (partition by category, feature) + 0.05 ** 2) as z_score
    from standings
    semi join report_categories using (category)
),

-- How far a feature stands above the same product's others, in standard deviations of the category's scores.
profiles as (
    select
        *,
        round(z_score - avg(z_score) filter (feature <> 'overall') over (partition by product_id), 6) as relative_z
    from standardised
)

select
    row_number() over (order by product_no, position, feature)::integer as topic_no,
    product_no,
    product_id,
    report_products.name,
    report_products.brand,
    report_products.price,
    report_products.slug,
    report_products.is_mine,
    report_products.is_nameless,
    category,
    feature,
    report_features.label,
    report_features.anchor,
    report_features.position,
    -- Its row on the feature's pages: the ranked, and then the rest by cause.
    row_number() over (
        partition by category, feature
        order by profiles.rank, unranked.cause desc, nodes.mentions desc, report_products.reviews desc, product_no
    )::integer as place,
    profiles.rank,
    profiles.rank_low,
    profiles.rank_high,
    profiles.ranked_products,
    coalesce(profiles.is_leader, false) as is_leader,
    -- How far it stands out from its category, with more weight where more is said.
    (profiles.score - profiles.median_score) * sqrt(profiles.mentions) as lead,
    profiles.verdict,
    -- The heat map's colour, from 1 (one of the product's strongest features) to 5.
    case
        when feature = 'overall' or relative_z is null then 3
        else 3 - sign(relative_z) * ((abs(relative_z) > 0.25)::integer + (abs(relative_z) > 0.75)::integer)
    end::tinyint as tone,
    nodes.score,
    coalesce(nodes.mentions, 0) as mentions,
    coalesce(nodes.mentions, 0) < greatest($thin, mentions_to_lead) as is_thin,
    coalesce(nodes.positive, 0) as positive,
    coalesce(nodes.negative, 0) as negative,
    paper_rankings.rank as paper_rank,
    feature_ratings.estimate,
    feature_ratings.estimate_low,
    feature_ratings.estimate_high,
    unranked.cause,
    unranked.reason
from report_products
join report_features using (category)
left join nodes using (category, feature, product_id)
left join profiles using (category, feature, product_id)
left join paper_rankings using (category, feature, product_id)
left join feature_ratings using (product_id, feature)
left join unranked using (category, feature, product_id)
order by topic_no
