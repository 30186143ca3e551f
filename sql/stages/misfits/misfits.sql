-- A misfit is an outlier both in the features that its reviews discuss and in the words for what they judge. Its name
-- moves the bar. The rules labeller finds no such words, so there the features must show it more plainly.
with word_gaps as (
    select
        product_id,
        (distance - median(distance) filter (is_measured) over peers) / sqrt(
            greatest($least_spread, 1.4826 * mad(distance) filter (is_measured) over peers) ** 2
            + $sampling_variance / words
        ) as word_gap
    from word_distances
    join feature_gaps using (product_id)
    window peers as (partition by category)
),

found as (
    select
        product_id,
        concat(
            'it seems to be another kind of product: its reviews say little of ',
            array_to_string(missing, ', '),
            if(likeness < 0.5, ', and its name is unlike the others', '')
        ) as reason
    from feature_gaps
    left join word_gaps using (product_id)
    left join name_likeness using (product_id)
    where least(feature_gap, coalesce(word_gap, feature_gap - 1)) + $name_weight * (0.5 - coalesce(likeness, 0.5))
        >= $outlier
),

chosen as (
    select
        product_id,
        bool_and(is_misfit) as is_misfit
    from internal.misfit_choices
    join listings using (listing_id)
    group by product_id
)

select
    product_id,
    if(is_misfit, 'you set it aside', reason) as reason
from found
full join chosen using (product_id)
where is_misfit is not false
order by product_id;
