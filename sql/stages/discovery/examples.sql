-- For each of `terms` (key, first, second; second is null for one word): its reviews, and one short, typical sentence.
with uses as (
    select key, text_no, sentence_no, aim
    from sampled_words
    join terms on terms.first = sampled_words.word
    where terms.second is null or terms.second = sampled_words.next_word
)

select
    key,
    count(distinct text_no) as reviews,
    count(distinct text_no) / (select count(distinct text_no) from focused_sentences) as share,
    first(sentences.text order by length(sentences.text) not between 30 and 100, aim desc, sentences.text) as example
from uses
join focused_sentences as sentences using (text_no, sentence_no)
group by key;
