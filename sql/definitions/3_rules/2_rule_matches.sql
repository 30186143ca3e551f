-- The rules, written once. `relation` names a table of row_no and words; one row comes out for each list entry that counts.
create or replace macro internal.rule_matches(relation) as table
with entries as (
    select distinct list, words_of(word) as entry
    from internal.word_lists
),

keyed_entries as (
    select
        list,
        entry,
        len(entry) as size,
        list_contains(entry, '_') as has_gap,
        entry[1] as first_word,
        nullif(entry[2], '_') as second_word
    from entries
),

placed_words as (
    select
        row_no,
        words,
        unnest(words) as word,
        generate_subscripts(words, 1) as place
    from query_table(relation)
),

found as materialized (
    select
        row_no,
        list,
        has_gap,
        place,
        place + size - 1 as last_place,
        case when size = 1 then word else array_to_string(words[place:place + size - 1], ' ') end as phrase,
        -- A negation reaches over the next four words, but not out of its clause.
        case when list = 'negations' then
            coalesce(list_position(list_transform(words[place + size:place + size + 3], lambda later: later in (
                ',', '.', ';', ':', '!', '?', '(', ')', '...', '…', '–', '—',
                'and', 'but', 'because', 'although', 'though', 'however', 'yet', 'except'
            )), true) - 1, 4)
        end as reach
    from placed_words
    inner join keyed_entries on word = first_word
    where case
        when size = 1 then true
        when second_word <> words[place + 1] or place + size - 1 > len(words) then false
        when not has_gap then words[place:place + size - 1] = entry
        else list_bool_and(list_transform(
            list_zip(entry, words[place:place + size - 1]), lambda pair: pair[1] in ('_', pair[2])
        ))
    end
),

-- "Can't be beat" is praise, not a negation, and "as soon as" is no comparison.
idioms as (
    select row_no, list, place, last_place, unnest(range(place, last_place + 1)) as covered_place
    from found
    where last_place > place and list in ('positive', 'negative', 'neutral')
),

standing as materialized (
    select found.*
    from found
    left join idioms
        on found.row_no = idioms.row_no
        and found.place = idioms.covered_place
        and found.last_place <= idioms.last_place
        and (idioms.list = 'neutral' or found.list in ('positive', 'negative', 'negations'))
        and (found.last_place - found.place < idioms.last_place - idioms.place or found.has_gap)
    where found.list <> 'neutral' and idioms.row_no is null
),

negated_places as (
    select distinct row_no, unnest(range(last_place + 1, last_place + reach + 1)) as place, true as is_negated
    from standing
    where list = 'negations'
)

select
    row_no,
    place,
    case when is_negated and list in ('positive', 'negative') then 'not ' else '' end || phrase as phrase,
    list in ('comparatives', 'forms', 'patterns') as compares,
    case list when 'positive' then 1 when 'negative' then -1 else 0 end * case when is_negated then -1 else 1 end as vote
from standing
left join negated_places using (row_no, place)
where list <> 'negations';
