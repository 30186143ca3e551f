-- A ballot is worth one vote. A vote loses with chance 1 - score and a ballot between equals with chance 1/2, and the
-- walk follows losses, so a ballot's weight is twice the pair's mean of 1 - score.
select
    pairs.* replace (
        round(wins * (2 - own.chance - other.chance), 6) as wins,
        round(losses * (2 - own.chance - other.chance), 6) as losses
    )
from pairs
join market_votes as own on own.product_id = pairs.product_id and own.feature = pairs.feature
join market_votes as other on other.product_id = pairs.other_id and other.feature = pairs.feature
order by all;
