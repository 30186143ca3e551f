create or replace temp table wanted_texts as
select distinct domain, counted_reviews.text_no, domains.digest
from internal.counted_reviews
semi join internal.labelled_texts using (text_no)
join products using (product_id)
join category_domains using (category)
join internal.domains using (domain);

delete from internal.matched_texts
where not exists (
    from wanted_texts
    where wanted_texts.domain = matched_texts.domain
        and wanted_texts.text_no = matched_texts.text_no
        and wanted_texts.digest = matched_texts.digest
);

delete from internal.feature_mentions
where not exists (
    from internal.matched_texts
    where matched_texts.domain = feature_mentions.domain and matched_texts.text_no = feature_mentions.text_no
);

delete from internal.unnamed_rivals
where not exists (
    from internal.matched_texts
    where matched_texts.domain = unnamed_rivals.domain and matched_texts.text_no = unnamed_rivals.text_no
);

create or replace temp table unmatched_texts as
from wanted_texts anti join internal.matched_texts using (domain, text_no);

create or replace temp view unmatched_sentences as
select domain, text_no, sentence_no, sentences.words
from internal.sentences
join unmatched_texts using (text_no);

create or replace temp table new_matches as
from internal.feature_matches('unmatched_sentences');

insert into internal.feature_mentions by name
with labelled_matches as (
    select
        domain,
        text_no,
        sentence_no,
        feature,
        first_word,
        last_word,
        sentences.starts[first_word] as span_start,
        sentences.starts[last_word] + length(sentences.words[last_word]) as span_end,
        coalesce(
            internal.span_label(sentences.polarities, first_word, last_word),
            sentences.polarity * sentences.confidence
        ) as label
    from internal.sentences
    join new_matches using (text_no, sentence_no)
    where kind <> 'rival'
)

select * exclude (label), sign(label) as polarity, abs(label) as confidence
from labelled_matches;

insert into internal.unnamed_rivals by name
select * exclude (feature, kind) from new_matches where kind = 'rival';

insert into internal.matched_texts by name from unmatched_texts;

drop view unmatched_sentences;
drop table new_matches;
drop table unmatched_texts;
drop table wanted_texts;
