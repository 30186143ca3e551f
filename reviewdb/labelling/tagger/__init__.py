"""The learned tagger: one small network that labels every word of a sentence. See docs/model.md."""

from reviewdb.labelling.tagger.network import model_version
from reviewdb.labelling.tagger.packing import packed
from reviewdb.labelling.tagger.sentences import tag
from reviewdb.labelling.tagger.spans import label_spans
from reviewdb.labelling.tagger.vectors import word_vectors

__all__ = ["label_spans", "model_version", "packed", "tag", "word_vectors"]
