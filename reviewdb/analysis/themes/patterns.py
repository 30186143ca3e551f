"""Finds the patterns that recur in a category's complaints, or in its praise."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import Clauses, pattern_key, pattern_terms, ranges
from reviewdb.analysis.themes.terms import NEGATION, Terms

FEWEST_REVIEWS = 3
MOST_PATTERNS = 2000
# Two terms are a pair if they meet this many times as often as chance has it, with this log-likelihood ratio.
PAIR_LIFT, PAIR_LIKELIHOOD = 3, 11
# A pattern is polar if it is this many times as common on its own side as on the other.
POLAR_RATIO = 4
# The share of a pattern's uses that must be on its side, and the share from which a flat sentence counts too.
SIDE_SHARE, TELLING_SHARE = 0.25, 0.5


class Usage:
    """Every use of every recurring pattern in one category."""

    def __init__(
        self, sentences: pl.DataFrame, clauses: Clauses, terms: Terms, names: pl.DataFrame, features: pl.DataFrame
    ) -> None:
        self.clauses, self.sides = clauses, clauses.sides
        self.review_of = sentences["text_no"].rle_id().to_numpy()[clauses.sentence_of]
        self.product_of = sentences["product_no"].to_numpy()[clauses.sentence_of]
        self.fewest = max(FEWEST_REVIEWS, round(sentences["full_sample"][0] ** 0.5 / 16))
        # The feature that each clause speaks of, numbered from 1.
        self.features = np.zeros(len(clauses.votes), np.int64)
        placed = features.join(
            sentences.select("text_no", "sentence_no").with_row_index(), on=["text_no", "sentence_no"]
        )
        placed = placed.sort("index", "first_word", "feature")
        named = clauses.holding(placed["index"].to_numpy(), placed["first_word"].to_numpy() - 1)
        self.features[named] = placed["feature"].rank("dense")
        self.sentence_bounds = np.searchsorted(clauses.sentence_of[clauses.clause_of], np.arange(len(sentences) + 1))
        term_sides = self.sides[clauses.clause_of]
        self.counts = {
            side: np.bincount(clauses.terms[term_sides == side], minlength=len(terms.stems)) for side in (-1, 1)
        }
        is_name, is_brand = self._names(names, terms)
        self.is_general = terms.is_general | is_name
        usable = (np.maximum(self.counts[-1], self.counts[1]) >= FEWEST_REVIEWS) & ~is_brand
        keys, first, _ = clauses.occurrences(usable)
        # One sort groups the uses by pattern, each in order of review.
        bits = max(len(clauses.votes), 1).bit_length()
        self._term_numbers = np.flatnonzero(usable)
        compact = usable.cumsum() - 1
        one, other = pattern_terms(keys)
        packed = (compact[one] * len(self._term_numbers) + compact[other]) << bits | clauses.clause_of[first]
        packed.sort()
        cells, self.uses = packed >> bits, (packed & (1 << bits) - 1).astype(np.int32)
        self.starts = np.flatnonzero(np.diff(cells, prepend=-1))
        self.lengths = np.diff(self.starts, append=len(cells))
        self.keys = pattern_key(
            *(self._term_numbers[each] for each in np.divmod(cells[self.starts], max(usable.sum(), 1)))
        )

    def ratios(self, side: int, terms: np.ndarray) -> np.ndarray:
        """How many times as common each term is on one side as on the other."""
        return self._ratio(self.counts[side][terms], self.counts[-side][terms], side)

    def candidates(self, side: int, known: np.ndarray) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The patterns worth grouping, commonest first, with the `known` ones; and their uses on this side."""
        rows = np.flatnonzero((self.lengths >= FEWEST_REVIEWS) | np.isin(self.keys, known))
        clauses = self.uses[ranges(self.starts[rows], self.lengths[rows])]
        row_of, use_sides = np.repeat(np.arange(len(rows)), self.lengths[rows]), self.sides[clauses]
        opposed = np.bincount(row_of[use_sides == -side], minlength=len(rows))
        clauses, row_of = clauses[use_sides == side], row_of[use_sides == side]
        uses = np.bincount(row_of, minlength=len(rows))
        is_first = (np.diff(self.review_of[clauses], prepend=-1) != 0) | (np.diff(row_of, prepend=-1) != 0)
        clauses, row_of = clauses[is_first], row_of[is_first]
        reviews = np.bincount(row_of, minlength=len(rows))

        keys, counts = self.keys[rows], self.counts[side]
        one, other = pattern_terms(keys)
        expected = (counts[one] * counts[other] * np.where(one == NEGATION, 0.5, 1.5) / max(counts.sum(), 1)).clip(1e-9)
        likelihood = 2 * (uses * np.log(uses.clip(1) / expected) - uses + expected)
        is_pair = (uses >= PAIR_LIFT * expected) & (likelihood >= PAIR_LIKELIHOOD)
        share, is_known = uses / self.lengths[rows], np.isin(keys, known)
        is_fit = (
            np.where(one == other, ~self.is_general[one], is_pair) & (share >= SIDE_SHARE) & (reviews >= FEWEST_REVIEWS)
        )
        # A fault of one product counts for more than as many reviews spread over a category.
        tested = is_fit[row_of] & (reviews[row_of] < self.fewest)
        pairs, together = np.unique(row_of[tested] << 32 | self.product_of[clauses[tested]], return_counts=True)
        is_local = np.isin(np.arange(len(rows)), pairs[together >= max(FEWEST_REVIEWS, 0.6 * self.fewest)] >> 32)
        is_fit &= (reviews >= self.fewest) | is_local
        is_polar = self._ratio(uses, opposed, side) >= POLAR_RATIO
        found = pl.DataFrame(
            {
                "row": np.arange(len(rows)),
                "key": keys,
                "one": one,
                "other": other,
                "reviews": reviews,
                "is_known": is_known,
                "is_polar": is_polar,
                "is_telling": is_polar & (share >= TELLING_SHARE) & (side < 0),
            }
        ).filter(is_fit | (is_known & (reviews > 0)))
        found = found.sort("is_known", "reviews", descending=True, maintain_order=True).head(MOST_PATTERNS + len(known))
        position = np.full(len(rows), -1)
        position[found["row"]] = np.arange(len(found))
        kept = position[row_of] >= 0
        order = np.argsort(position[row_of[kept]], kind="stable")
        return found.drop("row"), clauses[kept][order]

    def _ratio(self, uses: np.ndarray, opposed: np.ndarray, side: int) -> np.ndarray:
        """With one use of each pattern added to the smaller side, and as many in proportion to the larger."""
        own, other = self.counts[side].sum() + 1, self.counts[-side].sum() + 1
        prior = 0.5 / min(own, other)
        return (uses / own + prior) / (opposed / other + prior)

    def _names(self, names: pl.DataFrame, terms: Terms) -> tuple[np.ndarray, np.ndarray]:
        """The terms of products' names, and of their brands, that mostly those products' own reviews use."""
        is_named = np.zeros(len(terms.stems), bool)
        is_named[names["term"]] = True
        places = np.flatnonzero(is_named[self.clauses.terms])
        used = self.clauses.terms[places]
        own_keys = names["product_no"].to_numpy().astype(np.int64) << 32 | names["term"].to_numpy()
        is_own = np.isin(self.product_of[self.clauses.clause_of[places]].astype(np.int64) << 32 | used, own_keys)
        is_name = np.bincount(used, np.where(is_own, 1, -1), len(is_named)) > 0
        return is_name, is_name & np.isin(np.arange(len(is_named)), names.filter("is_brand")["term"])
