with wanted as (
    select text_no
    from internal.sampled_reviews
    anti join internal.sampled_sentences using (text_no)
    where (select count(*) from internal.counted_reviews) >= $many_reviews
)

select text_no, sentence_no, language, word_ids, heads
from internal.sentences
semi join wanted using (text_no)
order by text_no, sentence_no;
