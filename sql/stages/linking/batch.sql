select category, product_id, text_no, sentence_no, text, words, starts
from internal.sentences
join unlinked_texts using (text_no)
where batch_no = $batch_no;
