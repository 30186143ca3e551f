alter table internal.counted_reviews add column is_copy boolean default false;
