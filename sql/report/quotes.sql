-- The few sentences that a page shows at once: from different reviews, in different words, with the deciding words marked.
create or replace temp table report_quotes as
with shortlist as (
    select
        *,
        -- One bit for each word, so that the words two sentences share can be counted with a single AND.
        list_aggregate(
            list_transform(
                string_split(translate(lower(text), '.,!', ''), ' '), lambda word: 1::ubigint << (hash(word) % 63)
            ),
            'bit_or'
        ) as wording
    from report_sentences
    where place <= case when rival_no is null then 3 * $most else 1 end
),

repeats as (
    select later.cell_no, later.kind, later.place
    from shortlist as later
    join shortlist as earlier on earlier.cell_no = later.cell_no and earlier.kind = later.kind
    where earlier.place < later.place and (
        earlier.review_no = later.review_no
        or bit_count(earlier.wording & later.wording) >= 0.7 * least(bit_count(earlier.wording), bit_count(later.wording))
            and bit_count(earlier.wording & later.wording) >= 0.45 * bit_count(earlier.wording | later.wording)
    )
),

chosen as (
    select * exclude (wording)
    from shortlist
    anti join repeats using (cell_no, kind, place)
    qualify row_number() over (partition by cell_no, kind order by place) <= $most
),

-- The labeller's span names the feature. The mark is stretched to the nearest opinion word of the same clause.
nearby as (
    select cell_no, kind, place, polarity, span_start, span_end, text, unnest(words) as word, unnest(starts) as word_start
    from chosen
    join (select text_no, sentence_no, words, starts from internal.sentences) as stored using (text_no, sentence_no)
    where polarity is not null and cut = 0 and span_end > span_start
),

opinion_words_nearby as materialized (
    select nearby.*, opinion_words.polarity as word_polarity
    from nearby
    join opinion_words using (word)
    where opinion_words.polarity <> 0
),

opinion_marks as materialized (
    select
        cell_no,
        kind,
        place,
        span_start,
        span_end,
        word_start,
        word_start + length(word) as word_end,
        text[least(span_end, word_end) + 1:greatest(span_start, word_start)] as gap,
        -- A negation that bears on the word belongs inside the mark, or the mark would say the opposite.
        regexp_extract(lower(text[:word_start]), '(?:\b(?:not|no|never|hardly|barely|cannot)|\S+n[''’]?t) (?:\w+ ){0,3}$')
            as negation,
        (negation = '') = (word_polarity = polarity) as agrees
    from opinion_words_nearby
),

marks as (
    select
        cell_no,
        kind,
        place,
        arg_min(
            {'start': least(span_start, word_start - length(negation)), 'end': greatest(span_end, word_end)},
            (length(gap), word_start)
        ) as mark
    from opinion_marks
    where agrees and length(gap) <= 30 and not regexp_matches(gap, '[,;:.!()]| - |\b(?:but|and|though|although)\b')
    group by all
)

select chosen.* replace (coalesce(mark.start, span_start) as span_start, coalesce(mark.end, span_end) as span_end)
from chosen
left join marks using (cell_no, kind, place);
