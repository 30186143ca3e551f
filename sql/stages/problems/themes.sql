with totals as (
    select theme_id, count(*) as sentences, count(*) filter (is_first) as reviews, avg(is_wish::integer) >= 0.5 as is_wish
    from mentions
    group by theme_id
),

-- About 60 of each theme's sentences.
drawn as (
    select theme_id, review_id, sentence_no, span_start, span_end, count(*) over (partition by theme_id) as sentences
    from mentions
    join totals using (theme_id)
    where hash(text_no, sentence_no) % totals.sentences::ubigint < 60
),

-- The feature that is most often named within 20 characters of the theme's words.
nearby as (
    select theme_id, opinions.feature, count(distinct (review_id, sentence_no)) / any_value(sentences) as share
    from drawn
    join opinions using (review_id, sentence_no)
    where opinions.feature <> 'overall'
        and opinions.span_start <= drawn.span_end + 20
        and opinions.span_end >= drawn.span_start - 20
    group by theme_id, opinions.feature
    qualify row_number() over (partition by theme_id order by share desc, opinions.feature) = 1
)

select
    theme_id,
    shown_themes.category,
    if(nearby.share >= 0.35, nearby.feature, null) as feature,
    shown_themes.polarity,
    shown_themes.label,
    totals.is_wish,
    shown_themes.specificity,
    shown_themes.specificity < 0.4 as is_vague,
    totals.reviews
from totals
join shown_themes using (theme_id)
left join nearby using (theme_id)
where shown_themes.found_id = theme_id
order by theme_id
