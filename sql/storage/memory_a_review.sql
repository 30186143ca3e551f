-- The memory for each review, and a higher limit where ours leaves less than ranking wants.
select
    parse_formatted_bytes(current_setting('memory_limit')) / (count(*) + 1) as bytes,
    case when bytes < $wanted and getvariable('most_memory') is not null then
        least($wanted::bigint * count(*), getvariable('most_memory')) || 'B'
    end as higher_limit
from internal.counted_reviews;
