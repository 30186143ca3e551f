-- The model's terms, each with the likelier of its two senses in the domain. A sense that the domain lacks is
-- discounted, unless it is about the seller. Its feature is null.
with senses as (
    select
        unmatched_texts.domain,
        aspect_terms.* rename (feature as first_key, next_feature as next_key),
        if(aspect_terms.feature = 'overall', 'overall', firsts.feature) as first_sense,
        if(aspect_terms.next_feature = 'overall', 'overall', nexts.feature) as next_sense,
        coalesce(list_contains($seller_keys, aspect_terms.feature), false) as is_about_seller
    from internal.aspect_terms
    inner join unmatched_texts using (text_no)
    left join internal.library_features as firsts
        on unmatched_texts.domain = firsts.domain and aspect_terms.feature = firsts.library_key
    left join internal.library_features as nexts
        on unmatched_texts.domain = nexts.domain and aspect_terms.next_feature = nexts.library_key
    where text_no between $first_text and $last_text
),

scored as (
    select
        *,
        coalesce(feature_confidence, 0) * if(first_sense is null and not is_about_seller, $discount, 1)
        + if(first_sense = next_sense, next_confidence, 0) as first_score,
        if(next_sense is null, 0, next_confidence) as next_score
    from senses
)

select
    * exclude (first_score, next_score),
    row_number() over () as term_no,
    if(first_score >= next_score, first_sense, next_sense) as feature,
    greatest(first_score, next_score) as score
from scored
