-- A listing with no name, or a kit with a code of its own ("NEX-6L"), may be the same thing as another product. Its
-- reviewers give that away: they use the other's name more than any, and mostly not to compare.
create or replace temp table namesakes as
with codes as (
    select distinct product_id, brand, regexp_replace(lower(prefix || code), '[^a-z0-9]', '', 'g') as code
    from internal.model_names
),

favourites as (
    select product_id, literal_id, count(distinct text_no) as texts
    from internal.product_mentions
    where literal_id is not null
    group by product_id, literal_id
    qualify rank() over (partition by product_id order by texts desc) = 1 and texts >= 3 and literal_id <> product_id
),

plausible as (
    select favourites.product_id, literal_id
    from favourites
    left join codes as own on own.product_id = favourites.product_id
    join codes as other on other.product_id = literal_id
    where own.product_id is null
        or (own.brand = other.brand and other.code <> '' and regexp_replace(own.code, '[a-z]$', '') = other.code)
)

select product_id, literal_id
from internal.product_mentions
semi join plausible using (product_id, literal_id)
join internal.sentences using (text_no, sentence_no)
group by product_id, literal_id
having avg((is_comparative and side is distinct from 0)::integer) < 0.5;

update internal.product_mentions
set named_id = literal_id
where named_id <> literal_id;

update internal.product_mentions
set named_id = product_mentions.product_id
from namesakes
where namesakes.product_id = product_mentions.product_id and namesakes.literal_id = product_mentions.literal_id;
