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
-- A correction near the theme's words takes the sentence out, unless a corrected vote has the theme's polarity.
where not exists (
    select 1
    from internal.corrected_votes as corrected
    where corrected.text_no = matches.text_no and corrected.sentence_no = matches.sentence_no
    having not bool_or(corrected.polarity = shown_themes.polarity)
        and bool_or(corrected.span_start <= matches.span_end + 20 and corrected.span_end >= matches.span_start - 20)
)
group by all
