-- Casts the votes of `statements` that are about the reviewed product.
insert into opinions by name
with outcomes as (
    select review_no, sentence_no, bool_or(winner_id = product_id) as won, bool_or(loser_id = product_id) as lost
    from comparisons
    join reviewed_texts using (review_id, product_id)
    group by all
),

-- In "breakfast at the Ritz was better than here", the product loses, though no known name says to what.
concessions as (
    select review_no, sentence_no, true as is_conceded
    from internal.sentences
    join reviewed_texts using (text_no)
    where is_comparative
        and list_contains(
            list_transform(labels, lambda label, i: internal.side_of(label) <= -60 and words[i] in ('this', 'these', 'here')),
            true
        )
),

-- A statement is about the product that owns its words, or else the last one pointed to before them.
pointed_statements as (
    select
        statements.*,
        bool_or(is_rival and side > 0) as rival_wins,
        bool_or(is_rival and side < 0) as rival_loses,
        coalesce(
            bool_or(is_rival) filter (owned_word = statements.last_word),
            arg_max(is_rival, (pointers.first_word, is_rival)) filter (
                not is_backdrop and pointers.first_word <= coalesce(statements.first_word, pointers.first_word)
            )
        ) as is_about_rival,
        bool_and(is_rival) filter (not is_backdrop) as points_only_to_rivals
    from statements
    join pointers using (review_no, sentence_no)
    group by all
),

own_statements as (
    select
        review_no,
        sentence_no,
        feature,
        span_start,
        span_end,
        case
            -- A label this unsure is more often a plain fact or a question than an opinion.
            when abs(label) < 0.4 then 0
            when not outcomes.won and not outcomes.lost then 0
            when is_about_rival and not (feature = 'overall' and outcomes.won is true) then 0
            when outcomes.lost then least(label, 0)
            when outcomes.won then greatest(label, 0)
            when rival_wins and rival_loses then 0
            when rival_wins or is_conceded then least(label, 0)
            when rival_loses then greatest(label, 0)
            when points_only_to_rivals then 0
            else label
        end as label
    from (
        from pointed_statements
        union all by name
        from statements anti join pointers using (review_no, sentence_no)
    )
    left join outcomes using (review_no, sentence_no)
    left join concessions using (review_no, sentence_no)
),

-- Praise and a complaint of one feature in one sentence offset each other. The surest words, or the first of equals, are shown.
votes as (
    select
        review_no,
        sentence_no,
        feature,
        greatest(max(label), 0) + least(min(label), 0) as label,
        arg_max(span_start, strength) as span_start,
        arg_max(span_end, strength) as span_end
    from (select *, abs(label)::double - span_start * 1e-9 as strength from own_statements)
    group by all
)

select
    review_id,
    product_id,
    sentence_no,
    feature,
    sign(label) as polarity,
    abs(label) as confidence,
    span_start,
    span_end
from votes
join reviewed_texts using (review_no)
where feature <> 'overall' or label <> 0;

drop table pointers;
drop table statements;
drop table reviewed_texts;
