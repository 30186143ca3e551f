-- The few sentences that a page shows at once: from different reviews, in different words, with the deciding words marked.
create or replace temp macro are_alike(wording, other) as bit_count(wording & other) >= 0.55 * bit_count(wording | other);

create or replace temp table report_quotes as
with shortlist as materialized (
    select *, lower(text) as lowered from report_sentences where place <= case when rival_no is null then 3 * $most else 1 end
),

shortlist_words as (
    select cell_no, kind, place, unnest(words) as word, unnest(starts) as word_start
    from shortlist
    join internal.sentences using (text_no, sentence_no)
    where rival_no is null and cut = 0 and span_end > span_start
),

opinion_words_used as materialized (
    select cell_no, kind, place, word_start, word_start + length(word) as word_end, polarity as word_polarity
    from shortlist_words
    join opinion_words using (word)
    where polarity <> 0
),

nearby as materialized (
    select
        opinion_words_used.*,
        polarity,
        span_start,
        span_end,
        lowered[least(span_end, word_end) + 1:greatest(span_start, word_start)] as gap,
        -- A negation that bears on the word belongs inside the mark, or the mark would say the opposite.
        regexp_extract(
            lowered[greatest(word_start - 40, 1):word_start],
            '\b(?:not|no|never|hardly|barely|cannot|\w+n[''’]t|(?:do|does|did|is|was|ca|wo)nt) (?:\w+ ){0,3}$'
        ) as negation
    from opinion_words_used
    join shortlist using (cell_no, kind, place)
    where greatest(span_start - word_end, word_start - span_end) <= 30
),

-- The labeller's span names the feature. The mark is stretched to the nearest opinion word of its clause that agrees.
marks as (
    select
        cell_no,
        kind,
        place,
        arg_min(
            {'start': least(span_start, word_start - length(negation)), 'end': greatest(span_end, word_end)},
            (length(gap), word_start)
        ) as mark
    from nearby
    where (negation = '') = (word_polarity = polarity)
        and not regexp_matches(gap, '[,;:.!()]| - |\b(?:but|and|though|although|because|when|which)\b')
    group by all
),

-- A plain verdict beats a guess about the future, a sentence that turns against itself, and untidy typing.
weighed as materialized (
    select
        shortlist.* exclude (lowered) replace (
            coalesce(mark.start, span_start) as span_start,
            coalesce(mark.end, span_end) as span_end,
            merit
            + 120 * (mark is not null)::integer
            - 150 * regexp_matches(lowered, '\b(?:if|should|will|might|hope|hopefully|heard|unless)\b')::integer
            - 80 * regexp_matches(lowered, '\b(?:but|although|though|unlike|other than)\b')::integer
            - 60 * regexp_matches(text, '^[^\p{Lu}]|[a-z][.:]\w|[A-Z]{3} [A-Z]{3}|!!|[\p{Cc}\x{FFFD}]')::integer as merit
        ),
        -- One bit for each word, so that the words that two sentences share can be counted with a single AND.
        list_aggregate(
            list_transform(string_split(rtrim(lowered, '.!'), ' '), lambda word: 1::ubigint << (hash(word) % 63)), 'bit_or'
        ) as wording
    from shortlist
    left join marks using (cell_no, kind, place)
),

repeats as (
    select worse.cell_no, worse.kind, worse.place
    from weighed as worse
    join weighed as better on better.cell_no = worse.cell_no and better.kind = worse.kind
    where (better.merit > worse.merit or (better.merit = worse.merit and better.place < worse.place)) and (
        better.review_no = worse.review_no
        or are_alike(better.wording, worse.wording)
    )
)

-- Only a clear sentence speaks for a product. Where there is none, the best is kept for its page alone, marked as unsure.
select
    * exclude (place),
    row_number() over (partition by cell_no, kind order by merit desc, weighed.place)::integer as turn,
    merit >= 1000 * (select max(confidence) from opinions) - 300 as is_clear
from weighed
anti join repeats using (cell_no, kind, place)
qualify turn = 1 or (is_clear and turn <= $most);
