"""The student's input, with noise: typing slips, lost capitals, unknown words and word-for-word translation."""

import random
from collections.abc import Iterable
from itertools import chain

import numpy as np
import polars as pl
from rapidfuzz import fuzz, process

from reviewdb.labelling.tagger.layout import LANGUAGES
from reviewdb.labelling.tagger.lexicon import UNKNOWN, Lexicon

# Shares of words, and of sentences.
SLIPS, MASKS = 0.02, 0.025
LOWER_CASE = 0.15
# Italian and Dutch have the fewest reviews of their own.
TRANSLATED = {"en": 0.02, "es": 0.015, "fr": 0.01, "de": 0.025, "pt": 0.015, "it": 0.06, "nl": 0.035}
DICTIONARY_WORDS, CANDIDATES, SAME_MEANING = 9000, 4, 0.62


def dictionaries(lexicon: Lexicon, tables: list[pl.DataFrame]) -> np.ndarray:
    """For each language and entry, the nearest word of that language, or the entry itself if none is near."""
    vectors = lexicon.vectors / np.linalg.norm(lexicon.vectors, axis=1, keepdims=True).clip(1).astype(np.float32)
    entries = np.array(lexicon.entries, object)
    shares = np.zeros((len(LANGUAGES), len(entries)))
    for row, table in zip(shares, tables, strict=False):
        table = table.filter(pl.col("word").is_in(lexicon.entries), pl.col("word").str.contains(r"^[\p{L}']+$"))
        row[lexicon.rows(table["word"].head(DICTIONARY_WORDS))[:, 0]] = table["share"].head(DICTIONARY_WORDS)
    # A loan word is no translation, and a word that languages share, such as "war", has no single one.
    is_native = shares > 0.05 * shares.max(0)
    common = [np.argsort(-row)[: np.count_nonzero(row)] for row in shares * is_native]
    sources = np.flatnonzero(is_native.sum(0) == 1)
    found = np.tile(np.arange(len(entries), dtype=np.int32), (len(LANGUAGES), 1))
    for dictionary, targets in zip(found, common, strict=True):
        # Commoner words are likelier translations, and so are words that look alike.
        commonness = -0.025 * np.log(np.arange(len(targets), dtype=np.float32) + 30)
        for block in np.array_split(np.setdiff1d(sources, targets), 20):
            scores = vectors[block] @ vectors[targets].T + commonness
            best = np.argpartition(scores, -CANDIDATES)[:, -CANDIDATES:]
            likeness = process.cpdist(
                entries[block.repeat(CANDIDATES)], entries[targets[best.ravel()]], scorer=fuzz.ratio
            )
            choice = (np.take_along_axis(scores, best, 1) + likeness.reshape(best.shape) / 1000).argmax(1)
            nearest = targets[best[np.arange(len(block)), choice]]
            dictionary[block] = np.where((vectors[block] * vectors[nearest]).sum(1) > SAME_MEANING, nearest, block)
    return found


class Augmenter:
    """Numbers the words. An entry's number is its row in the lexicon, and other words follow."""

    def __init__(self, lexicon: Lexicon, dictionaries: np.ndarray) -> None:
        self._lexicon, self._dictionaries = lexicon, dictionaries

    def start_pass(self, words: Iterable[str], rng: random.Random) -> None:
        cased = sorted(words)
        folded = sorted({word.lower() for word in cased})
        slips = [_slip(word, rng) for word in folded]
        listed = list(dict.fromkeys(["", *self._lexicon.entries[1:], *folded, *slips]))
        numbers = {word: number for number, word in enumerate(listed)}
        self.entries = self._lexicon.rows(pl.Series(listed))
        self._codes = {word: 2 * numbers[word.lower()] + (word != word.lower()) for word in ["", *cased]}
        self._slips = np.arange(len(listed))
        self._slips[[numbers[word] for word in folded]] = [numbers[slip] for slip in slips]
        self._translations = np.tile(np.arange(len(listed)), (len(LANGUAGES) + 1, 1))
        self._translations[:-1, : len(self._lexicon.entries)] = self._dictionaries
        self._rng = np.random.default_rng(rng.getrandbits(32))

    def encode(self, rows: list[list[str]], *, noisy: bool) -> tuple[np.ndarray, np.ndarray]:
        """From lists of words of one length, padded with "", to their numbers and whether each has a capital."""
        codes = np.fromiter(map(self._codes.__getitem__, chain.from_iterable(rows)), np.int64).reshape(len(rows), -1)
        ids, capitals = np.divmod(codes, 2)
        if not noisy:
            return ids, capitals
        shares = [TRANSLATED[language] for language in LANGUAGES]
        languages = self._rng.choice(len(shares) + 1, (len(rows), 1), p=[*shares, 1 - sum(shares)])
        ids, luck = self._translations[languages, ids], self._rng.random(ids.shape)
        ids = np.where((luck < MASKS) & (ids > 0), UNKNOWN, np.where(luck > 1 - SLIPS, self._slips[ids], ids))
        return ids, capitals * (self._rng.random((len(rows), 1)) > LOWER_CASE)


def _slip(word: str, rng: random.Random) -> str:
    """With a letter left out, mistyped, or swapped with the next."""
    if len(word) < 5 or not word.isalpha():
        return word
    i = rng.randrange(1, len(word) - 1)
    middle = rng.choice([word[i + 1], rng.choice("aeiounrst") + word[i + 1], word[i + 1] + word[i]])
    return word[:i] + middle + word[i + 2 :]
