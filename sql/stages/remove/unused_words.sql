-- Words that only removed texts had, such as a surname.
select word_id
from internal.vocabulary
anti join (
    select unnest(word_ids) as word_id
    from internal.sentences
    semi join internal.postings using (text_no)
) as used using (word_id);
