"""Terms: the stems that themes are made of."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
import Stemmer

from reviewdb.labelling import tagger

# What a word is if it is no term.
FUNCTION, BREAK, VAGUE, NAME, _UNSEEN = -1, -2, -3, -4, -5
# All negations, in every language, are one term, and so are all verdicts.
NEGATION, VERDICT = 0, 1
# These marks stand inside words and prices. Any other ends a clause.
_JOINING_MARKS = ["'", "-", '"', "“", "”", "$", "€", "£", "%", "*"]


@cache
def word_classes() -> dict[str, dict[str, list[str]]]:
    listed = tomllib.loads(Path(__file__).with_name("word_classes.toml").read_text(encoding="utf-8"))
    return {language: {name: words.split() for name, words in lists.items()} for language, lists in listed.items()}


class Terms:
    """Numbers the stems of a warehouse's words, as they are met."""

    def __init__(self, vocabulary: pl.DataFrame) -> None:
        size = int(vocabulary["word_id"].to_numpy().max(initial=0)) + 1
        self.vocabulary = vocabulary
        self.words = pl.repeat("", size, eager=True).scatter(vocabulary["word_id"], vocabulary["word"])
        self.has_digit = self.words.str.contains(r"\d").to_numpy()
        self.languages = list(word_classes())
        self.numbers = {"¬": NEGATION, "!": VERDICT}
        self.stems = list(self.numbers)
        self.is_general = np.ones(len(self.stems), bool)
        self._term_of = np.full(len(self.languages) * size, _UNSEEN, np.int32)

    def of(self, word_ids: np.ndarray, languages: np.ndarray) -> np.ndarray:
        """Each word's term, or what it is instead. `languages` are positions in `self.languages`."""
        cells = languages.astype(np.int32) * len(self.words) + word_ids
        found = self._term_of[cells]
        if found.min(initial=0) > _UNSEEN:
            return found
        unseen = np.zeros(len(self._term_of), bool)
        unseen[cells[found == _UNSEEN]] = True
        for number, row in enumerate(unseen.reshape(len(self.languages), -1)):
            if len(new := np.flatnonzero(row)):
                classified = self._classify(self.words.gather(new), self.languages[number])
                self._term_of[number * len(self.words) + new] = classified
        return self._term_of[cells]

    def spelt(self, words: pl.DataFrame, languages: Iterable[str]) -> pl.DataFrame:
        """The rows of a frame with `word_id`, once for each `term` that the word is in any of the languages."""
        word_ids = words["word_id"].to_numpy()
        return pl.concat(
            words.with_columns(term=self.of(word_ids, np.full(len(words), self.languages.index(language))))
            for language in languages
        ).filter(pl.col("term") > VERDICT)

    def numbered(self, stems: pl.Series) -> np.ndarray:
        """The terms of stored stems, with -1 for those not met."""
        return np.array([self.numbers.get(stem, -1) for stem in stems], np.int64)

    def vectors(self, word_ids: np.ndarray) -> np.ndarray:
        return tagger.word_vectors(self.words.gather(word_ids))

    def _classify(self, words: pl.Series, language: str) -> np.ndarray:
        classes, stem = word_classes()[language], Stemmer.Stemmer(language, 0).stemWords
        word, stems = pl.col("word"), pl.col("stem")
        found = pl.DataFrame({"word": words, "stem": stem(words.to_list())}).with_columns(
            kind=pl.when(word.is_in(classes["negations"]))
            .then(NEGATION)
            .when(word.is_in(classes["conjunctions"]) | ~(word.str.contains(r"\w") | word.is_in(_JOINING_MARKS)))
            .then(BREAK)
            .when(word.is_in(classes["function"]) | ~word.str.contains(r"^[\p{L}\p{M}]{2,30}$"))
            .then(FUNCTION)
            .when(stems.is_in(stem(classes["verdicts"])) & ~word.is_in(classes["general"]))
            .then(VERDICT)
            .when(stems.is_in(stem(classes["vague"])) & ~word.is_in(classes["general"]))
            .then(VAGUE)
        )
        is_term = found["kind"].is_null()
        numbers = [self.numbers.setdefault(each, len(self.numbers)) for each in found["stem"].filter(is_term)]
        self.stems = list(self.numbers)
        self.is_general = np.append(self.is_general, np.zeros(len(self.stems) - len(self.is_general), bool))
        self.is_general[[self.numbers[each] for each in stem(classes["general"]) if each in self.numbers]] = True
        terms = found["kind"].fill_null(0).to_numpy().copy()
        terms[is_term.to_numpy()] = numbers
        return terms
