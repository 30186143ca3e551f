create or replace view sentences as
select
    counted.review_id,
    stored.sentence_no,
    written.text,
    stored.is_comparative,
    stored.polarity,
    stored.confidence
from internal.counted_reviews as counted
join internal.sentences as stored using (text_no)
join internal.sentence_texts as written using (text_no, sentence_no);
comment on view sentences is 'A sentence of a review.';
comment on column sentences.review_id is 'The review.';
comment on column sentences.sentence_no is 'Its place in the review, from 1. The title comes first.';
comment on column sentences.text is 'The sentence, without markup.';
comment on column sentences.is_comparative is 'Whether it compares anything, be it a catalogue product or not.';
comment on column sentences.polarity is 'Its polarity as a whole: 1, -1, or 0 for none. The table opinions has it by feature.';
comment on column sentences.confidence is 'The chance that the polarity is right.';
