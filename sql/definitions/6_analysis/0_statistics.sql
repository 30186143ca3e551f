create or replace macro internal.in_window(day, since, until) as
    (since is null or day >= since) is true and (until is null or day <= until) is true;

-- The chance that a difference between two estimates with these standard errors is truly above zero.
-- The logistic curve stands in for the normal one, which DuckDB lacks; they differ by under 0.01.
create or replace macro internal.chance_above(difference, error, other_error) as
    1 / (1 + exp(least(700, -1.702 * difference / sqrt(error ** 2 + other_error ** 2 + 1e-12))));

create or replace macro internal.is_clear(chance) as chance >= 0.9;

-- The places that only a product with mentions_to_lead may take.
create or replace macro internal.podium() as 3;

-- One pseudo-vote at the largest variance that a share can have keeps a few unanimous votes from seeming certain.
create or replace macro internal.pooled_variance(squares, freedom) as (squares + 0.25) / (freedom + 1);

-- The Fay-Herriot model, fitted by the method of moments to each domain and feature of a named relation:
--     y = truth + sampling error of variance noise / n;    truth = category's mean + slope * x + a residual.
-- Each pooled figure has one pseudo-product at its prior, so a corpus of one product has an answer too: a variance of
-- prior_variance for x and for the residual, and a slope of 1 give or take 0.5.
-- It adds each product's posterior `estimate` and `variance`, its `residual` and the `reliability` (weight) of that,
-- the `slope`, and the `halo`: the correlation of truth with x between products, or 0 if that is negative.
create or replace macro internal.fay_herriot(observations, prior_variance) as table
with weighed as (
    select
        *,
        n / (noise + n * prior_variance) as weight,
        (sum(weight * y) over pool + 0.5e-6) / (sum(weight) over pool + 1e-6) as pool_y,
        (sum(weight * x) over pool + 0.5e-6) / (sum(weight) over pool + 1e-6) as pool_x
    from query_table(observations)
    window pool as (partition by domain, feature)
),

centred as (
    select
        *,
        sum(weight) over graph + 1 / prior_variance as total_weight,
        (sum(weight * y) over graph + pool_y / prior_variance) / total_weight as mean,
        x - (sum(weight * x) over graph + pool_x / prior_variance) / total_weight as lead
    from weighed
    window graph as (partition by category, feature)
),

regressed as (
    select
        *,
        (sum(weight * lead * (y - mean)) over pool + 4) / (sum(weight * lead ** 2) over pool + 4) as slope,
        (sum(weight * lead ** 2) over pool + 1) / (sum(weight) over pool + 1 / prior_variance) as x_variance,
        y - mean - slope * lead as residual,
        -- The part of its own variance that a residual keeps once the means are taken out.
        greatest(0, 1 - weight / (sum(weight) over graph + 1e-9)) as freedom
    from centred
    window graph as (partition by category, feature), pool as (partition by domain, feature)
),

moments as (
    select
        *,
        sum(weight ** 2 * freedom) over pool + prior_variance ** -2 as information,
        (sum(weight ** 2 * (residual ** 2 - freedom * noise / greatest(n, 1e-9))) over pool + 1 / prior_variance)
        / information as measured,
        -- A smooth floor of about one standard error: at zero, the model would ignore a product's own evidence.
        (measured + sqrt(measured ** 2 + 8 / information)) / 2 as between_variance,
        n * between_variance / (n * between_variance + noise) as reliability
    from regressed
    window pool as (partition by domain, feature)
)

select
    * exclude (
        weight, pool_y, pool_x, total_weight, mean, lead, x_variance, freedom, information, measured, between_variance
    ),
    mean + slope * lead + reliability * residual as estimate,
    (1 - reliability) * between_variance as variance,
    greatest(0, slope) / sqrt(slope ** 2 + between_variance / x_variance) as halo
from moments;
