select
    row_no,
    internal.any_comparison(compares) as is_comparative,
    internal.polarity_by_votes(vote) as polarity
from internal.rule_matches('sentence_words')
group by row_no;
