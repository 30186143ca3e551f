insert into corrections by name
select $first + row_number() over (order by place) - 1 as correction_no, text, feature, polarity
from (from given qualify place = max(place) over (partition by key, feature));
