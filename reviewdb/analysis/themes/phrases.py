"""What the model makes of a run of words when it reads them alone."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.words import Words
from reviewdb.labelling import tagger
from reviewdb.labelling.text.words import tokenise


def votes_alone(words: Words, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """From -1 for "battery dies", through 0 for "battery life", to 1 for "battery lasts all day"."""
    if not len(first):
        return np.zeros(0)
    _, distinct, places = np.unique(hashes(words.ids, first, last), return_index=True, return_inverse=True)
    phrases = words.spelt(first[distinct], last[distinct]).to_frame("text").with_row_index("review_key")
    read = tagger.tag(*tokenise(phrases.with_columns(sentence_no=0, heading=pl.lit(0, pl.Int8)))).sentences
    return (read["polarity"] * read["confidence"]).to_numpy()[places]


def hashes(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Of each span's values, in order, without those below zero."""
    hashed = np.zeros(len(first), np.int64)
    for step in range((last - first).max(initial=0) + 1):
        value = values[np.minimum(first + step, last)]
        hashed = np.where((value >= 0) & (first + step <= last), hashed * 1_000_003 + value + 1, hashed)
    return hashed
