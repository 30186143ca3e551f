-- Each rival with what it is compared to. `side` is the rival's.
with sided as (
    select comparands.* replace (coalesce(comparands.brand, outside_brands.brand) as brand)
    from comparands
    left join outside_brands on named_id is null and word = lower(regexp_extract(name, '^\pL+'))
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
        bool_or(others.named_id = product_id and others.side * rivals.side > 0) as shares_own_side
    from rivals
    join sided as others using (product_id, text_no, sentence_no)
    group by all
)

select
    product_id,
    text_no,
    sentence_no,
    domain,
    span_start,
    span_end,
    named_id as rival_id,
    brand as rival_brand,
    if(opponent is null, product_id, opponent.named_id) as opponent_id,
    if(opponent is null, own_brand, opponent.brand) as opponent_brand,
    side,
    false as is_by_rules
from opposed
where abs(side) >= $least_side and (opponent is not null or (is_other and shares_own_side is not true))
union all
-- The rules give no sides. As in Zhang et al., praise in a comparative sentence is a win for the reviewed product.
select
    product_id, text_no, sentence_no, domain, span_start, span_end,
    named_id, brand, product_id, own_brand, -sentence_vote, true
from comparands
where sentence_vote <> 0 and named_id <> product_id;
