-- For a few words, this is about twice as fast as list_has_any.
create or replace macro internal.has_any_word(words, wanted) as
    list_contains(list_transform(words, lambda each: list_contains(wanted, each)), true);
