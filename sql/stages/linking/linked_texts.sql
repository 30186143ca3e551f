select product_id, text_no, digest
from unlinked_texts;
