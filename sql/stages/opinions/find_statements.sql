create or replace temp table reviewed_texts as
from reviews_to_judge where text_no between $first_text and $last_text;

-- Everything said of a feature or of a product as a whole, whichever product that is. A label is a signed confidence.
create or replace temp table statements as
select review_no, sentence_no, feature, polarity * confidence as label, first_word, last_word, span_start, span_end
from internal.feature_mentions
join reviewed_texts using (domain, text_no);

insert into statements by name
select review_no, sentence_no, 'overall' as feature, polarity * confidence as label, 0 as span_start, length(text) as span_end
from internal.sentences
join reviewed_texts using (text_no)
anti join statements using (review_no, sentence_no)
where polarity <> 0;
