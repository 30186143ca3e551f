-- Each of the model's terms with its feature. A feature scores the probabilities of the model's two keys, if it takes
-- them, plus the weight of one of the domain's own words in the term. It is null where no feature scores enough.
with term_matches as (
    select
        matches.domain,
        terms.term_no,
        matches.feature,
        matches.kind,
        matches.source,
        matches.polarity,
        matches.library_key = terms.first_key as is_first_key,
        matches.first_word <= terms.first_word and matches.last_word >= terms.last_word as covers_term
    from internal.numbered_terms as terms
    inner join word_matches as matches
        on terms.text_no = matches.text_no
        and terms.sentence_no = matches.sentence_no
        and terms.last_word >= matches.first_word
        and terms.first_word <= matches.last_word
    where terms.text_no between $first_text and $last_text
        and (matches.source <> 'library' or matches.polarity <> 0)
        and (matches.kind <> 'product' or matches.last_word >= terms.last_word)
        and (matches.kind not in ('ignored', 'vetoed') or covers_term)
),

weights as (
    select
        domain,
        term_no,
        feature,
        case
            when kind = 'vetoed' then -2
            -- "Speaker" is no word for sound in a review of one, but "the speaker was a steal" speaks of the price.
            when kind = 'product' then if(is_first_key, 2, 0)
            when polarity <> 0 then if(is_first_key, 1.1, 1)
            else $word_weight
        end::float as weight,
        if(source = 'library', polarity, 0) as listed_polarity,
        kind = 'ignored' or (source = 'user' and kind in ('word', 'implied')) as is_replaced
    from term_matches
    union all by name
    select *, 0 as listed_polarity from similar_terms
),

strongest_words as (
    select
        domain,
        term_no,
        unnest(max({
            'strength': abs(weight), 'listed_polarity': listed_polarity, 'weight': weight, 'listed': feature
        })),
        bool_or(is_replaced) as is_replaced
    from weights
    group by domain, term_no
),

scored as (
    select
        unmatched_texts.domain,
        terms.* exclude (span_start, span_end, first_key, next_key, feature_confidence, next_confidence),
        strongest_words.* exclude (domain, term_no, strength),
        if(first_key = 'overall', 'overall', firsts.feature) as named,
        coalesce(feature_confidence::float * if(not firsts.is_included, $stand_in_factor, 1), 0) as first_score,
        coalesce(next_confidence::float * if(not nexts.is_included, $stand_in_factor, 1), 0) as next_score,
        first_score + if(nexts.feature = named, next_score, 0) as named_score,
        weight + case listed when named then named_score when nexts.feature then next_score else 0 end as listed_score,
        case
            when listed is null then false
            when named is null then listed = 'overall' or listed_score >= $absent_factor * named_score
            else listed = named or listed_score >= named_score
        end as is_listed,
        first_key in (select unnest($seller_keys)) and first_score >= 0.5 as is_about_seller
    from internal.numbered_terms as terms
    inner join unmatched_texts using (text_no)
    left join internal.library_features as firsts
        on unmatched_texts.domain = firsts.domain and terms.first_key = firsts.library_key
    left join internal.library_features as nexts
        on unmatched_texts.domain = nexts.domain and terms.next_key = nexts.library_key
    left join strongest_words
        on unmatched_texts.domain = strongest_words.domain and terms.term_no = strongest_words.term_no
    where text_no between $first_text and $last_text
)

select
    * exclude (listed, weight, named, first_score, next_score, named_score, listed_score, is_listed)
    replace (if(is_listed, listed_polarity, 0) as listed_polarity, coalesce(is_replaced, false) as is_replaced),
    least(if(is_listed, listed_score, named_score), 1) as score,
    case when score >= $least_score or if(is_listed, listed, named) = 'overall' then if(is_listed, listed, named) end
        as feature
from scored
