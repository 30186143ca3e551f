create or replace view unranked as
with reviewed as (
    select distinct product_id from internal.counted_reviews
),

left_out as (
    select
        products.category,
        feature_stats.feature,
        products.product_id,
        coalesce(nodes.mentions, 0) as mentions,
        feature_stats.mentions_to_rank,
        misfits.reason as misfit_reason,
        nodes.product_id is not null as has_votes,
        case
            when misfits.reason is not null then 'misfit'
            when reviewed.product_id is null then 'no reviews'
            when nodes.mentions > 0 then 'too few'
            else 'not discussed'
        end as cause
    from products
    join feature_stats using (category)
    anti join rankings using (category, feature, product_id)
    left join nodes using (category, feature, product_id)
    left join reviewed using (product_id)
    left join misfits using (product_id)
)

select
    category,
    feature,
    product_id,
    case
        when cause = 'misfit' then misfit_reason
        when cause = 'no reviews' then 'it has no reviews'
        when cause = 'too few' then concat(
            'only ', mentions, case when mentions = 1 then ' review judges' else ' reviews judge' end,
            ' it, and ', mentions_to_rank, ' are needed'
        )
        when has_votes then 'no review gives an opinion on this feature'
        when (select coalesce(since, until) from refreshes order by refresh_no desc limit 1) is not null
            then 'no review in the date window gives an opinion'
        else 'no review gives an opinion'
    end as reason,
    cause,
    mentions
from left_out;
comment on view unranked is 'A product that has no place on a feature, and why. It is not last: too little is known, or it does not belong.';
comment on column unranked.category is 'The category.';
comment on column unranked.feature is 'The feature, or overall.';
comment on column unranked.product_id is 'The product.';
comment on column unranked.reason is 'Why it is not ranked, in words.';
comment on column unranked.cause is 'One of misfit, no reviews, too few and not discussed.';
comment on column unranked.mentions is 'Its own reviews that vote on the feature.';
