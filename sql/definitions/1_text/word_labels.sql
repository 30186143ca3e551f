-- The bytes of a word's label, as reviewdb/labelling/tagger/packing.py lays them out.
-- Polarity and side are signed confidences in percent: praise or the winner above zero, a complaint or the loser below.
create or replace macro internal.polarity_of(label) as (label & 255) - 128;
create or replace macro internal.side_of(label) as ((label >> 8) & 255) - 128;
-- The offset to the word's grammatical head.
create or replace macro internal.head_of(label) as ((label >> 16) & 255) - 128;
-- The chance, in percent, that the word names what an opinion is about.
create or replace macro internal.target_of(label) as label >> 24;

-- The label of a phrase is the mean of its words' signed confidences, from -1 to 1. Words that cast no vote don't dilute it.
create or replace macro internal.mean_vote(percents) as coalesce(list_avg(list_filter(percents, lambda each: each <> 0)), 0) / 100;

create or replace macro internal.span_polarity(labels, first_word, last_word) as
    case
        when first_word = last_word then internal.polarity_of(labels[first_word]) / 100
        when labels is not null then
            internal.mean_vote(list_transform(labels[first_word:last_word], lambda label: internal.polarity_of(label)))
    end;

create or replace macro internal.span_side(labels, first_word, last_word) as
    case when labels is not null then
        internal.mean_vote(list_transform(labels[first_word:last_word], lambda label: internal.side_of(label)))
    end;
