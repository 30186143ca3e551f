"""Static word vectors, in one space for all of the model's languages."""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.lexicon import Lexicon


@cache
def _lexicon() -> Lexicon:
    return Lexicon.load(Path(__file__).with_name("model") / "lexicon.npz")


def word_vectors(words: pl.Series) -> np.ndarray:
    """A float32 row for each folded word. Common words have short vectors, so a phrase is the sum of its words."""
    return _lexicon().embed(_lexicon().rows(words.cast(pl.String).fill_null("")))
