-- A domain's sentences, with the features that the domain's words name in each.
with named as (
    select text_no, sentence_no, list(distinct feature) as features
    from internal.feature_mentions
    where domain = $domain
    group by all
)

select text_no, sentence_no, polarity, words, coalesce(features, []) as features
from internal.sentences
join (select text_no, text_hash from internal.matched_texts join internal.texts using (text_no) where domain = $domain) using (text_no)
left join named using (text_no, sentence_no)
order by text_hash, sentence_no;
