-- The votes that a later "Update:" reverses. Its net vote on a feature is the sum of its votes on that feature.
-- Overall, it is the sum of its overall votes or, if it has none, of all its votes but those on the seller.
with updates as (
    select review_no, sentence_no, update_no
    from internal.sentences
    join pending_reviews using (text_no)
    where update_no > 0 and text_no between $first_text and $last_text
),

votes as (
    select review_no, sentence_no, feature, sign(vote) as polarity, is_corrected, coalesce(update_no, 0) as update_no
    from sentence_votes
    semi join updates using (review_no)
    left join updates using (review_no, sentence_no)
    where vote <> 0
),

net_votes as (
    select review_no, update_no, feature, sum(polarity) as net_vote
    from votes
    where feature <> 'overall'
    group by all
    union all
    select review_no, update_no, 'overall', coalesce(sum(polarity) filter (feature = 'overall'), sum(polarity))
    from votes
    join pending_reviews using (review_no)
    anti join (from features where about = 'seller') using (domain, feature)
    group by all
),

latest as (
    select review_no, feature, max(update_no) as last_update, arg_max(net_vote, update_no) as net_vote
    from net_votes
    where net_vote <> 0
    group by all
)

select review_no, sentence_no, feature, true as is_superseded
from votes
join latest using (review_no, feature)
where update_no < last_update and polarity * net_vote < 0 and not is_corrected;
