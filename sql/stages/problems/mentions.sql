-- A correction near a theme's words takes the sentence out, unless a corrected vote has the theme's polarity.
with corrected as (
    select text_no, sentence_no, matches.theme_id
    from internal.corrected_votes as votes
    join internal.theme_matches as matches using (text_no, sentence_no)
    join internal.found_themes using (theme_id)
    group by all
    having not bool_or(votes.polarity = found_themes.polarity)
        and bool_or(votes.span_start <= matches.span_end + 20 and votes.span_end >= matches.span_start - 20)
),

matched as (
    select matches.* exclude (pattern_nos) replace (shown_themes.theme_id as theme_id)
    from internal.theme_matches as matches
    anti join corrected using (text_no, sentence_no, theme_id)
    -- A sentence that names a rival may tell of the rival's fault.
    anti join (from internal.product_mentions where is_rival) using (text_no, sentence_no)
    join shown_themes on shown_themes.found_id = matches.theme_id
),

-- Two themes that were merged may share a sentence. The order of the texts keeps each product's rows together.
distinct_matches as (
    select *, (text_no, theme_id) is distinct from lag((text_no, theme_id)) over in_order as is_first
    from matched
    window in_order as (order by text_no, theme_id, sentence_no, span_start)
    qualify is_first or sentence_no <> lag(sentence_no) over in_order
),

reviewed as materialized (
    select category, text_no, review_id, product_id, rating, date
    from internal.counted_reviews
    join products using (product_id)
    where not is_copy
)

select * exclude (category)
from distinct_matches
join reviewed using (category, text_no)
