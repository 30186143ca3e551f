-- A product is "this speaker", and a feature is "the bass". "At this price" is neither, and the model tells it apart.
select
    part,
    phrase,
    count(*) filter (has_demonstrative) as pointed_uses
from sampled_terms
inner join part_sizes using (part)
where regexp_full_match(phrase, '[\p{L} ]{2,}') and not list_contains($function_words, word)
group by part, phrase, part_sizes.texts
having pointed_uses >= greatest(3, 0.01 * part_sizes.texts, 0.2 * count(*))
    and (avg((library_key = 'overall')::int) >= 0.1 or $by_words)
order by part asc, pointed_uses desc, phrase asc
