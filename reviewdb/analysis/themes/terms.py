"""Terms: the stems that themes are made of."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import Stemmer

from reviewdb.labelling import tagger

# What a word is if it is no term.
FUNCTION, BREAK, VAGUE, NAME, NEGATION, DEGREE, GOOD, BAD, _UNSEEN = range(-1, -10, -1)
# Good and bad words, in every language, become one term.
SENTIMENT = 0
# A stem has an even number, and its negation the next.
NEGATED = 1
# These marks stand inside words and prices. Any other ends a clause.
_JOINING_MARKS = "'-\"“”$€£%*"
_IS_SPELT = re.compile(r"[^\W\d_]{2,30}").fullmatch


class WordClasses(NamedTuple):
    by_word: dict[str, int]
    by_stem: dict[str, int]
    general_words: set[str]
    # The stems of the classes general, less and more.
    stems: dict[str, set[str]]


@cache
def _listed() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("word_classes.toml").read_text(encoding="utf-8"))


@cache
def _word_classes(language: str) -> WordClasses:
    listed, stem = {name: words.split() for name, words in _listed()[language].items()}, _stemmer(language).stemWords
    by_word = dict.fromkeys([*listed["function"], *_JOINING_MARKS], FUNCTION) | dict.fromkeys(listed["degrees"], DEGREE)
    by_word |= dict.fromkeys(listed["conjunctions"], BREAK) | dict.fromkeys(listed["negations"], NEGATION)
    by_stem = dict.fromkeys(stem(listed["vague"]), VAGUE)
    by_stem |= dict.fromkeys(stem(listed["good"]), GOOD) | dict.fromkeys(stem(listed["bad"]), BAD)
    stems = {name: set(stem(listed[name])) for name in ("general", "less", "more")}
    return WordClasses(by_word, by_stem, set(listed["general"]), stems)


def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language, 0)


class Terms:
    """Numbers the stems of a warehouse's words, as they are met."""

    def __init__(self, vocabulary: pl.DataFrame) -> None:
        size = int(vocabulary["word_id"].to_numpy().max(initial=0)) + 1
        self.vocabulary = vocabulary
        self.words = pl.repeat("", size, eager=True).scatter(vocabulary["word_id"], vocabulary["word"])
        self.languages = list(_listed())
        self._numbers = {"!": SENTIMENT}
        self._term_of = np.full(len(self.languages) * size, _UNSEEN, np.int32)

    def __len__(self) -> int:
        return 2 * len(self._numbers)

    def of(self, word_ids: np.ndarray, languages: np.ndarray) -> np.ndarray:
        """Each word's term, or what it is instead. `languages` are positions in `self.languages`."""
        cells = languages.astype(np.int32) * len(self.words) + word_ids
        found = self._term_of.take(cells)
        if found.min(initial=0) > _UNSEEN:
            return found
        unseen = np.zeros(len(self._term_of), bool)
        unseen[cells[found == _UNSEEN]] = True
        for number, row in enumerate(unseen.reshape(len(self.languages), -1)):
            if len(new := np.flatnonzero(row)):
                classified = self._classify(self.words.gather(new).to_list(), self.languages[number])
                self._term_of[number * len(self.words) + new] = classified
        return self._term_of.take(cells)

    def spelt(self, words: pl.DataFrame, languages: Iterable[str]) -> pl.DataFrame:
        """The rows of a frame with `word_id`, once for each `term` that the word is in any of the languages."""
        word_ids = words["word_id"].to_numpy()
        return pl.concat(
            words.with_columns(term=self.of(word_ids, np.full(len(words), self.languages.index(language))))
            for language in languages
        ).filter(pl.col("term") > SENTIMENT)

    def stems(self, terms: pl.Series) -> pl.Series:
        """As they are stored, with ¬ before a negated one."""
        stems = list(self._numbers)
        return pl.Series(terms.name, ["¬" * (term & NEGATED) + stems[term // 2] for term in terms], pl.String)

    def numbered(self, stems: pl.Series) -> np.ndarray:
        """The terms of stored stems, below zero for those not met."""
        return np.array([self._numbers.get(stem.lstrip("¬"), -2) + stem.startswith("¬") for stem in stems], np.int64)

    def are(self, name: str, language: str) -> np.ndarray:
        """For each term, whether its stem is of a language's class general, less or more."""
        stems = _word_classes(language).stems[name]
        return np.isin(np.arange(len(self)) & ~NEGATED, [self._numbers.get(stem, -1) for stem in stems])

    def vectors(self, word_ids: np.ndarray) -> np.ndarray:
        return tagger.word_vectors(self.words.gather(word_ids))

    def _classify(self, words: list[str], language: str) -> list[int]:
        classes, terms = _word_classes(language), []
        for word, stem in zip(words, _stemmer(language).stemWords(words), strict=True):
            if word in classes.by_word:
                terms.append(classes.by_word[word])
            elif not _IS_SPELT(word):
                terms.append(FUNCTION if word[-1:].isalnum() else BREAK)
            elif stem in classes.by_stem and word not in classes.general_words:
                terms.append(classes.by_stem[stem])
            else:
                terms.append(self._numbers.setdefault(stem, 2 * len(self._numbers)))
        return terms
