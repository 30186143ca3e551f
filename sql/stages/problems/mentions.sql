-- A sentence that names a rival counts only for the sides on which it casts a vote on the reviewed product.
with naming_rivals as (
    select
        review_id,
        sentence_no,
        bool_or(opinions.polarity = 1) as praises,
        bool_or(opinions.polarity = -1) as complains
    from internal.product_mentions
    join internal.counted_reviews using (product_id, text_no)
    left join opinions using (review_id, sentence_no)
    where product_mentions.is_rival
    group by all
)

select
    shown_themes.theme_id,
    read_reviews.review_id,
    read_reviews.product_id,
    read_reviews.rating,
    read_reviews.date,
    matches.sentence_no,
    min(matches.span_start) as span_start,
    max(matches.span_end) as span_end,
    max(matches.typicality) / 100 as typicality,
    bool_or(matches.is_wish) as is_wish
from internal.read_reviews
join products using (product_id)
join internal.theme_matches as matches
    on matches.text_no = read_reviews.text_no
        and matches.category = products.category
        and matches.is_low = coalesce(read_reviews.rating <= 2, false)
join shown_themes on shown_themes.found_id = matches.theme_id
left join naming_rivals on naming_rivals.review_id = read_reviews.review_id and naming_rivals.sentence_no = matches.sentence_no
where (naming_rivals.review_id is null or if(shown_themes.polarity = 1, praises, complains))
    -- A correction near the theme's words takes the sentence out, unless a corrected vote has the theme's polarity.
    and not exists (
        select 1
        from internal.corrected_votes as corrected
        where corrected.text_no = matches.text_no and corrected.sentence_no = matches.sentence_no
        having not bool_or(corrected.polarity = shown_themes.polarity)
            and bool_or(corrected.span_start <= matches.span_end + 20 and corrected.span_end >= matches.span_start - 20)
    )
group by all
