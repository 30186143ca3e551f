-- A product is "this speaker", and a feature is "the bass". "At this price" is neither, and the model tells it apart.
select
    part,
    word,
    count(*) filter (list_contains($demonstratives, previous_word)) as pointed_uses
from sampled_terms
inner join part_sizes using (part)
where regexp_full_match(word, '\p{L}{2,}')
group by part, word, part_sizes.texts
having pointed_uses >= greatest(3, 0.01 * part_sizes.texts, 0.25 * count(*))
    and (avg((library_key = 'overall')::int) >= 0.1 or $by_words)
order by part asc, pointed_uses desc, word asc
