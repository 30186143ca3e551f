"""A training sentence with its labels, and how sentences are batched."""

import random
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.layout import POLARITY, SENTENCE_WIDTH, WORD_WIDTH
from reviewdb.labelling.text.words import with_words

CLAUSE_BREAKS = {",", ".", ";", "!", "?", "(", ")", "but", "and", "though", "although", "however", "while", "except"}
CLAUSE_BREAKS |= {"pero", "y", "mais", "et", "aber", "und", "mas", "e", "maar"}
FEATURE_CHOICES = 10
# For each word. `labels` holds a weight times a distribution for each group of columns in `layout`, and all zero means
# unlabelled. `features` lists classes, and `chances` is their distribution or, for a partial label, 1 for each class
# that may be the right one. `head` is the position of the word's grammatical head.
WORD_RECORD = np.dtype(
    [
        ("labels", np.float16, WORD_WIDTH),
        ("features", np.int16, FEATURE_CHOICES),
        ("chances", np.float16, FEATURE_CHOICES),
        ("feature_weight", np.float16),
        ("head", np.int16),
    ]
)


@dataclass(slots=True)
class Example:
    words: list[str]  # Folded, but with their initial capitals.
    records: np.ndarray
    sentence_labels: np.ndarray
    source: str
    heading: int = 0

    @classmethod
    def unlabelled(cls, words: list[str], source: str, heading: int = 0) -> "Example":
        return cls(words, np.zeros(len(words), WORD_RECORD), np.zeros(SENTENCE_WIDTH, np.float32), source, heading)

    @property
    def held_out(self) -> bool:
        """One sentence in 25 is kept for choosing thresholds, the same in every source that has it."""
        return zlib.crc32(fingerprint("".join(self.words)).encode()) % 25 == 0

    @property
    def is_context(self) -> bool:
        """It has no labels, and is there for the sake of the next sentence."""
        return self.source == "context"

    def runs(self, group: slice, longest: int) -> Iterator[tuple[tuple[str, ...], int]]:
        """Each short run of words that has a yes-or-no label, in lower case and with its polarity."""
        labels = self.records["labels"]
        is_marked = (labels[:, group.stop - 1] > 0).tolist()
        for marked, run in groupby(range(len(labels)), is_marked.__getitem__):
            if marked and len(span := list(run)) <= longest:
                yield tuple(self.words[i].lower() for i in span), int(np.argmax(labels[span[0], POLARITY])) - 1

    def label(self, positions: Sequence[int] | slice, group: slice, value: int, weight: float) -> None:
        """Give words a class of one group: -1, 0 or 1 where it has three, and else 0 or 1."""
        self.records["labels"][positions, group] = _one_hot(group, value) * weight

    def label_spans(self, spans: Iterable[Sequence[int]], group: slice, weight: float) -> None:
        """Say yes of the spans' words, and no of the words beside them, so that spans end where they should."""
        inside = {i for span in spans for i in span}
        beside = {j for i in inside for j in (i - 1, i + 1) if 0 <= j < len(self.words)} - inside
        self.label(sorted(beside), group, 0, 0.7 * weight)
        self.label(sorted(inside), group, 1, weight)

    def label_sentence(self, group: slice, value: int, weight: float) -> None:
        self.sentence_labels[group] = _one_hot(group, value) * weight

    def label_features(self, positions: Sequence[int] | slice, choices: Sequence[int], weight: float) -> None:
        choices = choices[:FEATURE_CHOICES]
        self.records["features"][positions, : len(choices)] = choices
        self.records["chances"][positions] = np.arange(FEATURE_CHOICES) < len(choices)
        self.records["feature_weight"][positions] = weight if choices else 0

    def with_words(self, words: list[str]) -> "Example":
        return replace(self, words=words)


# Consecutive sentences of one review.
Passage = list[Example]


def _one_hot(group: slice, value: int) -> np.ndarray:
    size = group.stop - group.start
    return np.arange(size) == value + size - 2


def fingerprint(text: str) -> str:
    """The same for copies of a sentence that differ in case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", text.lower())


def tokenised(texts: Iterable[str]) -> list[tuple[list[str], list[int]]]:
    """Each text's words, with their initial capitals, and their character offsets."""
    frame = with_words(pl.DataFrame({"text": list(texts)}, {"text": pl.String}))
    return [
        ([word.capitalize() if text[at].isupper() else word for word, at in zip(words, starts, strict=True)], starts)
        for text, words, starts in frame.select("text", "words", "starts").iter_rows()
    ]


def covered(words: Sequence[str], starts: Sequence[int], start: int, end: int) -> list[int]:
    """The positions of the words that a character span touches."""
    return [i for i, (word, at) in enumerate(zip(words, starts, strict=True)) if at < end and at + len(word) > start]


def clauses(words: Sequence[str]) -> np.ndarray:
    """Each word's clause number, roughly: enough to spread a label over the words around it."""
    return np.cumsum([word.lower() in CLAUSE_BREAKS for word in words])


def mixed(passages: list[Passage], times: dict[str, float], joined: float, rng: random.Random) -> list[Passage]:
    """Each passage as many times, on average, as its source is given. A share of lone sentences are joined."""
    chosen: list[Passage] = []
    for before, passage in zip([[], *passages], passages, strict=False):
        share = times.get(passage[-1].source, 0)
        for _ in range(int(share + rng.random()) if share else 0):
            if len(passage) == 1 and chosen and chosen[-1] is before and len(before) == 1 and rng.random() < joined:
                chosen[-1] = before + passage
            else:
                chosen.append(passage)
    return chosen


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
