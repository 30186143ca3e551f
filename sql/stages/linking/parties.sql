-- The comparative sentences that give a side to a rival in the catalogue.
-- A review of a case or a book compares no products.
create or replace temp table contests as
with accessories as (
    select product_id
    from internal.model_names
    join products using (product_id)
    qualify accessory <> ''
        and count(*) over (partition by category, accessory) * 2 <= count(*) over (partition by category)
),

with_rivals as (
    select distinct product_id, text_no, sentence_no
    from internal.product_mentions
    anti join accessories using (product_id)
    where named_id <> product_id and (side is null or abs(side) >= $least_side)
)

select
    row_number() over () as contest_no,
    product_id,
    category,
    lower(brand) as brand,
    text_no,
    sentence_no,
    polarity,
    confidence,
    words,
    labels
from with_rivals
join internal.sentences using (text_no, sentence_no)
join products using (product_id)
where is_comparative and words[-1] not like '?%';

create or replace temp table contest_words as
with words as (
    select
        contest_no,
        unnest(words) as word,
        internal.side_of(unnest(labels)) as side,
        generate_subscripts(words, 1) as word_no
    from contests
    where labels is not null
)

select
    *,
    word in ('than', 'over', 'compared', 'comparison', 'unlike', 'vs', 'versus')
        or (word = 'as' and bool_or(word in ('as', 'not', 'same') or word like '%n''t') over words_before is true)
        or (word = 'then' and bool_or(word in ('more', 'less', 'worse') or word like '%er') over words_before is true)
        as is_marker,
    count(*) filter (
        word in (',', ';', '.', '...', '!', '*', 'but', 'while', 'whereas', 'although', 'though', 'however', 'yet')
    ) over (partition by contest_no order by word_no) as clause_no
from words
window words_before as (partition by contest_no order by word_no rows between 6 preceding and 1 preceding);

-- Whatever could stand on a side of a comparison. `party_id` is null for something outside the catalogue.
create or replace temp table parties as
with named as (
    select contest_no, first_word, last_word, span_start, span_end, named_id as party_id, side, 'name' as kind
    from internal.product_mentions
    join contests using (product_id, text_no, sentence_no)
    where labels is not null
),

unnamed_words as (
    select contest_words.*, product_id, category, brand, words
    from contest_words
    join contests using (contest_no)
    where side <> 0 and not exists (
        from named
        where named.contest_no = contest_words.contest_no and word_no between first_word and last_word
    )
),

pronouns as (
    select contest_no, word_no, product_id as party_id, side, if(word in ('it', 'its'), 'it', 'this') as kind
    from unnamed_words
    where word in ('it', 'its', 'this', 'mine') or word = brand
),

-- "The Nikon" in a review of a Canon, or "my phone".
strangers as (
    select contest_no, word_no, null as party_id, side, 'stranger' as kind
    from unnamed_words
    where word is distinct from brand and (
        (category, word) in (select distinct (category, lower(brand)) from products where brand is not null)
        or words[word_no - 1] in ('old', 'older', 'previous', 'other', 'another', 'any', 'most')
        or word in ('phone', 'smartphone', 'iphone', 'others', 'competitors', 'competition', 'predecessor')
    )
),

all_parties as (
    from named
    union all by name
    select * exclude (word_no, side), word_no as first_word, word_no as last_word, side / 100 as side
    from (from pronouns union all from strangers)
)

-- An object is what a thing is measured against: no word of the other side stands between it and a "than" or the like.
select
    all_parties.*,
    max(word_no) filter (is_marker and word_no < first_word) as marker_word,
    coalesce(marker_word > coalesce(
        max(word_no) filter (word_no < first_word and contest_words.side * all_parties.side < 0), 0
    ), false) as is_object
from all_parties
join contest_words using (contest_no)
group by all_parties.contest_no, first_word, last_word, span_start, span_end, party_id, all_parties.side, kind;
