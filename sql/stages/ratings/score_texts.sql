-- Score the new texts of domains that share their weights. `word_weights` has a word and whole-number weights.
create or replace temp table unscored_texts as
select domain, text_no
from internal.matched_texts
anti join internal.text_scores using (domain, text_no)
semi join (from internal.labelled_texts where is_english) using (text_no)
where domain in (select unnest($domains));

insert into internal.text_scores by name
with verdicts as (
    select text_no, sentence_no, round(100 * polarity * confidence)::integer as percent
    from internal.sentences
    semi join unscored_texts using (text_no)
),

sentence_sums as (
    select
        text_no,
        count(*) as sentences,
        sum(greatest(percent, 0)) as praise,
        sum(greatest(-percent, 0)) as complaint,
        arg_min(percent, sentence_no) as opening,
        arg_max(percent, sentence_no) as closing
    from verdicts
    group by text_no
),

weighted_words as (
    select text_no, word_weights.* exclude (word)
    from (select text_no, unnest(words) as word from internal.sentences semi join unscored_texts using (text_no))
    join word_weights using (word)
),

word_sums as (
    select text_no, count(*) as known_words, sum(columns(* exclude (text_no))) from weighted_words group by text_no
),

listed_sums as (
    select text_no, known_words, list_value(*columns(* exclude (text_no, known_words))) as word_sums from word_sums
)

select
    domain,
    sentence_sums.*,
    coalesce(known_words, 0) as known_words,
    coalesce(list_transform(word_sums, lambda total: $unit * total / pow(known_words + $padding, $power)), []) as word_scores
from sentence_sums
join unscored_texts using (text_no)
left join listed_sums using (text_no);

drop table unscored_texts;
