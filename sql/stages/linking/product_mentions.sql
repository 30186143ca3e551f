with placed as (
    select
        found.*,
        product_id,
        text_no,
        sentence_no,
        window_start + first as first_word,
        window_start + last as last_word,
        starts[first + 1] as span_start,
        starts[last + 1] + length as span_end,
        windows.name[greatest(starts[first + 1] - windows.span_start, 0) + 1:] as name,
        is_other,
        side
    from found
    join windows using (window_no)
    -- Two windows can lead to one name.
    qualify row_number() over (
        partition by product_id, text_no, sentence_no, window_start + last
        order by abs(side) desc nulls last, window_start + first, windows.first_word
    ) = 1
),

-- A writer says whose model it is once ("Fuji S5200"), and from then on only "the S5200".
introductions as (
    select product_id, text_no, model, min(named_id) as named_id, min(brand) as brand
    from placed
    where is_qualified and model <> '' and brand is not null
    group by all
    having count(distinct (named_id, brand)) = 1 and not bool_or(named_id is not distinct from product_id)
),

-- A review of the NEX-6L that calls it only "the NEX-6" means the same by that throughout, though it is a rival's code.
short_codes as (
    select product_id, text_no, min(model) as model
    from placed
    where named_id = product_id and model <> ''
    group by product_id, text_no
    having count(distinct model) = 1 and count(is_rival) = 0 and regexp_full_match(min(model), '[a-z]{1,4}\d+[a-z]?')
)

select
    placed.product_id,
    placed.text_no,
    sentence_no,
    first_word,
    last_word,
    span_start,
    span_end,
    name,
    case
        when short_codes.model is not null then placed.product_id
        when introductions.model is not null then introductions.named_id
        else placed.named_id
    end as named_id,
    if(introductions.model is not null, introductions.brand, placed.brand) as brand,
    placed.model = '' as is_brand,
    if(short_codes.model is null, is_rival, null) as is_rival,
    is_other,
    side
from placed
left join introductions
    on introductions.product_id = placed.product_id
    and introductions.text_no = placed.text_no
    and introductions.model = if(is_rival and not is_qualified, placed.model, null)
    and (placed.named_id is null or placed.brand <> introductions.brand)
left join short_codes
    on short_codes.product_id = placed.product_id
    and short_codes.text_no = placed.text_no
    and short_codes.model = if(placed.named_id is not null, placed.model, null)
-- Nothing reads a name that is of no known product or brand, and on no side of a comparison.
where placed.named_id is not null or placed.brand is not null or is_rival or side <> 0
order by placed.text_no;
