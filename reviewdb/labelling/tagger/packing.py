"""A word's four labels as the bytes of one integer, which is how the warehouse stores them."""

import numpy as np
import polars as pl

from reviewdb.labelling.text.words import as_lists, end_to_end

# From the lowest byte up, each with what is added to keep it above zero. sql/definitions/1_text/word_labels.sql agrees.
_BYTES = {"polarities": 128, "sides": 128, "heads": 128, "targets": 0}


def packed(sentences: pl.DataFrame) -> pl.DataFrame:
    """Replace the four lists that `tag` adds with one, `labels`."""
    parts = [end_to_end(sentences[name]) for name in _BYTES]
    labels = np.empty((len(parts[0][0]), len(_BYTES)), np.uint8)
    for byte, ((values, _), added) in enumerate(zip(parts, _BYTES.values(), strict=True)):
        labels[:, byte] = values.to_numpy().astype(np.uint8) + np.uint8(added)
    return sentences.drop(*_BYTES).with_columns(labels=as_lists(pl.Series(labels.view("<i4").ravel()), parts[0][1]))
