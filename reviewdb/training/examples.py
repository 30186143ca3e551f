"""A training sentence with its labels, and how sentences are batched."""

import random
import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.layout import SENTENCE_WIDTH, WORD_WIDTH
from reviewdb.labelling.text.words import with_words


@dataclass(slots=True)
class Example:
    """Labels are a weight times a distribution over each group of columns in `layout`; all zero means unlabelled."""

    words: list[str]
    word_labels: np.ndarray
    sentence_labels: np.ndarray
    source: str
    heads: list[int] | None = None

    @classmethod
    def unlabelled(cls, words: list[str], source: str) -> "Example":
        return cls(words, np.zeros((len(words), WORD_WIDTH), np.float32), np.zeros(SENTENCE_WIDTH, np.float32), source)

    @property
    def held_out(self) -> bool:
        """One sentence in 20 is kept for calibration, the same in every source that has it."""
        return zlib.crc32(fingerprint(" ".join(self.words)).encode()) % 20 == 0


def fingerprint(text: str) -> str:
    """The same for copies of a sentence that differ in case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", text.lower())


def words_of(texts: Iterable[str]) -> list[list[str]]:
    return with_words(pl.DataFrame({"text": list(texts)}, {"text": pl.String}))["words"].to_list()


def covered(words: Sequence[str], starts: Sequence[int], start: int, end: int) -> list[int]:
    """The positions of the words that a character span touches."""
    return [i for i, (word, at) in enumerate(zip(words, starts, strict=True)) if at < end and at + len(word) > start]


def batches(lengths: Sequence[int], size: int, rng: random.Random, *, padding: bool) -> list[list[int]]:
    """Shuffled batches of about `size` tokens, each of sentences of one length or, with padding, nearly so."""
    order = sorted(range(len(lengths)), key=lambda i: (lengths[i], rng.random()))
    groups: list[list[int]] = [[]]
    for i in order:
        last = groups[-1]
        if last and (lengths[i] * (len(last) + 1) > size or not (padding or lengths[i] == lengths[last[0]])):
            groups.append([])
        groups[-1].append(i)
    rng.shuffle(groups)
    return groups
