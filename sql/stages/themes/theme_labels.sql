-- A label whose review is gone stays only if another of the theme's reviews has its words.
select
    theme_id,
    label,
    specificity,
    min(stored.text_no) as text_no
from (from internal.theme_labels anti join texts using (text_no)) as lost
join internal.theme_matches as matches using (theme_id)
join internal.texts as stored on stored.text_no = matches.text_no
where contains(lower(concat(stored.title, ' ', stored.text)), label)
group by all
