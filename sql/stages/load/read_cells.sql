insert into emptied_fields
select
    $file,
    staged_cells.line,
    field,
    concat('"', left(value, 80), '" ', readings.problem)
from staged_cells
inner join readings using (field, value)
where readings.problem is not null
order by staged_cells.row_no, field;

create or replace temp table staged_values as
with single_values as (
    select
        row_no,
        max(number) filter (field = 'rating') as rating,
        max(day) as date,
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

select *
from single_values
left join feature_ratings using (row_no)
full join kept_columns using (row_no);
