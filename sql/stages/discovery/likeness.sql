-- How alike two stems' surroundings are: the cosine of their neighbours' positive pointwise mutual information.
with occurrences as (
    select sampled_words.*, stem from sampled_words join stems using (word)
    qualify count(*) over (partition by stem) >= $least_uses
),

surroundings as (
    select stem, context, count(distinct text_no) as uses
    from (
        select
            stem,
            text_no,
            unnest(['-1 ' || previous_word, '-2 ' || second_previous_word, '+1 ' || next_word, '+2 ' || second_next_word])
                as context
        from occurrences
    )
    group by all
),

weights as (
    select
        stem,
        context,
        ln(1 + uses) * ln(
            uses * sum(uses) over () / (sum(uses) over (partition by stem) * sum(uses) over (partition by context))
        ) as weight
    from surroundings
    qualify weight > 0
),

unit_weights as (
    select stem, context, weight / sqrt(sum(weight * weight) over (partition by stem)) as weight from weights
),

-- People write "lens and flash", but not "photos and pictures".
listed_together as (
    select least(occurrences.stem, stems.stem) as stem, greatest(occurrences.stem, stems.stem) as other_stem, count(*) as uses
    from occurrences
    join stems on stems.word = occurrences.second_next_word
    where next_word in ('and', 'or', '&', ',')
    group by all
),

cosines as (
    select one.stem, other.stem as other_stem, round(sum(one.weight * other.weight), 6) as likeness
    from unit_weights as one
    join unit_weights as other on one.context = other.context and one.stem < other.stem
    group by all
)

select cosines.*, coalesce(listed_together.uses, 0) as listed_together
from cosines
left join listed_together using (stem, other_stem)
order by likeness desc, stem, other_stem;
