-- The pattern is WORD_PATTERN in reviewdb/labelling/text/words.py, and a test holds the two together. It is spelt out because DuckDB
-- compiles only a constant pattern once.
create or replace macro words_of(text) as
    regexp_extract_all(
        -- DuckDB's \b knows only ASCII, so keep the "'m" of "j'mérite" from passing as an English contraction.
        regexp_replace(
            -- DuckDB's lower() does not know Greek's final sigma.
            lower(regexp_replace(
                regexp_replace(text::varchar, '[’‘`´]', '''', 'g'),
                '([\p{Lu}\p{Ll}][\p{Mn}\p{Cf}''.:]*)Σ([\p{Mn}\p{Cf}''.:]*(?:[^\p{Lu}\p{Ll}\p{Mn}\p{Cf}''.:]|$))', '\1ς\2', 'g'
            )),
            '''((?:t|s|d|m|ll|re|ve)(?:[^\P{L}a-z]|[^\P{Nd}0-9]|[\p{M}\p{Nl}\p{Pc}\x{200c}\x{200d}]))', ''' \1', 'g'
        ),
        $$[0-9]+(?:[.,][0-9]+)+|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'t\b)?|'(?:s|d|m|ll|re|ve)\b|\.{2,}|[!?]+|[:;]-?[()]|[\p{P}\p{S}]$$
    );

comment on macro words_of is
    'words_of(text): the list of words, numbers and marks in a text, in lower case, as the labellers and feature matching see them.';
