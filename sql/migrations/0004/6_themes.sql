-- Themes are found again, from other patterns. The old ones keep their ids, so that none is given out twice.
alter table internal.found_themes drop column is_vague;
alter table internal.found_themes drop column label;
alter table internal.found_themes drop column label_text_no;
-- The id of an earlier theme that it is like, or else its own.
alter table internal.found_themes add column family_id integer;

-- A theme with no label is not shown.
create table internal.theme_labels (
    theme_id integer not null,
    label varchar not null,
    -- The chance that it says both what is wrong and with what.
    specificity float not null,
    -- A text that holds the label's words.
    text_no integer not null
);

-- A theme's wordings: two stems that stand near each other, or one stem, given twice. ¬ marks a negated stem.
drop table internal.theme_patterns;
create table internal.theme_patterns (
    pattern_no integer not null,
    theme_id integer not null,
    one varchar not null,
    other varchar not null,
    -- The chance that a use of it says its theme.
    belongs float not null,
    -- The product in whose reviews it most stands out, and whether it tells of a fault peculiar to that one.
    product_id varchar not null,
    is_fault boolean not null,
    -- Whether it is mostly used in wishes.
    is_wished boolean not null,
    -- The share of its uses that are on its theme's side.
    share float not null
);

alter table internal.theme_matches drop column is_low;
alter table internal.theme_matches drop column first_word;
alter table internal.theme_matches drop column last_word;

alter table themes add column specificity double;
comment on column themes.specificity is
    'The chance that its label says both what is wrong and with what. It is 1 for a name from the domain file.';
comment on column themes.is_vague is 'Whether its specificity is under 0.4, as with "poor battery" or "very slow".';

alter table theme_mentions add column review_date date;
alter table theme_mentions add column is_first boolean;
comment on column theme_mentions.review_date is 'The review''s date.';
comment on column theme_mentions.is_first is
    'Whether it is its review''s first sentence on the theme. Count these to count reviews.';

-- The old themes are shown until the next refresh.
update themes set specificity = if(is_vague, 0.2, 0.8);

update theme_mentions
set review_date = dated.date, is_first = theme_mentions.sentence_no = dated.sentence_no
from (
    select theme_id, review_id, date, min(sentence_no) as sentence_no
    from theme_mentions
    join internal.counted_reviews using (review_id)
    group by all
) as dated
where dated.theme_id = theme_mentions.theme_id and dated.review_id = theme_mentions.review_id;
