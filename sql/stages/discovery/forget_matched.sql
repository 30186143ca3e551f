-- Leave only opinions that the category's domain has no word for.
update sampled_words
set aim = 0
from internal.feature_mentions
join category_domains using (domain)
where category_domains.category = sampled_words.category
    and feature_mentions.text_no = sampled_words.text_no
    and feature_mentions.sentence_no = sampled_words.sentence_no
    and sampled_words.word_no between feature_mentions.first_word and feature_mentions.last_word;
