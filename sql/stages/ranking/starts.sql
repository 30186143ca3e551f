-- Each node's starting point, and how many votes it is worth, by empirical Bayes.
-- It runs twice: for overall, with no standings, and then for the features.
-- What it learns about a feature is pooled over the categories of a domain. Its constants are weak guesses that
-- matter only where there are too few products to learn from.
create or replace temp table starting_points as
with listed as (
    select category, domain, feature from category_domains join features using (domain) where not $overall
    union all
    select category, domain, 'overall' from category_domains where $overall
),

cells as (
    select
        category,
        domain,
        feature,
        product_id,
        known.reviews,
        coalesce(tallies.mentions, 0) as mentions,
        coalesce(tallies.voters, 0) as voters,
        coalesce(tallies.votes, 0) as votes,
        coalesce(tallies.praise, 0) as praise,
        tallies.praise / nullif(tallies.votes, 0) as share,
        tallies.squares - tallies.praise * share as scatter,
        coalesce(ln(standings.strength), 0) as standing,
        coalesce(standings.spread, 0) as standing_spread,
        coalesce(tallies.votes / (tallies.votes + 5), 0) as say
    from (select category, product_id, max(voters) as reviews from tallies group by all) as known
    join listed using (category)
    left join tallies using (category, feature, product_id)
    left join standings using (product_id)
),

-- A first guess: the category's mean, moved by the product's overall standing one for one.
guesses as (
    select
        *,
        (sum(praise) over pool + 1) / (sum(votes) over pool + 2) as pool_share,
        (coalesce(sum(say * share) over graph, 0) + pool_share) / (sum(say) over graph + 1) as graph_share,
        standing - coalesce(sum(say * standing) over graph / nullif(sum(say) over graph, 0), avg(standing) over graph) as lead,
        internal.share_of(internal.log_odds(graph_share) + lead) as guess
    from cells
    window pool as (partition by domain, feature), graph as (partition by category, feature)
),

errors as (
    select
        *,
        coalesce((share - guess) / (guess * (1 - guess)), 0) as error,
        votes * guess * (1 - guess) / (1 + 0.1 * votes * guess * (1 - guess)) as precision
    from guesses
),

-- One Newton step of a logistic regression corrects the level, and how far the feature follows the standing.
slopes as (
    select domain, feature, greatest(0, 1 + sum(precision * lead * error) / (sum(precision * lead * lead) + 10)) as slope
    from errors
    group by domain, feature
),

starts as (
    select
        *,
        sum(precision * (error - (slope - 1) * lead)) over graph / (sum(precision) over graph + 4) as correction,
        least(0.995, greatest(0.005, internal.share_of(internal.log_odds(graph_share) + correction + slope * lead))) as start,
        precision / nullif(sum(precision) over graph, 0) as leverage
    from errors
    join slopes using (domain, feature)
    window graph as (partition by category, feature)
),

-- How much reviews of one product differ, as a fraction of what all-or-nothing votes would.
within_products as (
    select
        domain,
        feature,
        greatest(0.2, (sum(scatter) + 5) / (sum((votes - votes / voters) * start * (1 - start)) + 5)) as dispersion,
        sum(votes) / sum(voters) as mean_weight
    from starts
    where votes > 0
    group by domain, feature
),

deviations as (
    select
        domain,
        feature,
        (share - start) ** 2 / (start * (1 - start)) - (1 - leverage) * dispersion / voters as excess,
        1 - leverage as freedom,
        1 / (dispersion / voters + 0.03) ** 2 as reliability
    from starts
    join within_products using (domain, feature)
    where votes > 0
),

-- How much products truly differ from their starting points: their scatter beyond what chance gives.
between_products as (
    select
        domain,
        feature,
        sum(reliability * freedom) + 500 as information,
        (sum(reliability * excess) + 500 * 0.03) / information as measured,
        -- An estimate near zero is more likely low than high, and zero itself would ignore all evidence.
        (measured + sqrt(measured ** 2 + 2 / information)) / 2 as variation
    from deviations
    group by domain, feature
)

select
    starts.*,
    coalesce(dispersion * mean_weight, 1) as noise,
    coalesce(variation, 0.03) as unexplained,
    greatest(2, noise / unexplained) as shrinkage
from starts
left join within_products using (domain, feature)
left join between_products using (domain, feature);
