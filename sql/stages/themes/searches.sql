-- The categories to search for new themes. A search reads the new texts and the latest: twice as many, and 500.
-- Once a category has grown by a fifth, it reads a sample of the whole, for what has built up slowly. It
-- does so too if a theme needs another label.
with sizes as (
    select
        category,
        max(texts.text_no) as last_text_no,
        count(*) as size,
        count(*) filter (texts.text_no > coalesce(searched.last_text_no, -1)) as new_texts,
        coalesce(any_value(searched.last_text_no), -1) as searched_to,
        coalesce(any_value(searched.texts), 0) as searched_size,
        category in (
            select category
            from internal.found_themes
            semi join internal.theme_patterns using (theme_id)
            anti join internal.theme_labels using (theme_id)
        ) as lacks_label
    from texts
    left join internal.searched_categories as searched using (category)
    group by category
)

select
    category,
    last_text_no,
    searched_to,
    size >= 1.2 * searched_size or 3 * new_texts + 500 >= size or lacks_label as is_whole,
    if(is_whole, size, searched_size) as texts,
    least(size, $most_texts) as full_sample,
    if(is_whole, full_sample, least(3 * new_texts + 500, full_sample)) as sample_size
from sizes
where (new_texts >= $fewest_reviews or lacks_label) and size >= $fewest_texts
