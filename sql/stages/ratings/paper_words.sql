select distinct
    text_no,
    sentence_no,
    word_id
from internal.related_words($domain, $feature, null);
