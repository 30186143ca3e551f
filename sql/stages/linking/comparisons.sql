delete from comparisons;

insert into comparisons by name
with mentioned_features as (
    select contest_no, feature, first_word as feature_word
    from internal.feature_mentions
    join contests using (text_no, sentence_no)
    join category_domains using (category, domain)
    where feature <> 'overall'
),

-- A comparison reaches from the clause of its "than", or else of its first side, to an "and" after its last side.
reaches as (
    select
        verdicts.contest_no,
        first_word,
        if(is_object, marker_word, least(first_word, opponent_word)) as opening,
        greatest(last_word, opponent_word) as closing,
        min(clause_no) filter (word_no = opening) as first_clause,
        -- "Compared to the Z5, the lens is sharper" has yet to say what it compares.
        min(clause_no) filter (word_no = closing) + bool_or(
            word_no = marker_word and word in ('compared', 'comparison', 'unlike') and word_no <= 3
        )::integer as last_clause,
        min(word_no) filter (word_no > closing and is_object and word in ('and', 'because', 'which')) as end_word
    from verdicts
    join contest_words using (contest_no)
    group by verdicts.contest_no, first_word, last_word, opponent_word, is_object, marker_word
),

compared_features as (
    select distinct contest_no, first_word, feature
    from reaches
    join mentioned_features using (contest_no)
    join contest_words using (contest_no)
    where word_no = feature_word
        and word_no between opening - 12 and closing + 12
        and clause_no between first_clause and last_clause
        and (end_word is null or word_no < end_word or last_clause > first_clause)
),

by_sides as (
    select contest_no, feature, party_id as rival_id, opponent_id, side, span_start, span_end
    from verdicts
    left join compared_features using (contest_no, first_word)
),

-- The rules give no sides. As in Zhang et al., praise in a comparative sentence is a win for the reviewed product.
by_polarity as (
    select contest_no, feature, named_id, product_id, -polarity * confidence, span_start, span_end
    from contests
    join internal.product_mentions using (product_id, text_no, sentence_no)
    left join mentioned_features using (contest_no)
    where labels is null and polarity <> 0 and named_id <> product_id
),

edges as (
    select
        contest_no,
        coalesce(feature, 'overall') as feature,
        if(side > 0, rival_id, opponent_id) as winner_id,
        if(side > 0, opponent_id, rival_id) as loser_id,
        min(abs(side)) as confidence,
        min(span_start) as span_start,
        arg_min(span_end, span_start) as span_end
    from (from by_sides union all from by_polarity)
    group by all
)

select review_id, product_id, sentence_no, edges.* exclude (contest_no)
from edges
join contests using (contest_no)
join internal.counted_reviews using (product_id, text_no);
