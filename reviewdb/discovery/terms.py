"""Finds the words and two-word phrases that the sampled reviews give opinions on."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from reviewdb.discovery.common_words import FUNCTION_WORDS, VAGUE_NOUNS
from reviewdb.storage.database import Database

MOST_TERMS = 150
LEAST_REVIEWS = 3
# Dunning's log-likelihood ratio above which two words are a phrase (p < 0.001).
COLLOCATION = 10.83


@dataclass(frozen=True)
class Term:
    words: tuple[str, ...]
    uses: int
    # The expected number of opinions that aim at it.
    opinions: float

    def __str__(self) -> str:
        return " ".join(self.words)


@dataclass(frozen=True)
class Vocabulary:
    # Best first.
    terms: list[Term]
    product_nouns: list[str]


def find_terms(database: Database) -> Vocabulary:
    words = database.frame("stages/discovery/words")
    content = words.filter(
        pl.col("word").str.contains(r"^\p{L}{2,}$"), ~pl.col("word").is_in(FUNCTION_WORDS), ~pl.col("is_name")
    )
    nouns = _product_nouns(content.filter(~pl.col("word").is_in(VAGUE_NOUNS)))
    content = content.filter(
        ~_singular(pl.col("word")).is_in(_singular(pl.lit(pl.Series(nouns, dtype=pl.String))).implode())
    )

    phrases, taken = [], defaultdict[str, float](float)
    for first, second, uses, first_opinions, second_opinions in _collocations(database, words, set(content["word"])):
        phrases.append(Term((first, second), uses, max(first_opinions, second_opinions)))
        taken[first] += first_opinions
        taken[second] += second_opinions
    nouns_aimed_at = content.filter(
        pl.col("reviews") >= LEAST_REVIEWS,
        pl.col("opinions") >= 0.1 * pl.col("uses"),
        ~pl.col("word").is_in(VAGUE_NOUNS),
    )
    singles = [
        Term((word,), uses, opinions - taken[word])
        for word, uses, opinions in nouns_aimed_at.select("word", "uses", "opinions").iter_rows()
        if opinions - taken[word] >= max(1, 0.2 * opinions)
    ]
    terms = sorted(phrases + singles, key=lambda term: (-term.opinions, term.words))
    return Vocabulary(terms[:MOST_TERMS], nouns)


def _singular(word: pl.Expr) -> pl.Expr:
    return word.str.strip_suffix("s")


def _product_nouns(content: pl.DataFrame) -> list[str]:
    """People say "this microwave" of the product, but "the door" of its parts."""
    pointed_at = content.with_columns(times=pl.col("after_this") * pl.col("uses")).filter(pl.col("times") >= 2.5)
    nouns = pointed_at.filter(
        pl.col("opinions") >= 0.05 * pl.col("uses"),
        (pl.col("after_this") >= 0.12) | (pl.col("times") == pl.col("times").max()),
        pl.col("times") >= 0.01 * pl.col("times").max(),
    )
    return nouns.sort("times", "word", descending=[True, False])["word"].head(6).to_list()


def _collocations(database: Database, words: pl.DataFrame, content: set[str]) -> list[tuple]:
    """The rows of `pairs` whose two words go together, and together name what an opinion is about."""
    from nltk import FreqDist
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    pairs = database.frame("stages/discovery/pairs").filter(
        pl.col("first").is_in(content - VAGUE_NOUNS),
        pl.col("second").is_in(content),
        pl.col("second_opinions") >= 0.15 * pl.col("uses"),
    )
    aimed_at = set(words.filter(pl.col("opinions") >= 0.05 * pl.col("uses"))["word"])
    # "Comfortable bed" is an opinion and its target; in "front desk" both words are the target.
    pairs = (
        pairs.filter(pl.col("first_opinions") >= 0.4 * pl.col("second_opinions"))
        if _has_chances(words)
        else pairs.filter(pl.col("first").is_in(aimed_at))
    )
    if pairs.is_empty():
        return []
    finder = BigramCollocationFinder(
        FreqDist(dict(words.select("word", "uses").iter_rows())),
        FreqDist(
            {(first, second): uses for first, second, uses in pairs.select("first", "second", "uses").iter_rows()}
        ),
    )
    strong = set(finder.above_score(BigramAssocMeasures.likelihood_ratio, COLLOCATION))
    return [row for row in pairs.iter_rows() if row[:2] in strong]


def _has_chances(words: pl.DataFrame) -> bool:
    return bool((words["opinions"] % 1 != 0).any())
