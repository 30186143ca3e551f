create or replace macro why(product, feature) as table
with asked as (
    select internal.product_named(product) as product_id, internal.feature_named(feature) as feature_name
),

node as (
    select nodes.* from nodes
    where nodes.product_id = (select asked.product_id from asked) and nodes.feature = (select asked.feature_name from asked)
),

rivals as (
    select
        case when edges.product_id = node.product_id then edges.other_id else edges.product_id end as other_id,
        sum(case when edges.product_id = node.product_id then edges.wins else edges.losses end) as wins,
        sum(case when edges.product_id = node.product_id then edges.losses else edges.wins end) as losses
    from edges
    join node on node.feature = edges.feature and node.product_id in (edges.product_id, edges.other_id)
    group by 1
),

counted_opinions as (
    select opinions.review_id, opinions.sentence_no, opinions.polarity, opinions.confidence, null::varchar as other_id
    from opinions
    where opinions.product_id = (select node.product_id from node) and opinions.polarity <> 0
        and (select node.feature from node) in (opinions.feature, 'overall')
    union all
    select
        comparisons.review_id,
        comparisons.sentence_no,
        case when comparisons.winner_id = node.product_id then 1 else -1 end,
        comparisons.confidence,
        case when comparisons.winner_id = node.product_id then comparisons.loser_id else comparisons.winner_id end
    from comparisons
    join node
        on node.product_id in (comparisons.winner_id, comparisons.loser_id)
        and node.feature in (comparisons.feature, 'overall')
),

quoted as materialized (
    select
        counted.review_id,
        counted.text_no,
        counted_opinions.sentence_no,
        counted_opinions.polarity,
        counted_opinions.other_id,
        round(max(counted_opinions.confidence)::double, 2) as confidence
    from counted_opinions
    join internal.ranked_reviews as counted on counted.review_id = counted_opinions.review_id
    group by all
),

steps as (
    select 1 as step, 'rank' as kind,
        format('{} of {} (90% interval {} to {}), score {:.3f}, from {} reviews', rankings.rank,
            (select count(*) from rankings as peers where peers.category = node.category and peers.feature = node.feature),
            rankings.rank_low, rankings.rank_high, rankings.score, rankings.mentions) as detail
    from node
    join rankings on rankings.product_id = node.product_id and rankings.feature = node.feature
    union all by name
    select 1 as step, 'unranked' as kind, unranked.reason as detail
    from unranked
    join asked on asked.product_id = unranked.product_id and asked.feature_name = unranked.feature
    union all by name
    select 2 as step, 'start' as kind, node.prior_praise as wins, node.prior_complaints as losses,
        case when node.feature = 'overall' then 'from the category''s mean'
            else 'from its reviews that are silent on this, and from products of like overall standing'
        end as detail
    from node
    union all by name
    select 3 as step, 'votes' as kind, node.praise as wins, node.complaints as losses,
        format('{} sentences of praise and {} of complaint, with any ratings, at one vote a review', node.positive, node.negative)
            as detail
    from node
    union all by name
    select 4 as step, 'edge' as kind, rivals.wins, rivals.losses, rivals.other_id, 'against ' || products.name as detail
    from rivals
    join products on products.product_id = rivals.other_id
    union all by name
    select
        5 + (quoted.other_id is null)::integer as step,
        case
            when quoted.other_id is null then case when quoted.polarity > 0 then 'praise' else 'complaint' end
            else case when quoted.polarity > 0 then 'beats' else 'loses to' end
        end as kind,
        stored.text as detail,
        quoted.other_id,
        quoted.review_id,
        quoted.sentence_no,
        quoted.confidence
    from quoted
    join internal.sentence_texts_of('quoted') as stored
        on stored.text_no = quoted.text_no and stored.sentence_no = quoted.sentence_no
)

select kind, detail, wins, losses, other_id, review_id, sentence_no, confidence
from steps
order by step, wins + losses desc, confidence desc, review_id, sentence_no, kind, other_id;
comment on macro table why is 'From a product''s rank on a feature down to its evidence. Rows come by kind: rank (or unranked), start, votes and each edge with their wins and losses, then every sentence counted (beats, loses to, praise, complaint), surest first. A product is an id, a listing''s id, a name, or words that only one name has. Returns kind, detail, wins, losses, other_id, review_id, sentence_no, confidence.';
