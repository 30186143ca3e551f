-- The names in the first reviews of each nameless product, but for those that the wording gives to another product.
-- An id such as "Uber" or "red-kettle-2" is a name already. An ISBN is a book's, whose reviews name its subject.
with nameless as (
    select product_id, category
    from internal.listed_products
    where name = product_id
        and regexp_matches(product_id, '\d')
        and not contains(product_id, ' ')
        and (not regexp_matches(product_id, '\p{Ll}{3}') or regexp_matches(product_id, '(?:\d.*){5}'))
        and not regexp_full_match(product_id, '\d{9}[\dX]')
),

names as (
    select category, product_id, text_no, sentence_no, first_word, last_word, name_spans.name
    from internal.name_spans
    join internal.counted_reviews using (text_no)
    join internal.listed_products using (product_id)
    semi join nameless using (category)
    where is_name and not is_other and not is_copy
),

own as (
    from names
    semi join nameless using (product_id)
    qualify dense_rank() over (partition by product_id order by text_no) <= $most_reviews
        and count(distinct text_no) over (partition by product_id) >= $fewest_reviews
),

uses as (
    select category, lower(name) as folded, count(distinct product_id) as products
    from names
    group by all
)

select
    product_id,
    own.text_no,
    name,
    coalesce(earlier.word, '') as word_before,
    coalesce(later.word, '') as word_after,
    uses.products
from own
join uses on uses.category = own.category and uses.folded = lower(own.name)
join internal.sentences as sentences on sentences.text_no = own.text_no and sentences.sentence_no = own.sentence_no
left join internal.vocabulary as earlier on earlier.word_id = word_ids[first_word - 1]
left join internal.vocabulary as later on later.word_id = word_ids[last_word + 1]
order by all;
