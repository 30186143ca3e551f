from refreshes order by refresh_no desc limit 1
