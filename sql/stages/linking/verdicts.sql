-- Who beats whom in each contest. A wrong edge is worse than none, so every doubt leaves the rival out.
create or replace temp table verdicts as
with rivals as (
    select parties.*, product_id, text_no, sentence_no
    from parties
    join contests using (contest_no)
    where party_id <> product_id and abs(side) >= $least_side
),

-- In "better than A but not as good as B", A and B are on opposite sides, but neither is set against the other.
opposed as (
    select rivals.contest_no, rivals.first_word, others as opponent
    from rivals
    join parties as others using (contest_no)
    where others.side * rivals.side < 0
        and (others.party_id = rivals.product_id or not (others.is_object and rivals.is_object))
    qualify row_number() over (
        partition by rivals.contest_no, rivals.first_word
        order by abs(others.first_word - rivals.first_word), others.first_word
    ) = 1
),

-- What the rest of the sentence says against taking an "it", or an unspoken side, for the reviewed product.
doubts as (
    select
        rivals.contest_no,
        rivals.first_word,
        bool_or(
            others.party_id is distinct from rivals.product_id
            and others.party_id is distinct from rivals.party_id
            and others.kind = 'name'
            and others.side * rivals.side <= 0
            and (not rivals.is_object or (others.first_word < rivals.first_word and not others.is_object))
        ) as names_another,
        bool_or(
            others.party_id = rivals.product_id and others.kind <> 'it' and others.side * rivals.side > 0
        ) as has_ally,
        bool_or(others.party_id = rivals.party_id and others.side * rivals.side < 0) as is_on_both_sides
    from rivals
    join parties as others using (contest_no)
    group by all
),

earlier_mentions as materialized (
    select product_id, text_no, sentence_no, named_id, first_word, words
    from internal.sentences
    join (
        select product_mentions.*
        from internal.product_mentions
        semi join (select product_id, text_no, sentence_no - 1 as sentence_no from contests) using (product_id, text_no, sentence_no)
    ) using (text_no, sentence_no)
),

-- After "I tried the Z5.", an "it" is the Z5.
topics as (
    select product_id, text_no, sentence_no + 1 as sentence_no, arg_min(coalesce(named_id, ''), first_word) as topic_id
    from earlier_mentions
    where not internal.has_any_word(words[:first_word], ['this', 'it', 'than', 'from', 'over', 'replace', 'replaced', 'traded'])
    group by all
    having not coalesce(bool_or(named_id = product_id), false)
),

paired as (
    select
        rivals.*,
        opponent.first_word as opponent_word,
        if(opponent is null, product_id, opponent.party_id) as opponent_id
    from rivals
    join contests using (contest_no, product_id, text_no, sentence_no)
    join doubts using (contest_no, first_word)
    left join opposed using (contest_no, first_word)
    left join topics using (product_id, text_no, sentence_no)
    where not is_on_both_sides
        and (
            abs(rivals.side) >= if(rivals.is_object, $object_confidence, $subject_confidence)
            or abs(rivals.side - opponent.side) / 2 >= $pair_confidence
        )
        and case
            when opponent.kind = 'name' and opponent.party_id <> product_id then
                abs(rivals.side - opponent.side) / 2 >= $pair_confidence
                and (opponent.is_object or rivals.is_object or abs(opponent.first_word - rivals.first_word) <= 6)
            when opponent.kind in ('name', 'this') then true
            else
                not names_another
                and not has_ally
                and (not rivals.is_object or coalesce(topic_id, rivals.party_id) = rivals.party_id)
                -- In "the Z5 is sharper than I expected", the other side is spoken, and it is no product.
                and (rivals.is_object or opponent is not null or not list_contains(words[rivals.last_word:], 'than'))
        end
)

from paired
where opponent_id <> party_id;
