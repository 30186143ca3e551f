with totals as (
    select theme_id, count(*) as sentences, count(distinct review_id) as reviews, avg(is_wish::integer) >= 0.5 as is_wish
    from mentions
    group by theme_id
),

-- The features named within 20 characters of the theme's words.
nearby as (
    select theme_id, opinions.feature, count(distinct (review_id, sentence_no)) as sentences
    from mentions
    join opinions using (review_id, sentence_no)
    where opinions.feature <> 'overall'
        and opinions.span_start <= mentions.span_end + 20
        and opinions.span_end >= mentions.span_start - 20
    group by theme_id, opinions.feature
    qualify row_number() over (partition by theme_id order by sentences desc, opinions.feature) = 1
)

select
    theme_id,
    shown_themes.category,
    if(nearby.sentences >= 0.35 * totals.sentences, nearby.feature, null) as feature,
    shown_themes.polarity,
    shown_themes.label,
    totals.is_wish,
    shown_themes.is_vague,
    totals.reviews
from totals
join shown_themes using (theme_id)
left join nearby using (theme_id)
where shown_themes.found_id = theme_id
order by theme_id
