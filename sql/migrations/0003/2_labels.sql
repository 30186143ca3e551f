-- Every distinct word, folded to lower case. Sentences hold its number.
create table internal.vocabulary (
    word_id integer not null,
    word varchar not null
);

insert into internal.vocabulary
select row_number() over (order by word) - 1 as word_id, word
from (select distinct unnest(words) as word from internal.sentences);

-- The labeller's output. It depends on neither the domain nor the catalogue, so a new word or product costs a join.
-- The view internal.sentence_texts has each sentence's text.
create table internal.numbered_sentences (
    text_no integer not null,
    sentence_no integer not null,
    -- Where it stands in the review, in characters from 0. Only where markup has changed it is `text` stored instead.
    in_title boolean not null,
    start integer,
    length smallint not null,
    text varchar,
    language varchar,
    polarity tinyint not null,
    confidence float not null,
    is_comparative boolean not null,
    is_wish boolean not null,
    -- 0 in the review as first written, 1 from its first "Update:" on, and so on.
    update_no tinyint not null,
    -- The lists run parallel: each word's number, and its character offset in the sentence.
    word_ids integer[] not null,
    starts smallint[] not null,
    -- Signed confidence in percent: praise above zero, a complaint below, and 0 for no vote.
    polarities tinyint[],
    -- The offset to the word's grammatical head. The rules label whole sentences, and leave both lists null.
    heads tinyint[]
);

insert into internal.numbered_sentences by name
with numbered as (
    select text_no, sentence_no, list(word_id order by word_no) as word_ids
    from (
        select text_no, sentence_no, unnest(words) as word, generate_subscripts(words, 1) as word_no
        from internal.sentences
    )
    join internal.vocabulary using (word)
    group by text_no, sentence_no
)

select
    * exclude (words, labels, word_ids),
    'en' as language,
    false as is_wish,
    0 as update_no,
    false as in_title,
    length(text) as length,
    coalesce(word_ids, []) as word_ids,
    list_transform(labels, lambda label: (label & 255) - 128) as polarities,
    list_transform(labels, lambda label: ((label >> 16) & 255) - 128) as heads
from internal.sentences
left join numbered using (text_no, sentence_no)
order by text_no, sentence_no;

drop table internal.sentences;
alter table internal.numbered_sentences rename to sentences;

alter table internal.labelled_texts rename to english_texts;

-- The texts that the current labeller has read.
create table internal.labelled_texts (
    text_no integer not null,
    language varchar,
    -- It has text, but none in a language that the labeller reads.
    is_unread boolean default false,
    is_incentivised boolean default false
);

insert into internal.labelled_texts by name
select text_no, case when is_english then 'en' end as language, not is_english as is_unread
from internal.english_texts;

drop table internal.english_texts;

-- The words that the model takes to name or imply a feature. Word numbers count from 1, and include both ends.
create table internal.aspect_terms (
    text_no integer not null,
    sentence_no integer not null,
    first_word smallint not null,
    last_word smallint not null,
    span_start smallint not null,
    span_end smallint not null,
    polarity tinyint not null,
    confidence float not null,
    -- By its wording, it is about another product than the reviewed one.
    is_other boolean not null,
    -- In a comparison: above zero if the sentence's winner wins on this feature, below zero if its loser does.
    side float not null,
    -- The two likeliest features of the library, with their probabilities.
    feature varchar,
    feature_confidence float,
    next_feature varchar,
    next_confidence float,
    -- The characters that carry the opinion.
    phrase_start smallint,
    phrase_end smallint
);

-- The words that the model takes to name a product or a brand, or to point to one side of a comparison ("this one").
create table internal.name_spans (
    text_no integer not null,
    sentence_no integer not null,
    first_word smallint not null,
    last_word smallint not null,
    span_start smallint not null,
    span_end smallint not null,
    name varchar not null,
    is_name boolean not null,
    is_other boolean not null,
    -- Signed confidence: the winner above zero, the loser below.
    side float not null
);
