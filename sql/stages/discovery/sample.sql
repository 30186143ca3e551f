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
    select category, text_no, sentence_no, words, targets, unnest(range(1, len(words) + 1)) as word_no
    from internal.sentences
    join sampled_texts using (text_no)
)

select
    category,
    text_no,
    sentence_no,
    word_no,
    words[word_no] as word,
    if(word_no > 1, words[word_no - 1], '') as previous_word,
    if(word_no > 2, words[word_no - 2], '') as second_previous_word,
    coalesce(words[word_no + 1], '') as next_word,
    coalesce(words[word_no + 2], '') as second_next_word,
    -- The chance, in percent, that an opinion is about this word. The rules give none, so two common frames stand in.
    coalesce(
        targets[word_no],
        100 * (
            next_word in ('is', 'are', 'was', 'were') and 'the' in (previous_word, second_previous_word)
            or previous_word in ('great', 'good', 'excellent', 'nice', 'poor', 'bad', 'terrible', 'amazing', 'awful')
        )::int
    ) as aim
from numbered_words;
