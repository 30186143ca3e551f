-- The matches that count by themselves: the user's words, and others where the model says nothing of their feature.
with matches as (
    select
        *,
        source = 'user' and kind in ('word', 'implied') as is_firm,
        kind in ('praise', 'complaint') as is_settled
    from word_matches
    where feature is not null and is_native and kind <> 'vetoed'
        and ((kind <> 'product' and source <> 'description') or $by_words)
),

unmarked as (
    from matches
    anti join named_terms as terms
        on matches.domain = terms.domain
        and matches.text_no = terms.text_no
        and matches.sentence_no = terms.sentence_no
        and not (matches.is_firm or matches.is_settled)
        and (
            terms.feature = matches.feature
            or terms.is_about_seller
            or (terms.first_word <= matches.last_word and terms.last_word >= matches.first_word)
        )
),

-- A word of the library that has two senses in the domain is passed over.
unambiguous as (
    select
        domain,
        text_no,
        sentence_no,
        first_word,
        last_word,
        is_firm,
        is_settled,
        min(feature) as feature,
        max(polarity) as listed_polarity
    from unmarked
    group by
        domain, text_no, sentence_no, first_word, last_word, is_firm, is_settled, if(source = 'library', '', feature)
    having min(unmarked.feature) = max(unmarked.feature)
),

with_terms as (
    select
        words.*,
        arg_max(
            { 'is_other': terms.is_other, 'side': terms.side, 'phrase_start': phrase_start, 'phrase_end': phrase_end },
            terms.term_no
        ) filter (terms.first_word <= words.last_word and terms.last_word >= words.first_word) as term
    from (from unambiguous where is_firm or is_settled) as words
    left join named_terms as terms using (domain, text_no, sentence_no)
    group by all
    -- A word under `praise` or `complaint` is passed over in a sentence that speaks of other features only.
    having is_firm or coalesce(bool_or(terms.feature = words.feature) filter (terms.feature <> 'overall'), true)
)

select * exclude (term), unnest(term) from with_terms
union all by name
from unambiguous where not (is_firm or is_settled)
