with new_pairs as (
    select distinct
        text_no,
        earlier_text_no
    from copy_candidates
    anti join internal.compared_texts using (text_no, earlier_text_no)
),

word_sets as (
    select
        text_no,
        list_distinct(list_transform(
            regexp_extract_all(lower(internal.compared_text(title, text)), '[\pL\pN]+'), lambda word: hash(word)
        )) as words
    from internal.texts
    where text_no in (select unnest([new_pairs.text_no, earlier_text_no]) from new_pairs)
)

select
    text_no,
    earlier_text_no,
    -- Jaccard similarity of at least 3/4: shared / (a + b - shared) >= 3/4.
    7 * len(list_intersect(own.words, other.words)) >= 3 * (len(own.words) + len(other.words)) as is_alike
from new_pairs
inner join word_sets as own using (text_no)
inner join word_sets as other on earlier_text_no = other.text_no;
