delete from internal.sentences;
delete from internal.labelled_texts;
delete from internal.feature_mentions;
delete from internal.matched_texts;
delete from internal.product_mentions;
delete from internal.linked_texts;
