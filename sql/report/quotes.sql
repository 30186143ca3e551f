-- The few sentences that a page shows at once: from different reviews, in different words, with the deciding words marked.
create or replace temp macro are_alike(wording, other) as bit_count(wording & other) >= 0.55 * bit_count(wording | other);

create or replace temp table report_quotes as
with shortlist as materialized (
    select *, lower(text) as lowered from report_sentences where place <= case when rival_no is null then 3 * $most else 1 end
),

-- A plain verdict beats a guess about the future, a sentence that turns against itself, and untidy typing.
weighed as materialized (
    select
        shortlist.* exclude (lowered) replace (
            merit
            - 150 * regexp_matches(lowered, '\b(?:if|should|will|might|hope|hopefully|heard|unless)\b')::integer
            - 80 * regexp_matches(lowered, '\b(?:but|although|though|unlike|other than)\b')::integer
            - 60 * regexp_matches(text, '^[^\p{Lu}]|[a-z][.:]\w|[A-Z]{3} [A-Z]{3}|!!|[\p{Cc}\x{FFFD}]')::integer as merit
        ),
        -- One bit for each word, so that the words that two sentences share can be counted with a single AND.
        list_aggregate(
            list_transform(string_split(rtrim(lowered, '.!'), ' '), lambda word: 1::ubigint << (hash(word) % 63)), 'bit_or'
        ) as wording
    from shortlist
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
