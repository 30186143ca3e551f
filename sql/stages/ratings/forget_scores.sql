delete from internal.text_scores
where $everything or not exists (
    from internal.matched_texts
    where matched_texts.domain = text_scores.domain and matched_texts.text_no = text_scores.text_no
);
