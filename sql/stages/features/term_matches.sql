-- Each match with each term that shares a word with it.
select
    terms.term_no,
    matches.*,
    (matches.first_word <= terms.first_word and matches.last_word >= terms.last_word) as covers_term,
    case
        when matches.library_key = terms.first_key then terms.feature_confidence
        when matches.library_key = terms.next_key then terms.next_confidence
        else 0
    end as key_confidence,
    if(matches.feature = terms.first_sense, terms.feature_confidence, 0)
    + if(matches.feature = terms.next_sense, terms.next_confidence, 0) as feature_confidence
from word_matches as matches
inner join terms
    on matches.domain = terms.domain
    and matches.text_no = terms.text_no
    and matches.sentence_no = terms.sentence_no
    and matches.first_word <= terms.last_word
    and matches.last_word >= terms.first_word
