-- A built-in domain fits a category whose reviewers call the product by one of its nouns, unless most of their opinions are
-- of things that it has no word for. Reviews of camera bags say "camera" too, but they judge straps and pockets.
with sizes as (
    select category, count(distinct text_no) as texts from sampled_sentences group by category
),

nouns as (
    select domain, word from domain_words where is_product
),

called as (
    select category, domain, count(distinct text_no) as texts, count(*) as uses
    from words_in_sample
    join nouns using (word)
    group by all
    union all
    select category, domain, texts, 1 as uses
    from sizes
    join nouns on nouns.word = words_of(category)[-1]
),

candidates as (
    select category, domain
    from called
    join sizes using (category)
    group by category, domain, sizes.texts
    having max(called.texts) >= 0.1 * sizes.texts
    qualify row_number() over (partition by category order by sum(uses) desc, domain) = 1
),

particular_opinions as (
    select category, word, sum(aim) / 100 as opinions
    from words_in_sample
    anti join common_words using (word)
    where aim >= 30 and regexp_full_match(word, '\p{L}{2,}')
    group by all
)

select
    category,
    candidates.domain,
    coalesce(sum(opinions), 0) as opinions,
    coalesce(sum(opinions) filter (domain_words.word is not null) / sum(opinions), 0) as coverage,
    sizes.texts
from sizes
left join candidates using (category)
left join particular_opinions using (category)
left join domain_words on domain_words.domain = candidates.domain and domain_words.word = particular_opinions.word
group by all;
