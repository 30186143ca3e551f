"""Finds the patterns that recur in a category's complaints, or in its praise."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import CLEAR_VOTE, pattern_key, pattern_terms, ranges
from reviewdb.analysis.themes.terms import NEGATION, VERDICT
from reviewdb.analysis.themes.usage import FEWEST_REVIEWS, Usage

MOST_PATTERNS = {-1: 2000, 1: 600}
# Two terms are a pair if they meet this many times as often as chance has it, with this log-likelihood ratio.
PAIR_LIFT, PAIR_LIKELIHOOD = 3, 11
# A pattern makes a claim if it is this many times as common on its own side as on the other. Any other names a topic.
CLAIM_RATIO = {-1: 4, 1: 2}
POLARISATION, LOOSE_POLARISATION = 0.1, 0.33
# The share of a pattern's uses that must be on its side, and the share from which a flat clause counts too.
SIDE_SHARE, TELLING_SHARE = 0.3, 0.5


@dataclass(frozen=True)
class Candidates:
    """Patterns, commonest first. `clauses` has, for each in turn, a clause from each review that uses it."""

    side: int
    table: pl.DataFrame
    clauses: np.ndarray

    def __getitem__(self, column: str) -> np.ndarray:
        return self.table[column].to_numpy()


class Patterns:
    """Every use of every pattern in one category."""

    def __init__(self, usage: Usage) -> None:
        self.usage, clauses = usage, usage.clauses
        keys, first, _ = clauses.occurrences(usage.is_usable)
        # One sort of packed integers groups the uses by pattern, each in order of review.
        terms, numbers = np.flatnonzero(usage.is_usable), usage.is_usable.cumsum() - 1
        one, other = pattern_terms(keys)
        bits = len(clauses.votes).bit_length()
        packed = np.sort((numbers[one] * len(terms) + numbers[other]) << bits | clauses.clause_of[first])
        cells, self._uses = packed >> bits, (packed & (1 << bits) - 1).astype(np.int32)
        self._starts = np.flatnonzero(np.diff(cells, prepend=-1))
        self._lengths = np.diff(self._starts, append=len(cells))
        self._keys = pattern_key(*(terms[each] for each in np.divmod(cells[self._starts], max(len(terms), 1))))

    def candidates(self, side: int, known: pl.DataFrame) -> Candidates:
        """Those worth grouping, after the `known` ones, which have a `key` and a `theme_id`."""
        usage = self.usage
        rows = np.flatnonzero((self._lengths >= FEWEST_REVIEWS) | np.isin(self._keys, known["key"]))
        clauses = self._uses[ranges(self._starts[rows], self._lengths[rows])]
        row_of, sides = np.repeat(np.arange(len(rows)), self._lengths[rows]), usage.clauses.sides[clauses]
        uses, opposed = (np.bincount(row_of[sides == each], minlength=len(rows)) for each in (side, -side))
        clear = np.bincount(row_of[side * usage.clauses.votes[clauses] >= CLEAR_VOTE], minlength=len(rows))
        clauses, row_of = clauses[sides == side], row_of[sides == side]
        is_first = (np.diff(usage.review_of[clauses], prepend=-1) != 0) | (np.diff(row_of, prepend=-1) != 0)
        clauses, row_of = clauses[is_first], row_of[is_first]
        reviews = np.bincount(row_of, minlength=len(rows))

        one, other = pattern_terms(self._keys[rows])
        share, usual = uses / self._lengths[rows], usage.clear_shares[side]
        polarisation = ((clear + usual) / (self._lengths[rows] + 1) - usual) / (1 - usual)
        is_loose = (one == other) | (usage.is_general[one] & usage.is_general[other])
        is_lopsided = usage.ratio(uses, opposed, side) >= CLAIM_RATIO[side]
        is_claim = is_lopsided & (polarisation >= np.where(is_loose, LOOSE_POLARISATION, POLARISATION))
        is_fit = self._says_something(one, other, uses, side) & (share >= np.where(one == VERDICT, 0.1, SIDE_SHARE))
        is_fit &= self._recurs(np.where(is_fit, reviews, 0), clauses, row_of)
        table = (
            pl.DataFrame({"key": self._keys[rows], "one": one, "other": other, "reviews": reviews, "is_fit": is_fit})
            .with_columns(is_claim=is_claim & (one != VERDICT), is_lopsided=is_lopsided | (one != other))
            .with_columns(is_telling=pl.col("is_claim") & (share >= TELLING_SHARE) & (side < 0))
            .with_columns(start=reviews.cumsum() - reviews)
            .join(known, on="key", how="left", maintain_order="left")
            .filter(pl.col("is_fit") | pl.col("theme_id").is_not_null(), pl.col("reviews") > 0)
            .sort(pl.col("theme_id").is_not_null(), "reviews", descending=True, maintain_order=True)
            .head(MOST_PATTERNS[side] + len(known))
        )
        clauses = clauses[ranges(table["start"].to_numpy(), table["reviews"].to_numpy())]
        return Candidates(side, table.with_columns(start=pl.col("reviews").cum_sum() - pl.col("reviews")), clauses)

    def _says_something(self, one: np.ndarray, other: np.ndarray, uses: np.ndarray, side: int) -> np.ndarray:
        usage, counts = self.usage, self.usage.counts[side]
        # A term has about one and a half others within reach. A negation has one, on one side.
        expected = (counts[one] * counts[other] * np.where(one == NEGATION, 0.5, 1.5) / usage.totals[side]).clip(1e-9)
        likelihood = 2 * (uses * np.log(uses.clip(1) / expected) - uses + expected)
        is_pair = (uses >= PAIR_LIFT * expected) & (likelihood >= PAIR_LIKELIHOOD)
        is_pair &= ~(usage.is_kind[one] | usage.is_kind[other])
        return np.where((one == other) | (one == VERDICT) | (other == VERDICT), ~usage.is_general[other], is_pair)

    def _recurs(self, reviews: np.ndarray, clauses: np.ndarray, row_of: np.ndarray) -> np.ndarray:
        """The bar rises with the square root of the category's size, and is lower within one product."""
        fewest = max(FEWEST_REVIEWS, round(self.usage.size**0.5 / 16))
        recurs = reviews >= fewest
        doubtful = ((reviews >= FEWEST_REVIEWS) & ~recurs)[row_of]
        cells, counts = np.unique(row_of[doubtful] << 32 | self.usage.product_of[clauses[doubtful]], return_counts=True)
        recurs[cells[counts >= max(FEWEST_REVIEWS, 0.6 * fewest)] >> 32] = True
        return recurs
