select list, built_in_digest
from internal.word_list_sources;
