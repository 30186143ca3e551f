-- The text of the shortlist, and of every sentence of the `listed` products, in one pass over the reviews.
-- Its order lets a later step skip the other products.
with wanted as materialized (
    select distinct product_no, text_no, sentence_no, cut
    from report_sentences
    where product_no in (select listed.product_no from listed)
        or (product_no, place) in (select (shortlist.product_no, shortlist.place) from report_shortlist as shortlist)
)

select
    product_no,
    text_no,
    sentence_no,
    cut,
    -- An ellipsis takes the place of a character, so that offsets into the sentence hold, less `cut`.
    internal.shortened(if(cut = 0, internal.masked(text), '…' || internal.masked(text)[cut + 2:]), 400) as text
from wanted
join internal.sentence_texts_of('wanted') using (text_no, sentence_no)
order by product_no
