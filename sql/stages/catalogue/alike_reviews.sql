with pairs as (
    select distinct text_no, earlier_text_no from copy_candidates where text_no <> earlier_text_no
),

word_sets as (
    select
        text_no,
        list_distinct(list_transform(
            regexp_extract_all(lower(internal.compared_text(title, text)), '[\pL\pN]+'), lambda word: hash(word)
        )) as words
    from internal.texts
    where text_no in (select unnest([pairs.text_no, earlier_text_no]) from pairs)
),

unlike as (
    select text_no, earlier_text_no
    from pairs
    inner join word_sets as own using (text_no)
    inner join word_sets as other on earlier_text_no = other.text_no
    -- A copy has a Jaccard similarity of at least 3/4: shared / (a + b - shared) >= 3/4.
    where 7 * len(list_intersect(own.words, other.words)) < 3 * (len(own.words) + len(other.words))
)

select bucket, review_id, min(earlier_id) as earlier_id
from copy_candidates
anti join unlike using (text_no, earlier_text_no)
group by all;
