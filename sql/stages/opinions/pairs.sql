-- Each rival with what it is compared to: the nearest product on the other side, or else the reviewed one.
-- `side` is the rival's, and `surest_side` the surest with which the sentence names it so. `names` counts the sentence's
-- other products, and `sentences` those of the review that compare this rival.
with sided as (
    select comparands.* replace (coalesce(comparands.brand, outside_brands.brand) as brand)
    from comparands
    left join outside_brands
        on comparands.text_no = outside_brands.text_no
        and word = if(named_id is null, lower(regexp_extract(name, '^\pL+')), null)
    where side <> 0
),

rivals as (
    from sided
    where named_id is distinct from product_id and (named_id is not null or brand is not null)
),

opposed as (
    select
        rivals.*,
        first(others order by abs(others.first_word - rivals.first_word), others.first_word)
            filter (others.side * rivals.side < 0) as opponent,
        bool_or(others.is_name and others.named_id = product_id and others.side * rivals.side > 0) as has_own_side,
        max(others.side * sign(rivals.side)) filter (
            others.named_id = rivals.named_id or others.first_word = rivals.first_word
        ) as surest_side,
        greatest(max(-others.side * sign(rivals.side)), 0) as opposite_side,
        count(distinct coalesce(others.named_id, others.name)) filter (
            others.is_name and others.named_id is distinct from product_id
        ) as names
    from rivals
    join sided as others using (product_id, text_no, sentence_no)
    group by all
),

by_sides as (
    select
        * exclude (opponent),
        if(opponent is null, product_id, opponent.named_id) as opponent_id,
        if(opponent is null, own_brand, opponent.brand) as opponent_brand,
        opponent.first_word as opponent_word
    from opposed
    where if(opponent is null, is_other or is_rival, opponent.is_name or opponent.named_id = product_id)
        -- In "the V2 and the Z5 are the best", neither is set against the other.
        and has_own_side is not true
),

-- The rules give no sides. As in Zhang et al., praise in a comparative sentence is a win for the reviewed product.
by_rules as (
    select * replace (-sentence_vote as side), product_id as opponent_id, own_brand as opponent_brand
    from comparands
    where sentence_vote <> 0 and named_id <> product_id
)

select
    row_number() over () as pair_no,
    product_id,
    text_no,
    sentence_no,
    domain,
    in_title,
    word_ids,
    first_word,
    opponent_word,
    span_start,
    span_end,
    named_id as rival_id,
    brand as rival_brand,
    opponent_id,
    opponent_brand,
    side,
    -- In a short sentence, a sure side has little else to be about.
    internal.log_odds(abs(side)) * 8 / greatest(len(word_ids), 6) as plainness,
    surest_side,
    opposite_side,
    names,
    count(distinct sentence_no) over (partition by product_id, text_no, named_id, brand) as sentences,
    sentence_vote is not null as is_by_rules
from (from by_sides union all by name from by_rules)
where named_id <> opponent_id or brand <> opponent_brand;
