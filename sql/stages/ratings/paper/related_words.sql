with tied as (
    select feature, text_no, sentence_no, unnest(internal.tied_words(words, labels, first_word, last_word)) as word
    from internal.sentences
    join (from internal.feature_anchors where domain = $domain and list_contains($features, feature)) using (text_no, sentence_no)
)

select distinct * from tied where internal.is_meaningful(word);
