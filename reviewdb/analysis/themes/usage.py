"""How one category's reviewers use each term."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import CLEAR_VOTE, Clauses
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT

FEWEST_REVIEWS = 3


class Usage:
    """`names` has the terms of its products' names, and `features` the words that speak of a feature."""

    def __init__(self, clauses: Clauses, names: pl.DataFrame, features: pl.DataFrame) -> None:
        self.clauses, self.terms, sentences = clauses, clauses.words.terms, clauses.words.sentences
        self.size: int = sentences["full_sample"][0]
        # For each clause.
        self.review_of = sentences["text_no"].rle_id().to_numpy()[clauses.sentence_of]
        self.product_of = sentences["product_no"].to_numpy().astype(np.int64)[clauses.sentence_of]
        # For each term.
        sides = clauses.sides[clauses.clause_of]
        self.counts = {side: self._count(clauses.terms[sides == side]) for side in (-1, 1)}
        self.spellings = np.zeros(len(self.terms), np.int64)
        self.spellings[clauses.terms] = clauses.words.ids[clauses.positions]
        self.features, self.names_feature, self.is_kind = self._features(features)
        is_name, is_brand = self._names(names)
        self.is_usable = (np.maximum(self.counts[-1], self.counts[1]) >= FEWEST_REVIEWS) & ~is_brand
        self.is_general = clauses.words.are("general") | is_name | self.is_kind
        self.scale_ends = clauses.words.are("more").astype(np.int8) - clauses.words.are("less")

        self.totals = {side: int(counts.sum()) + 1 for side, counts in self.counts.items()}
        votes = clauses.votes[clauses.clause_of]
        self.clear_shares = {side: (side * votes >= CLEAR_VOTE).sum() / (len(votes) + 1) for side in (-1, 1)}
        # For each place in `clauses.terms`: whether it is in an opinion phrase, and whether sentiment is beside it.
        self.in_phrase, judging = clauses.words.in_phrase[clauses.positions], clauses.terms == SENTIMENT
        self.is_judged = clauses.beside(judging) | judging
        # The model finds fewer phrases in some languages, and the rules find none. Words of sentiment show how many.
        self.phrase_recall = self.in_phrase[judging].sum() / max(judging.sum(), 1)

    def ratio(self, uses: np.ndarray, opposed: np.ndarray, side: int) -> np.ndarray:
        """How many times as common on one side as on the other, with half a use of the smaller side added to both."""
        prior = 0.5 / min(self.totals.values())
        return (uses / self.totals[side] + prior) / (opposed / self.totals[-side] + prior)

    def _count(self, terms: np.ndarray) -> np.ndarray:
        return np.bincount(terms, minlength=len(self.terms))

    def _features(self, features: pl.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The feature of each clause, and the one that each term mostly names, numbered from 1.

        And whether each term is the kind of product: "camera", among cameras, says nothing by itself.
        """
        words, uses = self.clauses.words, self._count(self.clauses.terms)
        rows = words.sentences.select("text_no", "sentence_no").with_row_index()
        placed = features.join(rows, on=["text_no", "sentence_no"]).sort("index", "word_no", "feature")
        positions = words.offsets[placed["index"].to_numpy()] + placed["word_no"].to_numpy() - 1
        is_overall, named = (placed["feature"] == "overall").to_numpy(), words.kinds[positions].astype(np.int64)
        numbers = placed["feature"].rank("dense").to_numpy() * ~is_overall
        of_clause, of_term = np.zeros(len(words.clause_starts), np.int64), np.zeros(len(uses), np.int64)
        of_clause[words.clause_of[positions[~is_overall]]] = numbers[~is_overall]
        cells, counts = np.unique(named[named > 0] << 16 | numbers[named > 0], return_counts=True)
        cells = cells[2 * counts > uses[cells >> 16]]
        of_term[cells >> 16] = cells & 0xFFFF
        return of_clause, of_term, _with_negations(self._count(named[is_overall & (named > 0)]) > 0.3 * uses)

    def _names(self, names: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """The terms of products' names, and of their brands, that mostly those products' own reviews use."""
        places = np.flatnonzero(self._count(names["term"].to_numpy())[self.clauses.terms])
        used = self.clauses.terms[places]
        own = names["product_no"].to_numpy().astype(np.int64) << 32 | names["term"].to_numpy()
        is_own = pl.Series(self.product_of[self.clauses.clause_of[places]] << 32 | used).is_in(own).to_numpy()
        is_name = 2 * self._count(used[is_own]) > self._count(used)
        is_brand = is_name & (self._count(names.filter("is_brand")["term"].to_numpy()) > 0)
        return _with_negations(is_name), _with_negations(is_brand)


def _with_negations(by_term: np.ndarray) -> np.ndarray:
    return by_term[np.arange(len(by_term)) & ~NEGATED]
