select word_id, word
from internal.vocabulary;
