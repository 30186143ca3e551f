-- A domain's sentences, with the features that each mentions.
with named as (
    select
        text_no,
        sentence_no,
        list(distinct feature) as features
    from internal.feature_mentions
    where domain = $domain
    group by all
)

select
    text_no,
    sentence_no,
    polarity,
    word_ids,
    coalesce(features, []) as features
from internal.sentences
semi join (from internal.domain_reviews where domain = $domain) using (text_no)
left join named using (text_no, sentence_no)
order by text_no, sentence_no;
