create or replace temp table texts_to_match as
from unmatched_texts where text_no between $first_text and $last_text;

create or replace temp view unmatched_sentences as
select domain, text_no, sentence_no, sentences.words
from internal.sentences
join texts_to_match using (text_no);

create or replace temp table new_matches as
from internal.feature_matches('unmatched_sentences');

insert into internal.feature_mentions by name
with labelled_matches as (
    select
        domain,
        text_no,
        sentence_no,
        feature,
        first_word,
        last_word,
        sentences.starts[first_word] as span_start,
        sentences.starts[last_word] + last_length as span_end,
        coalesce(
            internal.span_polarity(sentences.labels, first_word, last_word),
            sentences.polarity * sentences.confidence
        ) as label
    from internal.sentences
    join new_matches using (text_no, sentence_no)
    where kind <> 'rival'
)

select * exclude (label), sign(label) as polarity, abs(label) as confidence
from labelled_matches;

insert into internal.unnamed_rivals by name
select * exclude (feature, kind, last_length) from new_matches where kind = 'rival';

insert into internal.matched_texts by name from texts_to_match;

drop view unmatched_sentences;
drop table new_matches;
drop table texts_to_match;
