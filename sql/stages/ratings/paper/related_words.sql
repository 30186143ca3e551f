with rated_anchors as (
    from internal.feature_anchors where domain = $domain and list_contains($features, feature)
)

select distinct feature, text_no, sentence_no, word from internal.tied_words('rated_anchors');
