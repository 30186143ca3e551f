select category, word_id
from triggers
join internal.vocabulary using (word);
