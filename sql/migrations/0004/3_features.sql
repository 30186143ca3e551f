alter table internal.feature_mentions alter confidence type decimal(3, 2);
alter table internal.feature_mentions alter side type decimal(3, 2);
alter table internal.feature_mentions alter score type decimal(3, 2);

-- Null where the mention is one of the model's terms, whose own value holds. internal.labelled_mentions joins the two.
alter table internal.feature_mentions alter span_start drop not null;
alter table internal.feature_mentions alter span_end drop not null;
alter table internal.feature_mentions alter confidence drop not null;
