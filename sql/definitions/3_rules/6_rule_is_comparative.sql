create or replace macro rule_is_comparative(text) as
    case when text is not null then (select labelled.is_comparative from rule_labels(text) as labelled) end;

comment on macro rule_is_comparative is
    'rule_is_comparative(text): whether a sentence has a keyword, a comparative or superlative form, or a pattern from comparative_words.';
