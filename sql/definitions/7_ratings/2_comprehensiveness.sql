-- The words of a feature's mentions and expanded words, with their heads and dependents, in the texts of a product and
-- of the sample. Without a parse, the two words on either side stand in.
create or replace macro internal.related_words(of_domain, of_feature, of_product) as table
with texts as materialized (
    select domain, text_no
    from internal.domain_reviews
    where domain = coalesce(of_domain, domain) and product_id = coalesce(of_product, product_id)
    union
    from internal.sample_of(of_domain)
),

chosen as materialized (
    from internal.sentences_of('texts')
),

anchors as (
    select domain, feature, text_no, sentence_no, first_word, last_word
    from internal.feature_mentions
    where feature <> 'overall' and feature = coalesce(of_feature, feature) and text_no in (select text_no from texts)
    union all
    select domain, feature, text_no, sentence_no, word_no, word_no
    from (
        select domain, text_no, sentence_no, unnest(word_ids) as word_id, unnest(range(1, len(word_ids) + 1)) as word_no
        from chosen
    )
    join (
        select domain, feature, phrase[1] as word_id
        from internal.vocabulary_of(of_domain, of_feature)
        where kind = 'expanded'
    ) using (domain, word_id)
),

placed as (
    select anchors.*, word_ids, generate_subscripts(word_ids, 1) as word_no, unnest(heads) as reach
    from chosen
    join anchors using (domain, text_no, sentence_no)
),

tied as (
    select domain, feature, text_no, sentence_no, unnest([word_ids[word_no], word_ids[word_no + reach]]) as word_id
    from placed
    where word_no between first_word and last_word
        or word_no + reach between first_word and last_word
        or (reach is null and word_no between first_word - 2 and last_word + 2)
)

-- Punctuation says nothing, but a currency or percent sign does.
from tied
semi join (from internal.vocabulary where regexp_matches(word, '[\pL\pN\p{Sc}%]')) using (word_id);

-- Equation 3 of Long et al. Costs are whole millionths of a bit, so the order of a sum cannot change it.
create or replace macro internal.comprehensiveness_of(of_domain, of_feature, of_product) as table
with terms as materialized (
    select distinct domain, feature, text_no, word_id from internal.related_words(of_domain, of_feature, of_product)
),

sampled as materialized (
    from terms semi join internal.sample_of(of_domain) using (domain, text_no)
),

-- K(w | u) = -log P(w, u) + log P(u). A word that the sample lacks counts as seen once.
costs as materialized (
    select
        review_id,
        product_id,
        feature,
        word_id,
        round(1e6 * log2(coalesce(texts, 1) / coalesce(texts_with_word, 1)))::bigint as cost
    from terms
    join internal.domain_reviews using (domain, text_no)
    left join (select domain, feature, count(distinct text_no) as texts from sampled group by all) using (domain, feature)
    left join (select domain, feature, word_id, count(*) as texts_with_word from sampled group by all)
        using (domain, feature, word_id)
    where product_id = coalesce(of_product, product_id)
),

-- What a review lacks is all that its product's reviews say, less what it says itself.
said_of_product as (
    select product_id, feature, sum(cost) as whole
    from (select distinct product_id, feature, word_id, cost from costs)
    group by all
),

said_in_review as (
    select review_id, product_id, feature, sum(cost) as own from costs group by all
)

select
    review_id,
    product_id,
    feature,
    (whole - own) / 1e6 as distance,
    (row_number() over (peers order by own desc, review_id))::integer as rank,
    5 * (rank - 1) < count(*) over peers as selected,
    own / 1e6 as information
from said_in_review
join said_of_product using (product_id, feature)
window peers as (partition by product_id, feature);

create or replace view comprehensiveness as
from internal.comprehensiveness_of(null, null, null);
comment on view comprehensiveness is 'How fully a review covers a feature, by Equation 3 of Long et al. A review with no word of the feature has no row. It is computed on demand for the whole warehouse; informative_reviews is quicker for one product.';
comment on column comprehensiveness.review_id is 'The review.';
comment on column comprehensiveness.product_id is 'The reviewed product.';
comment on column comprehensiveness.feature is 'The feature.';
comment on column comprehensiveness.distance is 'The bits that the product''s other reviews say of the feature and this one does not.';
comment on column comprehensiveness.rank is 'Its place among the product''s reviews on the feature, from 1. Ties go by review_id.';
comment on column comprehensiveness.selected is 'Whether it is in the top 20% of them, rounded up.';
comment on column comprehensiveness.information is 'The bits that it says of the feature itself.';
