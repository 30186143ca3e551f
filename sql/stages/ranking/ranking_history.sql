select
    (select max(refresh_no) from refreshes) as refresh_no,
    * exclude (is_leader)
from rankings;
