-- The label of a phrase is the mean of its words' signed confidences, from -1 to 1. Words that cast no vote don't dilute it.
create or replace macro internal.span_label(labels, first_word, last_word) as
    case when labels is not null then
        coalesce(list_avg(list_filter(labels[first_word:last_word], lambda label: label <> 0)), 0) / 100
    end;
