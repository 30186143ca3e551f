-- Probabilities are whole percents. As decimals they take a byte each, where a float takes four.
alter table internal.aspect_terms alter confidence type decimal(3, 2);
alter table internal.aspect_terms alter side type decimal(3, 2);
alter table internal.aspect_terms alter feature_confidence type decimal(3, 2);
alter table internal.aspect_terms alter next_confidence type decimal(3, 2);
alter table internal.name_spans alter side type decimal(3, 2);
