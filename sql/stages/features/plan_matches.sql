-- Forgets the matches that no longer hold, and lists the texts to be matched.
create or replace temp table wanted_texts as
select distinct domain, counted_reviews.text_no, domains.digest
from internal.counted_reviews
semi join internal.labelled_texts using (text_no)
join products using (product_id)
join category_domains using (category)
join internal.domains using (domain);

delete from internal.matched_texts
where not exists (
    from wanted_texts
    where wanted_texts.domain = matched_texts.domain
        and wanted_texts.text_no = matched_texts.text_no
        and wanted_texts.digest = matched_texts.digest
);

delete from internal.feature_mentions
where not exists (
    from internal.matched_texts
    where matched_texts.domain = feature_mentions.domain and matched_texts.text_no = feature_mentions.text_no
);

delete from internal.unnamed_rivals
where not exists (
    from internal.matched_texts
    where matched_texts.domain = unnamed_rivals.domain and matched_texts.text_no = unnamed_rivals.text_no
);

create or replace temp table unmatched_texts as
from wanted_texts
anti join internal.matched_texts using (domain, text_no)
order by text_no;

drop table wanted_texts;
