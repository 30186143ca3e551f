-- A span votes as its most confident word does, the first of equals: a signed confidence from -1 to 1, or 0 for no vote.
-- It is null where the rules did the labelling: use the sentence's polarity * confidence.
create or replace macro internal.span_vote(polarities, first_word, last_word) as
    case
        when first_word = last_word then polarities[first_word]
        else list_reduce(
            polarities[first_word:last_word],
            lambda best, each: case when abs(each) > abs(best) then each else best end
        )
    end / 100;

-- Of a probability that the model gives. Its extremes are rounded, so they count as 2% and 99%.
create or replace macro internal.log_odds(chance) as
    -ln(1 / least(greatest(chance, 0.02), 0.99) - 1);
