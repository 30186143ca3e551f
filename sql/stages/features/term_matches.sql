-- Each match with each of the model's terms that shares a word with it.
select
    terms.term_no,
    matches.* exclude (language),
    matches.last_word >= terms.last_word as ends_term,
    matches.last_word >= terms.last_word and matches.first_word <= terms.first_word as covers_term
from internal.numbered_terms as terms
inner join word_matches as matches
    on terms.text_no = matches.text_no
    and terms.sentence_no = matches.sentence_no
    and terms.last_word >= matches.first_word
    and terms.first_word <= matches.last_word
where terms.text_no between $first_text and $last_text
