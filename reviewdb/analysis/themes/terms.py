"""Terms: the stems that themes are made of."""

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
FUNCTION, BREAK, VAGUE, NAME, NEGATION, DEGREE, NUMBER, GOOD, BAD, _UNSEEN = range(-1, -11, -1)
# Good and bad words, in every language, become one term.
SENTIMENT = 0
# A stem has an even number, and its negation the next.
NEGATED = 1
# The classes of word that are terms too.
CLASSES = ("general", "generic", "less", "more")
# These marks stand inside words and prices. Any other ends a clause.
_JOINING_MARKS = "'-\"“”$€£%*"


class WordClasses(NamedTuple):
    by_word: dict[str, int]
    by_stem: dict[str, int]
    general_words: set[str]
    # The stems of each of the CLASSES.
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
    stems = {name: set(stem(listed[name])) for name in CLASSES}
    return WordClasses(by_word, by_stem, set(listed["general"]), stems)


def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language, 0)


class Terms:
    """Numbers the stems of a warehouse's words, as they are met."""

    def __init__(self, vocabulary: pl.DataFrame) -> None:
        size = int(vocabulary["word_id"].to_numpy().max(initial=0)) + 1
        self.vocabulary = vocabulary
        self.words = pl.repeat("", size, eager=True).scatter(vocabulary["word_id"], vocabulary["word"])
        self.lengths = self.words.str.len_chars().to_numpy()
        self.languages = list(_listed())
        self._numbers = {"!": SENTIMENT}
        self._term_of = np.full(len(self.languages) * size, _UNSEEN, np.int32)

    def __len__(self) -> int:
        return 2 * len(self._numbers)

    def of(self, word_ids: np.ndarray, languages: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """Each word's term, or what it is instead. Each run of `lengths` words has a position in `self.languages`."""
        cells = (languages.astype(np.intp) * len(self.words)).repeat(lengths)
        cells += word_ids
        unseen = np.zeros(len(self._term_of), bool)
        unseen[cells] = True
        unseen &= self._term_of == _UNSEEN
        for number, row in enumerate(unseen.reshape(len(self.languages), -1)):
            if len(new := np.flatnonzero(row)):
                classified = self._classify(self.words.gather(new), self.languages[number])
                self._term_of[number * len(self.words) + new] = classified
        return self._term_of.take(cells)

    def spelt(self, words: pl.DataFrame, languages: Iterable[str]) -> pl.DataFrame:
        """The rows of a frame with `word_id`, once for each `term` that the word is in any of the languages."""
        word_ids = words["word_id"].to_numpy()
        return pl.concat(
            words.with_columns(
                term=self.of(word_ids, np.array([self.languages.index(language)]), np.array([len(words)]))
            )
            for language in languages
        ).filter(pl.col("term") > SENTIMENT)

    def words_of(self, stems: pl.Series, languages: Iterable[str]) -> pl.DataFrame:
        """Each `word_id` that has one of the stems in any of the languages, with its `stem`."""
        # A stem starts as its words do, but for accents.
        is_near = _opening(self.vocabulary["word"]).is_in(_opening(stems).implode())
        spelt = self.spelt(self.vocabulary.filter(is_near), languages)
        return spelt.select("word_id", stem=self.stems(spelt["term"])).unique()

    def stems(self, terms: pl.Series) -> pl.Series:
        """As they are stored, with ¬ before a negated one."""
        stems = list(self._numbers)
        return pl.Series(terms.name, ["¬" * (term & NEGATED) + stems[term // 2] for term in terms.to_list()], pl.String)

    def numbered(self, stems: pl.Series) -> np.ndarray:
        """The terms of stored stems, below zero for those not met."""
        return np.array([self._numbers.get(stem.lstrip("¬"), -2) + stem.startswith("¬") for stem in stems], np.int64)

    def are(self, name: str, languages: np.ndarray) -> np.ndarray:
        """For each term, whether it is of one of the CLASSES. Each stem has a position in `self.languages`."""
        found = np.zeros(len(languages), bool)
        for number in np.unique(languages):
            stems = _word_classes(self.languages[number]).stems[name] & self._numbers.keys()
            listed = np.array([self._numbers[stem] // 2 for stem in stems], int)
            found[listed[languages[listed] == number]] = True
        return found.repeat(2)

    def vectors(self, word_ids: np.ndarray) -> np.ndarray:
        return tagger.word_vectors(self.words.gather(word_ids))

    def _classify(self, words: pl.Series, language: str) -> pl.Series:
        classes, word = _word_classes(language), pl.col("word")
        stems = pl.Series(_stemmer(language).stemWords(words.to_list()), dtype=pl.String)
        unspelt = pl.when(word.str.contains(r"^\p{L}+$")).then(FUNCTION).when(word.str.contains(r"\w$")).then(NUMBER)
        kinds = pl.DataFrame({"word": words, "stem": stems}).select(
            pl.coalesce(
                word.replace_strict(classes.by_word, default=None),
                pl.when(~word.str.contains(r"^[\p{L}\p{M}]{2,30}$")).then(unspelt.otherwise(BREAK)),
                pl.when(~word.is_in(classes.general_words)).then(
                    pl.col("stem").replace_strict(classes.by_stem, default=None)
                ),
            )
        )[:, 0]
        places, numbers = kinds.is_null().arg_true(), self._numbers
        return kinds.scatter(places, [numbers.setdefault(stem, 2 * len(numbers)) for stem in stems[places].to_list()])


def _opening(words: pl.Series) -> pl.Series:
    return words.str.head(2).str.normalize("NFKD").str.replace_all(r"\p{M}", "")


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
