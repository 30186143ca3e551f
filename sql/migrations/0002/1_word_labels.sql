-- A word's four labels become the bytes of one integer, because DuckDB stores one list much faster than four.
-- The macros in definitions/1_text/word_labels.sql read them.
create table internal.packed_sentences (
    text_no integer not null,
    sentence_no integer not null,
    -- Compressing this and the labels would save a tenth of the file, and cost a build more time than writing them does.
    text varchar not null using compression uncompressed,
    is_comparative boolean not null,
    polarity tinyint not null,
    confidence float not null,
    words varchar[] not null,
    starts integer[] not null,
    -- Null where the rules did the labelling, since they label whole sentences.
    labels integer[] using compression uncompressed
);

insert into internal.packed_sentences by name
select
    * exclude (polarities, sides, heads, targets),
    list_transform(
        polarities,
        lambda praise, word_no:
            (praise::integer + 128)
            + 256 * (sides[word_no]::integer + 128)
            + 65536 * (heads[word_no]::integer + 128)
            + 16777216 * targets[word_no]::integer
    ) as labels
from internal.sentences;

drop table internal.sentences;
alter table internal.packed_sentences rename to sentences;
