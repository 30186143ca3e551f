alter table internal.feature_mentions alter confidence type decimal(3, 2);
alter table internal.feature_mentions alter side type decimal(3, 2);
alter table internal.feature_mentions alter score type decimal(3, 2);
