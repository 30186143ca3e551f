-- A term takes the sense with the highest score: the weight of a word that has the sense, plus the model's probability.
with product_nouns as (
    select distinct term_no from term_matches
    where kind = 'product' and covers_term
),

replaced as (
    select term_no from term_matches
    where is_firm or (kind = 'ignored' and covers_term)
),

vetoes as (
    select term_no, feature from term_matches
    where kind = 'vetoed' and covers_term
),

senses as (
    select
        term_no,
        feature,
        score,
        0 as listed_polarity
    from terms
    union all
    select
        term_no,
        'overall' as feature,
        0.6 as score,
        0 as listed_polarity
    from product_nouns
    union all
    -- "Speaker" is no word for sound in a review of one.
    select
        term_no,
        if(product_nouns.term_no is null, feature, 'overall') as feature,
        case
            when product_nouns.term_no is not null or polarity <> 0
                then 1 + greatest(key_confidence, feature_confidence)
            else weight + feature_confidence
        end as score,
        if(product_nouns.term_no is null and source = 'library', polarity, 0) as listed_polarity
    from term_matches
    left join product_nouns using (term_no)
    where kind not in ('product', 'ignored', 'vetoed')
    union all
    select
        term_no,
        similar_terms.feature,
        similar_terms.weight
        + if(similar_terms.feature = terms.first_sense, terms.feature_confidence, 0)
        + if(similar_terms.feature = terms.next_sense, terms.next_confidence, 0) as score,
        0 as listed_polarity
    from similar_terms
    inner join terms using (term_no)
),

best_senses as (
    select
        term_no,
        unnest(max({ 'score': score, 'feature': feature, 'listed_polarity': listed_polarity }))
    from senses
    anti join vetoes using (term_no, feature)
    group by term_no
)

select
    terms.* exclude (feature, score),
    if(best_senses.score >= $least_score, best_senses.feature, null) as feature,
    best_senses.score,
    best_senses.listed_polarity,
    replaced.term_no is not null as is_replaced
from terms
inner join best_senses using (term_no)
left join (select distinct term_no from replaced) as replaced using (term_no)
