delete from opinions;

insert into opinions by name
with reviewed_texts as (
    select review_id, product_id, text_no, domain
    from internal.counted_reviews
    join products using (product_id)
    join category_domains using (category)
),

verdicts as (
    select review_id, product_id, text_no, sentence_no, 'overall' as feature,
        polarity * confidence as label, 0 as span_start, length(text) as span_end
    from internal.sentences
    join reviewed_texts using (text_no)
    anti join internal.feature_mentions using (domain, text_no, sentence_no)
    where polarity <> 0
),

mentions as (
    select review_id, product_id, text_no, sentence_no, feature, polarity * confidence as label, span_start, span_end
    from internal.feature_mentions
    join reviewed_texts using (domain, text_no)
    union all by name
    from verdicts
),

rivals as (
    select product_id, text_no, sentence_no, max(side) > 0 as wins, min(side) < 0 as loses
    from internal.product_mentions
    where named_id is distinct from product_id
    group by all
),

outcomes as (
    select review_id, sentence_no, bool_or(winner_id = product_id) as won, bool_or(loser_id = product_id) as lost
    from comparisons
    group by all
),

own_mentions as (
    select mentions.* replace (
        case
            when outcomes.lost then least(label, 0)
            when outcomes.won then greatest(label, 0)
            when rivals.product_id is not null then 0
            else label
        end as label
    )
    from mentions
    left join rivals using (product_id, text_no, sentence_no)
    left join outcomes using (review_id, sentence_no)
)

select review_id, product_id, sentence_no, feature,
    sign(max(label) + min(label)) as polarity,
    abs(greatest(max(label), 0) + least(min(label), 0)) as confidence,
    arg_max(span_start, (abs(label), -span_start)) as span_start,
    arg_max(span_end, (abs(label), -span_start)) as span_end
from own_mentions
where feature <> 'overall' or label <> 0
group by all;
