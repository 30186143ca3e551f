-- In each sentence that speaks of a rival, the words that point to any product, the reviewed one included.
create or replace temp table pointers as
with named as (
    select review_no, text_no, sentence_no, first_word, last_word, named_id is distinct from product_id as is_rival
    from internal.product_mentions
    join reviewed_texts using (product_id, text_no)
),

unnamed as (
    select review_no, text_no, sentence_no, first_word, last_word, true as is_rival
    from internal.unnamed_rivals
    join reviewed_texts using (domain, text_no)
),

-- After "the", a brand must stand alone: "the Zeiss lens" can be a part of the reviewed product.
makes as (
    select
        text_no,
        sentence_no,
        lower(unnest(
            regexp_extract_all(text, '\b(?:[Mm]y|[Oo]ur) ([A-Z][A-Za-z]+)', 1)
            || regexp_extract_all(text, '\b[Tt]he ([A-Z][A-Za-z]+)(?:[,.!]|[''’]s\b| (?:is|was|has|had|does|did|so)\b)', 1)
        )) as word
    from internal.sentences
    where text_no between $first_text and $last_text and regexp_matches(text, '(?:y|ur|he) [A-Z]')
),

-- A long brand goes by its start too, as Fujifilm does by Fuji.
brand_words as (
    select distinct category, unnest([lower(brand), if(regexp_full_match(brand, '\w{8,}'), lower(brand)[:4], null)]) as word
    from products
),

-- "My Honda", in a review of another make.
other_brands as (
    select review_no, text_no, sentence_no, word as brand, true as is_rival
    from makes
    join reviewed_texts using (text_no)
    semi join brand_words using (category, word)
    where not starts_with(reviewed_texts.brand, word)
),

placed as materialized (
    select
        review_no,
        sentence_no,
        coalesce(first_word, list_position(sentences.words, brand)) as first_word,
        coalesce(last_word, list_position(sentences.words, brand)) as last_word,
        is_rival,
        is_first,
        sentences.words,
        if(sentences.is_comparative, sentences.labels, null) as labels
    from internal.sentences
    join (
        select *, row_number() over sentence = 1 as is_first
        from (from named union all from unnamed union all by name from other_brands)
        window sentence as (partition by review_no, sentence_no)
        qualify bool_or(is_rival) over sentence
    ) using (text_no, sentence_no)
),

placed_words as (
    select review_no, sentence_no, words, unnest(words) as word, generate_subscripts(words, 1) as word_no
    from placed
    where is_first
)

select
    review_no,
    sentence_no,
    first_word,
    is_rival,
    -- "My old" has no side of its own: the noun after it has.
    internal.span_side(labels, first_word, last_word + (words[first_word] in ('my', 'our'))::int) as side,
    -- In "upgraded from the Z5" or "unlike the Z5", the rival is a backdrop and not what the sentence goes on about.
    is_rival
        and internal.has_any_word(
            words[greatest(first_word - 4, 1):first_word - 1],
            [
                'than', 'from', 'over', 'unlike', 'versus', 'vs', 'instead', 'compared', 'beats', 'after', 'traded',
                'replace', 'replaces', 'replaced', 'replacing', 'replacement', 'upgrade', 'upgraded', 'upgrading'
            ]
        )
        and not internal.has_any_word(words[last_word + 1:last_word + 3], ['which', 'that', 'whose']) as is_backdrop,
    -- In "the lens on my old Z5", the word before "on" is the rival's.
    first_word - 1 - list_position(
        list_transform(
            list_reverse(words[greatest(first_word - 4, 1):first_word - 1]),
            lambda word: word in ('on', 'of', 'in', 'from', 'with', 'at')
        ),
        true
    ) as owned_word
from placed
union all by name
select
    review_no,
    sentence_no,
    word_no as first_word,
    false as is_rival,
    false as is_backdrop,
    if(words[word_no - 1] in ('on', 'of', 'in', 'from', 'with'), word_no - 2, null) as owned_word
from placed_words
where word in ('this', 'these', 'here');
