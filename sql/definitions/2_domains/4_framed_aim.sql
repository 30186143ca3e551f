-- A rough chance, in percent, that an opinion is about the word between these: "the lens is", "a great lens".
create or replace macro internal.framed_aim(second_previous_word, previous_word, next_word) as
    case
        when next_word in ('is', 'are', 'was', 'were') and 'the' in (previous_word, second_previous_word) then 100
        when previous_word in ('great', 'good', 'excellent', 'nice', 'amazing', 'poor', 'bad', 'terrible', 'awful') then 60
        when previous_word = 'the' then 25
        when second_previous_word = 'the' and next_word in ('.', ',', 'and', 'on', 'of') then 25
        else 0
    end;
