-- A product is "this speaker", and a feature is "the bass". "At this price" names an attribute.
select
    part,
    phrase,
    count(*) filter (has_demonstrative) as pointed_uses
from sampled_terms
inner join part_sizes using (part)
semi join (from sampled_terms where has_demonstrative) as pointed using (part, phrase)
where regexp_full_match(phrase, '[\p{L} ]{2,}') and not list_contains($function_words, word)
group by part, phrase, part_sizes.texts
having pointed_uses >= greatest(3, 0.01 * part_sizes.texts, 0.2 * count(*))
    and avg(coalesce(list_contains($attribute_keys, library_key), false)::int) < 0.8
order by part asc, pointed_uses desc, phrase asc
