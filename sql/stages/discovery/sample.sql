-- The words of up to $texts reviews: of each category if $apart, or else of all of them together.
create or replace temp table sampled_texts as
select min(category) as category, text_no, text_hash
from internal.counted_reviews
join products using (product_id)
join internal.texts using (text_no)
join internal.labelled_texts using (text_no)
where is_english and list_contains($categories, category)
group by if($apart, category, ''), text_no, text_hash
qualify row_number() over (partition by if($apart, min(category), '') order by text_hash) <= $texts;

create or replace temp table sampled_words as
with numbered_words as (
    select category, text_no, sentence_no, words, labels, unnest(range(1, len(words) + 1)) as word_no
    from internal.sentences
    join sampled_texts using (text_no)
),

windows as (
    select
        * exclude (words, labels),
        words[word_no] as word,
        coalesce(words[greatest(word_no - 2, 0)], '') as second_previous_word,
        coalesce(words[word_no - 1], '') as previous_word,
        coalesce(words[word_no + 1], '') as next_word,
        coalesce(words[word_no + 2], '') as second_next_word,
        internal.target_of(labels[word_no]) as target,
        internal.target_of(labels[word_no + 1]) as next_target
    from numbered_words
)

-- `aim` is the chance, in percent, that an opinion is about the word. The rules give none, so common frames stand in.
select
    * exclude (target, next_target),
    coalesce(target, internal.framed_aim(second_previous_word, previous_word, next_word)) as aim,
    coalesce(next_target, internal.framed_aim(previous_word, word, second_next_word)) as next_aim
from windows;
