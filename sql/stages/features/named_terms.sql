-- A term takes the feature with the highest score: the model's probability, plus the weight of a word for that feature.
-- The feature is null where the model's key is none of the domain's, or where the best score is too low.
with terms as not materialized (
    select
        unmatched_texts.domain,
        terms.*,
        if(first_key = 'overall', 'overall', firsts.feature) as first_sense,
        if(next_key = 'overall', 'overall', nexts.feature) as next_sense,
        coalesce(feature_confidence * if(not firsts.is_included, $stand_in_factor, 1), 0) as first_score,
        coalesce(next_confidence * if(not nexts.is_included, $stand_in_factor, 1), 0) as next_score
    from internal.numbered_terms as terms
    inner join unmatched_texts using (text_no)
    left join internal.library_features as firsts
        on unmatched_texts.domain = firsts.domain and terms.first_key = firsts.library_key
    left join internal.library_features as nexts
        on unmatched_texts.domain = nexts.domain and terms.next_key = nexts.library_key
    where text_no between $first_text and $last_text
),

word_evidence as materialized (
    select
        domain,
        term_no,
        feature,
        kind,
        case when kind = 'product' then $word_weight when polarity <> 0 then 1 else weight end as weight,
        if(source = 'library', polarity, 0) as listed_polarity,
        is_firm or kind = 'ignored' as is_replaced,
        source = 'library' as is_library_word
    from term_matches
    where case when kind = 'product' then ends_term when kind in ('ignored', 'vetoed') then covers_term else true end
    union all by name
    from similar_terms
    union all by name
    -- A name is the product, even one such as "Charge 5".
    select domain, term_no, 'overall' as feature, 2 as weight
    from internal.numbered_terms as terms
    inner join internal.name_spans as names using (text_no, sentence_no)
    inner join unmatched_texts using (text_no)
    where names.is_name and names.first_word <= terms.first_word and names.last_word >= terms.last_word
        and text_no between $first_text and $last_text
),

evidence as (
    from word_evidence
    union all by name
    select
        domain,
        term_no,
        unnest([first_sense, next_sense]) as feature,
        unnest([
            first_score * if(first_sense is null, $absent_factor, 1), if(next_sense is null, 0, next_score)
        ]) as probability
    from terms
    semi join word_evidence using (domain, term_no)
),

senses as (
    select
        domain,
        term_no,
        feature,
        if(bool_or(kind = 'vetoed'), 0, coalesce(sum(probability), 0) + coalesce(max(weight), 0)) as score,
        coalesce(max(listed_polarity) filter (listed_polarity <> 0), 0) as listed_polarity,
        bool_or(kind = 'product') as is_product,
        bool_or(is_library_word) as is_library_word,
        bool_or(is_replaced) as is_replaced
    from evidence
    group by domain, term_no, feature
),

best_senses as (
    select
        domain,
        term_no,
        unnest(max({
            'best_score': score,
            'best_sense': feature,
            'listed_polarity': listed_polarity,
            'is_library_word': is_library_word
        })),
        bool_or(is_product) as is_product,
        bool_or(is_replaced) as is_replaced
    from senses
    group by domain, term_no
),

named as (
    select
        terms.* exclude (
            first_key, next_key, first_sense, next_sense, first_score, next_score, feature_confidence, next_confidence
        ),
        coalesce(best_score, first_score + if(first_sense = next_sense, next_score, 0)) as score,
        case
            when best_score is null then first_sense
            -- "Speaker" is no word for sound in a review of one.
            when is_product and (best_sense is null or is_library_word) then 'overall'
            else best_sense
        end as sense,
        list_contains($seller_keys, first_key) and first_score >= 0.5 as is_about_seller,
        coalesce(listed_polarity, 0) as listed_polarity,
        coalesce(is_replaced, false) as is_replaced
    from terms
    left join best_senses using (domain, term_no)
)

select
    * exclude (sense),
    if(score >= $least_score or sense = 'overall', sense, null) as feature
from named
where feature is not null or is_replaced or is_about_seller
