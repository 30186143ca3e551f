-- The few sentences of each list that a page shows at once: from different reviews, and in different words.
with shortlist as materialized (
    select
        * replace (
            -- A question, or untidy typing: no capital, no space after a stop, or shouting.
            merit - 300 * contains(text, '?')::integer
            - 60 * regexp_matches(text, '^[^\p{Lu}]|[a-z][.:]\w|[A-Z]{3} [A-Z]{3}|!!|[\p{Cc}\x{FFFD}]')::integer
                as merit
        ),
        -- One bit for each word, so that the words that two sentences share can be counted with a single AND.
        list_aggregate(
            list_transform(string_split(rtrim(lower(text), '.!'), ' '), lambda word: 1::ubigint << (hash(word) % 63)),
            'bit_or'
        ) as wording
    from report_sentences
    join report_shortlist using (product_no, place)
    join report_excerpts using (product_no, text_no, sentence_no, cut)
),

repeats as (
    select product_no, worse.place
    from shortlist as worse
    join shortlist as better using (product_no, first)
    where (better.merit, worse.place) > (worse.merit, better.place) and (
        better.review_no = worse.review_no
        or bit_count(better.wording & worse.wording) >= 0.55 * bit_count(better.wording | worse.wording)
    )
)

-- Only a clear sentence speaks for a product. Where there is none, the best is kept for its page alone, as unsure.
select
    topic_no,
    kind::varchar as kind,
    rival_no,
    rival,
    row_number() over (partition by product_no, first order by merit desc, place)::integer as turn,
    merit,
    kind not in ('praise', 'complaint') or merit >= clear_merit as is_clear,
    text,
    mark_start,
    mark_end,
    language,
    concat_ws(' · ', 'against ' || rival, nullif(byline, ''), if(is_clear, null, 'unsure')) as source,
    review_no
from shortlist
anti join repeats using (product_no, place)
join report_reviews using (review_no)
cross join (select 1000 * max(confidence) - 300 as clear_merit from opinions) as bar
qualify turn = 1 or (is_clear and turn <= $quotes)
