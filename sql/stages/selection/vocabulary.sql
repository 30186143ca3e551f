-- Core and expanded words (Long et al., section 4.2.2). A document is a sentence, and the counts come from a sample
-- that the texts' hashes fix, so the cost does not grow with the corpus.
create or replace temp table sampled_sentences as
with sampled_texts as (
    select domain, text_no
    from internal.matched_texts
    join internal.texts using (text_no)
    semi join (from internal.labelled_texts where is_english) using (text_no)
    qualify row_number() over (partition by domain order by text_hash) <= $sampled_reviews
)

select row_number() over () as document, domain, text_no, sentence_no, words
from internal.sentences
join sampled_texts using (text_no);

create or replace temp table sampled_phrases as
select distinct domain, feature, text_no, document, array_to_string(words[first_word:last_word], ' ') as phrase
from sampled_sentences
join internal.feature_mentions using (domain, text_no, sentence_no)
where feature <> 'overall';

delete from feature_vocabulary;

insert into feature_vocabulary by name
select
    domain,
    feature,
    phrase,
    count(*) as sentences,
    if(100 * count(*) >= sum(count(*)) over (partition by domain, feature), 'core', 'rare') as kind
from sampled_phrases
group by domain, feature, phrase;

insert into feature_vocabulary by name
with corpus as (
    select domain, count(*) as documents from sampled_sentences group by domain
),

sampled_words as materialized (
    select domain, document, unnest(list_distinct(words)) as word from sampled_sentences
),

-- A word of one of the domain's phrases stands beside that phrase by construction.
domain_words as (
    select domain, unnest(string_split(phrase, ' ')) as word from feature_vocabulary
    union all
    select domain, phrase from feature_words where kind in ('product', 'ignored')
),

candidates as materialized (
    select row_number() over () as word_no, domain, word, sentences
    from (select domain, word, count(*) as sentences from sampled_words group by all)
    anti join domain_words using (domain, word)
    where sentences >= $fewest_together and regexp_matches(word, '\pL.|.\pL|\p{Sc}')
),

core as materialized (
    select row_number() over () as core_no, domain, feature, phrase, sentences from feature_vocabulary where kind = 'core'
),

meetings as materialized (
    select word_no, core_no, text_no
    from (select document, word_no from sampled_words join candidates using (domain, word))
    join (select document, text_no, core_no from sampled_phrases join core using (domain, feature, phrase)) using (document)
),

pairs as (
    select word_no, core_no, count(*) as together from meetings group by all having together >= $fewest_together
),

distances as (
    select
        word_no,
        core_no,
        candidates.domain,
        core.feature,
        candidates.word as phrase,
        candidates.sentences,
        core.phrase as nearest_core,
        round(
            ln(greatest(candidates.sentences, core.sentences) / together)
            / nullif(ln(corpus.documents / least(candidates.sentences, core.sentences)), 0),
            6
        ) as distance
    from pairs
    join candidates using (word_no)
    join core using (core_no)
    join corpus on corpus.domain = candidates.domain
    where distance < $farthest
),

-- One review cannot make an expanded word by repeating it.
widespread as (
    select word_no, core_no
    from meetings
    semi join distances using (word_no, core_no)
    group by all
    having count(distinct text_no) >= $fewest_together
)

select * exclude (word_no, core_no), 'expanded' as kind
from distances
semi join widespread using (word_no, core_no)
qualify row_number() over (partition by domain, feature, phrase order by distance, nearest_core) = 1;

drop table sampled_phrases;
drop table sampled_sentences;
