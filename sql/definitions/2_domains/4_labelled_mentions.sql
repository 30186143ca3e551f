-- The mentions in the texts of a relation that has domain and text_no, with all their labels. A mention stores only
-- what differs from the model's term at the same words.
create or replace macro internal.labelled_mentions(text_relation) as table
select
    mentions.* replace (
        coalesce(mentions.span_start, terms.span_start) as span_start,
        coalesce(mentions.span_end, terms.span_end) as span_end,
        coalesce(mentions.confidence, terms.confidence) as confidence,
        coalesce(mentions.is_other, terms.is_other, false) as is_other,
        coalesce(mentions.side, terms.side, 0) as side,
        coalesce(mentions.phrase_start, terms.phrase_start) as phrase_start,
        coalesce(mentions.phrase_end, terms.phrase_end) as phrase_end
    )
from (from internal.feature_mentions semi join query_table(text_relation) using (domain, text_no)) as mentions
left join (from internal.aspect_terms semi join query_table(text_relation) using (text_no)) as terms
    using (text_no, sentence_no, first_word, last_word);
