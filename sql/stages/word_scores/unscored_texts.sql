-- The weights are for English. They stand in for missing stars, and serve the features that have trained weights.
select distinct text_no
from internal.domain_reviews
join internal.labelled_texts using (text_no)
anti join internal.word_scores using (text_no)
where labelled_texts.language = 'en' and (rating is null or list_contains($trained_domains, domain));
