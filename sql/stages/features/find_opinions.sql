create or replace temp table reviewed_texts as
select review_id, product_id, text_no, domain
from internal.counted_reviews
join products using (product_id)
join category_domains using (category);

-- Everything said of a feature or of a product as a whole, whichever product that is.
create or replace temp table statements as
select
    review_id,
    sentence_no,
    feature,
    polarity * confidence as label,
    first_word,
    last_word,
    span_start,
    span_end
from internal.feature_mentions
join reviewed_texts using (domain, text_no)
union all by name
select
    review_id,
    sentence_no,
    'overall' as feature,
    polarity * confidence as label,
    0 as span_start,
    length(text) as span_end
from internal.sentences
join reviewed_texts using (text_no)
anti join internal.feature_mentions using (domain, text_no, sentence_no)
where polarity <> 0;

-- Where a sentence that speaks of a rival points to any product.
create or replace temp table pointers as
with named as (
    select review_id, text_no, sentence_no, first_word, last_word, named_id is distinct from product_id as is_rival
    from internal.product_mentions
    join reviewed_texts using (product_id, text_no)
),

unnamed as (
    select review_id, text_no, sentence_no, first_word, last_word, true as is_rival
    from internal.unnamed_rivals
    join reviewed_texts using (domain, text_no)
),

placed as materialized (
    select pointed.*, sentences.words, sentences.sides, sentences.is_comparative
    from internal.sentences
    join (
        from (from named union all from unnamed)
        qualify bool_or(is_rival) over (partition by review_id, sentence_no)
    ) as pointed using (text_no, sentence_no)
),

with_demonstratives as (
    select distinct review_id, sentence_no, unnest(range(1, len(words) + 1)) as word_no, unnest(words) as word
    from placed
)

select
    review_id,
    sentence_no,
    first_word,
    last_word,
    is_rival,
    -- "My old" has no side of its own: the noun after it has.
    if(is_comparative, internal.span_label(sides, first_word, last_word + (words[first_word] in ('my', 'our'))::int), 0)
        as side,
    -- In "upgraded from the Z5" or "unlike the Z5", the rival is a backdrop and not what the sentence goes on about.
    list_has_any(
        words[greatest(first_word - 4, 1):first_word - 1],
        ['than', 'from', 'over', 'unlike', 'versus', 'vs', 'instead', 'compared', 'replace', 'replaces', 'replaced',
            'replacing', 'replacement', 'traded', 'upgrade', 'upgraded', 'upgrading', 'beats', 'after']
    ) and not list_has_any(words[last_word + 1:last_word + 3], ['which', 'that', 'whose']) as is_backdrop,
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
select review_id, sentence_no, word_no as first_word, word_no as last_word, false as is_rival
from with_demonstratives
where word in ('this', 'these', 'here');

delete from opinions;

insert into opinions by name
with outcomes as (
    select review_id, sentence_no, bool_or(winner_id = product_id) as won, bool_or(loser_id = product_id) as lost
    from comparisons
    group by all
),

pointed_statements as (
    select
        statements.*,
        bool_or(is_rival and side > 0) as rival_wins,
        bool_or(is_rival and side < 0) as rival_loses,
        -- A statement is about the product that owns its words, or else the last one pointed to before them.
        coalesce(
            bool_or(is_rival) filter (owned_word = statements.last_word),
            arg_max(is_rival, (pointers.first_word, is_rival)) filter (
                pointers.first_word <= coalesce(statements.first_word, pointers.first_word)
                and not (is_rival and is_backdrop)
            ),
            false
        ) as is_about_rival
    from statements
    join pointers using (review_id, sentence_no)
    group by all
),

own_statements as (
    select
        review_id,
        sentence_no,
        feature,
        span_start,
        span_end,
        case
            when not outcomes.won and not outcomes.lost then 0
            when is_about_rival and not (feature = 'overall' and outcomes.won is true) then 0
            when outcomes.lost then least(label, 0)
            when outcomes.won then greatest(label, 0)
            when rival_wins and rival_loses then 0
            when rival_wins then least(label, 0)
            when rival_loses then greatest(label, 0)
            else label
        end as label
    from (
        from pointed_statements
        union all by name
        from statements anti join pointers using (review_id, sentence_no)
    )
    left join outcomes using (review_id, sentence_no)
),

-- Praise and a complaint of one feature in one sentence offset each other.
votes as (
    select
        review_id,
        sentence_no,
        feature,
        greatest(max(label), 0) + least(min(label), 0) as label,
        arg_max({'start': span_start, 'end': span_end}, (abs(label), -span_start, span_end)) as span
    from own_statements
    group by all
)

select
    review_id,
    product_id,
    sentence_no,
    feature,
    sign(label) as polarity,
    abs(label) as confidence,
    span.start as span_start,
    span.end as span_end
from votes
join reviewed_texts using (review_id)
where feature <> 'overall' or label <> 0;

drop table pointers;
drop table statements;
drop table reviewed_texts;
