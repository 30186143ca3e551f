-- What is left of a sentence however it is spaced, punctuated or masked. Emoji count.
create or replace macro internal.sentence_key(text) as
    regexp_replace(lower(internal.masked(text)), '[^\pL\pN\p{So}]+', '', 'g');
