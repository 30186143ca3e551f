"""The learned tagger: one small network that labels every word of a sentence. See docs/model.md."""

from reviewdb.tagger.network import model_version
from reviewdb.tagger.packing import packed
from reviewdb.tagger.sentences import tag
from reviewdb.tagger.spans import label_spans

__all__ = ["label_spans", "model_version", "packed", "tag"]
