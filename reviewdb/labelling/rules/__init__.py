"""The labeller of Zhang et al. (2010): word lists, applied by SQL macros."""

from reviewdb.labelling.rules.labeller import label_sentences
from reviewdb.labelling.rules.word_lists import install_word_lists, load_word_lists, word_lists_digest

__all__ = ["install_word_lists", "label_sentences", "load_word_lists", "word_lists_digest"]
