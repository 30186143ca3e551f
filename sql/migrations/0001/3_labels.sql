-- The labeller's output. It depends on neither the domain nor the catalogue, so a new word or product costs a join.
-- The lists run parallel to `words`. The rules label whole sentences, and leave the last four lists null.
create table internal.sentences (
    text_no integer not null,
    sentence_no integer not null,
    text varchar not null,
    is_comparative boolean not null,
    polarity tinyint not null,
    confidence float not null,
    words varchar[] not null,
    starts integer[] not null,
    -- Signed confidence in percent: praise or the winner above zero, a complaint or the loser below.
    polarities tinyint[],
    sides tinyint[],
    -- The offset to the word's grammatical head.
    heads tinyint[],
    -- The chance, in percent, that the word names what an opinion is about.
    targets tinyint[]
);

-- The texts that the current labeller has read. One that is not English has no sentences.
create table internal.labelled_texts (
    text_no integer not null,
    is_english boolean not null
);
