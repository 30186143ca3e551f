with counts as (
    select
        cell_no,
        {
            'praise': coalesce(max(listed) filter (kind = 'praise'), 0),
            'complaint': coalesce(max(listed) filter (kind = 'complaint'), 0),
            'win': coalesce(max(listed) filter (kind = 'win'), 0),
            'loss': coalesce(max(listed) filter (kind = 'loss'), 0)
        } as listed
    from report_quotes
    group by cell_no
)

select report_cells.*, coalesce(listed, {'praise': 0, 'complaint': 0, 'win': 0, 'loss': 0}) as listed
from report_cells
left join counts using (cell_no)
where product_no between $first and $last
order by cell_no;
