select * exclude (text_no, own_ratings, kept, load_no)
from internal.postings
where rowid in (select posting_no from chosen_postings where is_review);
