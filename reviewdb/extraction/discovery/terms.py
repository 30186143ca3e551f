"""Finds the words and two-word phrases that the sampled reviews give opinions on."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from reviewdb.extraction.discovery.common_words import FUNCTION_WORDS, VAGUE_NOUNS
from reviewdb.extraction.domains.spellings import plurals
from reviewdb.storage.database import Database

MOST_TERMS = 150
LEAST_REVIEWS = 3
# A feature is judged in at least this share of the reviews that use its word.
LEAST_JUDGED = 0.15
# Dunning's log-likelihood ratio above which two words are a phrase (p < 0.001).
COLLOCATION = 10.83


@dataclass(frozen=True)
class Term:
    words: tuple[str, ...]
    uses: int
    # The expected number of reviews that give an opinion on it.
    opinions: float

    def __str__(self) -> str:
        return " ".join(self.words)


@dataclass(frozen=True)
class Vocabulary:
    # Those that draw most opinions come first.
    terms: list[Term]
    product_nouns: list[str]


def find_terms(database: Database) -> Vocabulary:
    words = database.frame("stages/discovery/words")
    word = pl.col("word")
    content = words.filter(word.str.contains(r"^\p{L}{2,}$"), ~word.is_in(FUNCTION_WORDS), ~pl.col("is_name"))
    particular = content.filter(~word.is_in(VAGUE_NOUNS))
    nouns = _product_nouns(particular)
    noun_forms = {form for noun in nouns for form in (noun, *plurals(noun))}
    judged = particular.filter(
        pl.col("reviews") >= LEAST_REVIEWS,
        pl.col("opinions") >= LEAST_JUDGED * pl.col("reviews"),
        # A product has "the lens", but is "a DSLR" or "a bargain".
        pl.col("after_a") <= 2 + 1.5 * pl.col("after_the"),
    )

    phrases = _collocations(database, words, set(content["word"]) - noun_forms)
    in_phrases = defaultdict[str, float](float)
    for phrase in phrases.iter_rows(named=True):
        in_phrases[phrase["first"]] += phrase["first_opinions"]
        in_phrases[phrase["second"]] += phrase["second_opinions"]

    terms = [
        Term((first, second), uses, opinions)
        for first, second, uses, opinions in phrases.select("first", "second", "uses", "second_opinions").iter_rows()
    ]
    terms += [
        Term((single,), uses, opinions - in_phrases[single])
        for single, uses, opinions in judged.select("word", "uses", "opinions").iter_rows()
        if single not in noun_forms and opinions - in_phrases[single] >= max(1, 0.1 * opinions)
    ]
    return Vocabulary(sorted(terms, key=lambda term: (-term.opinions, term.words))[:MOST_TERMS], nouns)


def _product_nouns(words: pl.DataFrame) -> list[str]:
    """People say "this microwave" of the product, but "the door" of its parts."""
    after_this = pl.col("after_this")
    nouns = words.filter(after_this >= 3).filter(
        (after_this >= 0.1 * pl.col("uses")) | (after_this == after_this.max()), after_this >= 0.02 * after_this.max()
    )
    return nouns.sort("after_this", "word", descending=[True, False])["word"].head(6).to_list()


def _collocations(database: Database, words: pl.DataFrame, allowed: set[str]) -> pl.DataFrame:
    """The pairs whose words go together, and together name what an opinion is about."""
    from nltk import FreqDist
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    pairs = database.frame("stages/discovery/pairs").filter(
        pl.col("first").is_in(allowed - VAGUE_NOUNS),
        pl.col("second").is_in(allowed),
        pl.col("second_opinions") >= LEAST_JUDGED * pl.col("reviews"),
        # "Comfortable bed" is an opinion and its target; in "front desk" both words are the target.
        pl.col("first_opinions") >= 0.4 * pl.col("second_opinions"),
    )
    finder = BigramCollocationFinder(
        FreqDist(dict(words.select("word", "uses").iter_rows())),
        FreqDist(
            {(first, second): uses for first, second, uses in pairs.select("first", "second", "uses").iter_rows()}
        ),
    )
    strong = [" ".join(pair) for pair in finder.above_score(BigramAssocMeasures.likelihood_ratio, COLLOCATION)]
    return pairs.filter(pl.concat_str("first", "second", separator=" ").is_in(strong))
