"""The learned tagger: one small network that labels every word of a sentence. See docs/model.md."""

from reviewdb.labelling.tagger.network import model_version, word_vectors
from reviewdb.labelling.tagger.sentences import Tagged, tag
from reviewdb.labelling.tagger.spans import label_spans

__all__ = ["Tagged", "label_spans", "model_version", "tag", "word_vectors"]
