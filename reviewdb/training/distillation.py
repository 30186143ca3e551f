"""Corpus sentences labelled by other models. The teacher is slow, so it reads those that have most to teach."""

import random
from collections.abc import Callable

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.layout import COMPARATIVE, POLARITY, SIDE, TARGET, VERDICT
from reviewdb.labelling.tagger.network import Network, Reading
from reviewdb.labelling.tagger.sentences import headed_words
from reviewdb.labelling.text.words import as_lists
from reviewdb.training.examples import Example

# Roughly, the odds that a review of so many stars gives to a complaint, no vote and praise. They settle close calls.
STAR_ODDS = {1: (2.0, 1, 0.4), 2: (1.8, 1, 0.5), 3: (1.3, 1, 0.75), 4: (0.9, 1, 1.0), 5: (0.65, 1, 1.15)}
# How much each corpus is favoured. Cars have no public labels, and the other labels say little about cameras.
APPETITES = {"cameras": 1.5, "cars": 3.0, "hotels": 0.8, "laptops": 1.2, "tablets": 0.6}
# Words that come before any feature's name in frequency, and whose own labels nobody reads.
FILLER = 45


def choose(pool: pl.DataFrame, draft: Network, seed: int) -> pl.DataFrame:
    """Shuffle sentences, favouring comparisons and those where a draft student is unsure or at odds with the stars."""
    reading = draft.read(pool["words"])
    lengths = pool["words"].list.len().to_numpy().astype(np.int64)
    starts = lengths.cumsum() - lengths
    complaint, _, praise = reading.words[POLARITY]
    against, _, in_favour = reading.sentences[VERDICT]
    stars = pool["rating"].fill_null(3).to_numpy()
    named = reading.words[TARGET][1] / np.float32(100)
    worth = (
        0.08
        + np.maximum.reduceat(np.minimum(complaint, praise) * np.sqrt(named), starts) / 20
        + np.minimum(against, in_favour)
        + 0.4 * (against * (stars >= 5) + in_favour * (stars <= 2))
        + np.maximum.reduceat(100 - reading.words[SIDE][1], starts) / 100
    )
    weights = worth**1.5 * pool["corpus"].replace_strict(APPETITES).to_numpy() / np.sqrt(lengths + 5)
    drawn = np.random.default_rng(seed).exponential(size=len(pool)) / weights
    return pool[drawn.argsort()]


def label(sentences: pl.DataFrame, read: Callable[[pl.Series], Reading]) -> pl.DataFrame:
    words, places, offsets = headed_words(sentences)
    sentences = sentences.with_columns(words=as_lists(words.rechunk().gather(places), offsets))
    reading = read(sentences["words"])
    lengths = sentences["words"].list.len().to_numpy()
    word_chances = [block.tobytes() for block in np.split(reading.words.T, lengths.cumsum()[:-1])]
    return sentences.select(
        "words", "rating", word_chances=pl.Series(word_chances), sentence_chances=pl.Series(reading.sentences.T)
    )


def examples(opinions: list[pl.DataFrame], common_words: list[str]) -> list[Example]:
    """Examples from the mean of several readers' labels for the same sentences."""
    filler = set(common_words[:FILLER])
    found = []
    for readings in zip(*(labelled.iter_rows() for labelled in opinions), strict=True):
        (words, *_), (stars, *_), word_chances, sentence_chances = zip(*readings, strict=True)
        percents = np.frombuffer(b"".join(word_chances), np.int8).reshape(len(readings), len(words), -1)
        labels, whole = percents.mean(0, np.float32) / 100, np.array(sentence_chances, np.float32).mean(0)
        odds = np.array(STAR_ODDS.get(round(stars or 0), (1, 1, 1)), np.float32)
        weights = np.where([word in filler for word in words], 0.015, 0.07) + 0.6 * labels[:, TARGET][:, 1]
        labels[:, POLARITY] = _normalised(labels[:, POLARITY] * odds) * weights[:, None]
        labels[:, SIDE] *= 0.03 + 0.6 * (1 - labels[:, SIDE][:, 1:2])
        labels[:, TARGET] *= 0.05
        whole[VERDICT] = 0.7 * _normalised(whole[VERDICT] * odds)
        whole[COMPARATIVE] *= 0.3
        found.append(Example(words, labels, whole, "teacher"))
    return found


def _normalised(odds: np.ndarray) -> np.ndarray:
    return odds / odds.sum(-1, keepdims=True)


def roughened(example: Example, rng: random.Random) -> Example:
    """Now and then, the sentence as a hasty writer would type it: with no commas or full stop."""
    if example.heads or rng.random() > 0.08:
        return example
    kept = [i for i, word in enumerate(example.words) if word not in (",", ".")] or [0]
    return Example([example.words[i] for i in kept], example.word_labels[kept], example.sentence_labels, example.source)
