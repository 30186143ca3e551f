select
    category as "Category",
    label as "Feature",
    rank as "Rank",
    name as "Product",
    brand as "Brand",
    if(is_mine, 'yes', null) as "Yours",
    price as "Price",
    100 * score as "Score",
    rank_low as "Best likely rank",
    rank_high as "Worst likely rank",
    if(is_leader, 'yes', null) as "Leader",
    mentions as "Reviews",
    positive as "Praise",
    negative as "Complaints",
    estimate as "Estimated rating",
    product_id as "Product id"
from report_cells
where rank is not null
order by category, position, feature, place
