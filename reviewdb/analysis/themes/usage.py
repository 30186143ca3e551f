"""How one category's reviewers use each term."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import CLEAR_VOTE, read_clauses
from reviewdb.analysis.themes.terms import Terms

FEWEST_REVIEWS = 3


class Usage:
    """`names` has the terms of its products' names, and `features` the words that speak of a feature."""

    def __init__(self, sentences: pl.DataFrame, terms: Terms, names: pl.DataFrame, features: pl.DataFrame) -> None:
        self.terms, self.clauses = terms, (clauses := read_clauses(sentences, terms))
        self.size: int = sentences["full_sample"][0]
        self.review_of = sentences["text_no"].rle_id().to_numpy()[clauses.sentence_of]
        self.product_of = sentences["product_no"].to_numpy().astype(np.int64)[clauses.sentence_of]
        self.sentence_bounds = np.searchsorted(clauses.sentence_of[clauses.clause_of], np.arange(len(sentences) + 1))
        sides = clauses.sides[clauses.clause_of]
        self.counts = {side: self._count(clauses.terms[sides == side]) for side in (-1, 1)}
        self.totals = {side: int(counts.sum()) + 1 for side, counts in self.counts.items()}
        votes = clauses.votes[clauses.clause_of]
        self.clear_shares = {side: (side * votes >= CLEAR_VOTE).sum() / (len(votes) + 1) for side in (-1, 1)}
        self.spellings = np.zeros(len(terms.stems), np.int64)
        self.spellings[clauses.terms] = clauses.word_ids

        rows = sentences.select("text_no", "sentence_no").with_row_index()
        placed = features.join(rows, on=["text_no", "sentence_no"]).sort("index", "first_word", "feature")
        is_overall = (placed["feature"] == "overall").to_numpy()
        named, term_places = clauses.holding(placed["index"].to_numpy(), placed["first_word"].to_numpy() - 1)
        # The feature that each clause speaks of, numbered from 1.
        self.features = np.zeros(len(clauses.votes), np.int64)
        self.features[named[~is_overall]] = placed["feature"].rank("dense").filter(~is_overall)
        # "Camera", among cameras, says nothing by itself.
        kinds = self._count(clauses.terms[term_places[is_overall & (term_places >= 0)]])
        self.is_kind = kinds > 0.3 * self._count(clauses.terms)

        is_name, is_brand = self._names(names)
        self.is_usable = (np.maximum(self.counts[-1], self.counts[1]) >= FEWEST_REVIEWS) & ~is_brand
        self.is_general = terms.is_general | is_name | self.is_kind

    def ratio(self, uses: np.ndarray, opposed: np.ndarray, side: int) -> np.ndarray:
        """How many times as common on one side as on the other, with half a use of the smaller side added to both."""
        prior = 0.5 / min(self.totals.values())
        return (uses / self.totals[side] + prior) / (opposed / self.totals[-side] + prior)

    def _count(self, terms: np.ndarray) -> np.ndarray:
        return np.bincount(terms, minlength=len(self.terms.stems))

    def _names(self, names: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """The terms of products' names, and of their brands, that mostly those products' own reviews use."""
        places = np.flatnonzero(self._count(names["term"].to_numpy())[self.clauses.terms])
        used = self.clauses.terms[places]
        own = names["product_no"].to_numpy().astype(np.int64) << 32 | names["term"].to_numpy()
        is_own = pl.Series(self.product_of[self.clauses.clause_of[places]] << 32 | used).is_in(own).to_numpy()
        is_name = 2 * self._count(used[is_own]) > self._count(used)
        return is_name, is_name & (self._count(names.filter("is_brand")["term"].to_numpy()) > 0)
