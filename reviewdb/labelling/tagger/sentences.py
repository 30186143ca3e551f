"""Labels for a batch of sentences."""

from typing import NamedTuple

import numpy as np
import polars as pl

from reviewdb.labelling.tagger import decisions
from reviewdb.labelling.tagger.terms import aspect_terms
from reviewdb.labelling.tagger.words import Words
from reviewdb.labelling.text.words import as_lists


class Tagged(NamedTuple):
    """A frame for each of the internal tables of these names."""

    sentences: pl.DataFrame
    aspect_terms: pl.DataFrame
    name_spans: pl.DataFrame


def tag(sentences: pl.DataFrame, vocabulary: pl.Series) -> Tagged:
    """Label a frame of `review_key`, `sentence_no`, `text`, `heading`, `word_ids` and `starts`, in review order."""
    words = Words(sentences, vocabulary)
    labelled = sentences.with_columns(
        language=words.languages,
        polarity=words.verdicts,
        confidence=words.verdict_chances,
        is_comparative=words.is_comparative,
        is_wish=words.is_wish,
        is_disclosure=words.is_disclosure,
        polarities=as_lists(pl.Series(words.votes), words.offsets),
        heads=as_lists(pl.Series(words.reading.heads), words.offsets),
    )
    return Tagged(labelled, aspect_terms(words), _name_spans(words))


def _name_spans(words: Words) -> pl.DataFrame:
    is_name, sides = decisions.is_set(words.odds, "name"), decisions.sides(words.odds)
    names, comparands = words.runs(is_name), words.runs(np.sign(sides))
    is_unnamed = ~is_name[comparands.best(is_name)] & words.is_comparative[words.owners[comparands.starts]]
    spans = names.joined(comparands.where(is_unnamed))
    spans = spans.where(spans.starts.argsort())
    found = words.frame(spans)
    texts = words.sentences["text"].gather(words.owners[spans.starts])
    return found.with_columns(
        name=pl.lit(texts).str.slice("span_start", pl.col("span_end") - pl.col("span_start")),
        is_name=is_name[spans.starts],
        is_other=decisions.is_set(words.odds[spans.best(words.odds["other"])], "other"),
        side=(sides[spans.best(sides)] / 100).astype(np.float32),
    )
