-- Some mentions of each unlabelled theme, drawn by chance, to take a label from.
with drawn as (
    select
        theme_id,
        unnest(min_by((text_no, sentence_no, first_word, last_word, pattern_nos[1]), hash(text_no, sentence_no), $most)) as place
    from internal.theme_matches
    semi join batch using (theme_id)
    group by theme_id
)

select distinct
    drawn.theme_id,
    place[1] as text_no,
    place[2] as sentence_no,
    place[3] as first_word,
    place[4] as last_word,
    theme_patterns.is_claim
from drawn
join internal.theme_patterns on theme_patterns.pattern_no = place[5]
order by all
