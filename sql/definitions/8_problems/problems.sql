create or replace macro internal.themes_of(product, side) as table
with listed as materialized (
    from product_themes
    where product_themes.product_id = internal.product_named(product) and product_themes.polarity = side
),

most_typical as (
    select theme_mentions.*
    from theme_mentions
    semi join listed using (product_id, theme_id)
    qualify row_number() over (
        partition by theme_mentions.theme_id
        order by theme_mentions.typicality desc, theme_mentions.review_id, theme_mentions.sentence_no
    ) = 1
)

select
    listed.priority,
    listed.theme_id,
    themes.label,
    themes.feature,
    listed.reviews,
    listed.share,
    listed.share_elsewhere,
    listed.stars,
    themes.is_wish,
    quotes.quote
from listed
join themes using (theme_id)
join internal.quoted('most_typical') as quotes using (theme_id);

create or replace macro problems(product) as table
select * rename (stars as stars_lost)
from internal.themes_of(product, -1)
order by priority;
comment on macro table problems is 'A product''s complaints, with the first to fix as priority 1, within the date window. They are ordered by (reviews - 2) * log2(1 + lift) * (2 + gap), where lift is the share against the share at rivals, and gap is how many stars lower the reviews that mention it are. That is discounted for a theme that is vague, or that is like a higher one or has its feature or its reviews. stars_lost is share * gap. Returns priority, theme_id, label, feature, reviews, share, share_elsewhere, stars_lost, is_wish, quote.';

create or replace macro praise(product) as table
select * exclude (is_wish) rename (stars as stars_gained)
from internal.themes_of(product, 1)
order by priority;
comment on macro table praise is 'What a product''s reviewers love, ordered as problems orders complaints. Returns priority, theme_id, label, feature, reviews, share, share_elsewhere, stars_gained, quote.';
