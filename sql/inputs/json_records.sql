select
    line::bigint as line,
    if(starts_with(json, '{'), try(from_json(json, $structure)), null) as record
from lines;
