create or replace macro rule_polarity(text) as
    case when text is not null then (select labelled.polarity from rule_labels(text) as labelled) end;

comment on macro rule_polarity is
    'rule_polarity(text): 1 if a sentence has more praise than complaints by opinion_words and negation_words, -1 if fewer, else 0.';
