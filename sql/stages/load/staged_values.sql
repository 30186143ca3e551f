with single_values as (
    select
        row_no,
        max(number) filter (field = 'rating') as rating,
        max(day) filter (field = 'date') as date,
        max(day) filter (field = 'updated') as updated,
        max(day) filter (field = 'scraped') as scraped,
        max(number) filter (field = 'price') as price
    from staged_cells
    inner join readings using (field, value)
    group by row_no
),

feature_ratings as (
    select
        row_no,
        map_from_entries(list_sort(list((field[8:], number)))) as own_ratings
    from staged_cells
    inner join readings using (field, value)
    where starts_with(field, 'rating_') and number is not null
    group by row_no
),

kept_columns as (
    select
        row_no,
        map_from_entries(list_sort(list((field[6:], value)))) as kept
    from staged_cells
    where starts_with(field, 'kept ')
    group by row_no
)

select
    *,
    -- A file is as new as the day that it was scraped, or else as its latest review.
    coalesce(scraped, (select max(greatest(date, updated)) from single_values)) as exported
from single_values
left join feature_ratings using (row_no)
full join kept_columns using (row_no);
