select sha256(coalesce(string_agg(list || ':' || word, chr(10) order by list, word), '')) as digest
from internal.word_lists;
