insert into internal.product_mentions by name
-- A writer says whose model it is once ("Fuji S5200"), and from then on only "the S5200".
with introductions as (
    select product_id, text_no, model, min(named_id) as named_id
    from found
    where is_qualified and is_sure
    group by product_id, text_no, model
    having count(distinct coalesce(named_id, '')) = 1
),

settled as (
    select
        found.* replace (
            case
                when introductions.model is null or is_qualified or found.named_id = product_id then found.named_id
                when introductions.named_id = product_id then found.named_id
                else introductions.named_id
            end as named_id
        )
    from found
    left join introductions using (product_id, text_no, model)
    where is_sure or (introductions.model is not null and not is_qualified and regexp_matches(model, '[0-9]'))
)

select
    product_id,
    text_no,
    sentence_no,
    first_word,
    last_word,
    span_start,
    span_end,
    name,
    named_id as literal_id,
    named_id,
    internal.span_side(labels, first_word, last_word) as side
from settled
join internal.sentences using (text_no, sentence_no);

insert into internal.linked_texts by name
select product_id, text_no, digest
from unlinked_texts
where text_no between $first_text and $last_text;
