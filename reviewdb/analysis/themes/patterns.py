"""Finds the patterns that recur in a category's complaints, or in its praise."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import CLEAR_VOTE, pattern_key, pattern_terms
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT
from reviewdb.analysis.themes.usage import FEWEST_REVIEWS, Usage
from reviewdb.analysis.themes.words import ranges

MOST_PATTERNS = {-1: 2500, 1: 600}
# Two terms are a pair if they meet this many times as often as chance has it, with this log-likelihood ratio.
PAIR_LIFT, PAIR_LIKELIHOOD = 3, 11
# A pattern is lopsided if it is this many times as common on its own side as on the other.
LOPSIDED = {-1: 3, 1: 1.5}
# The share of a pattern's uses that must be on its side.
SIDE_SHARE = 0.3
# Between searches of a whole category, a new pattern must have this share of its reviews among the recent ones.
RECENT_SHARE = 0.65
# A pattern is peculiar to a product that has it this many times as often as the rest, with this log-likelihood ratio.
PECULIAR_LIFT, PECULIAR_LIKELIHOOD = 2.5, 22


@dataclass(frozen=True)
class Candidates:
    """Patterns, commonest first. For each in turn, `uses` has the places of its two terms in each review with it."""

    side: int
    table: pl.DataFrame
    uses: np.ndarray

    def __getitem__(self, column: str) -> np.ndarray:
        return self.table[column].to_numpy()

    def mean(self, by_use: np.ndarray) -> np.ndarray:
        return np.add.reduceat(by_use, self["start"], dtype=float) / self["reviews"]


class Patterns:
    """Every use of every pattern in one category."""

    def __init__(self, usage: Usage) -> None:
        self.usage, clauses = usage, usage.clauses
        first, last = clauses.occurrences(usage.is_usable)
        # One sort of packed integers groups the uses by pattern, each in order of review. A use is its first place,
        # followed by two bits for the distance to its last.
        terms, numbers = np.flatnonzero(usage.is_usable), usage.is_usable.cumsum() - 1
        one, other = pattern_terms(pattern_key(clauses.terms[first], clauses.terms[last]))
        bits = len(clauses.terms).bit_length() + 2
        packed = np.sort((numbers[one] * len(terms) + numbers[other]) << bits | first << 2 | last - first)
        cells, self._uses = packed >> bits, packed & (1 << bits) - 1
        self._starts = np.flatnonzero(np.diff(cells, prepend=-1))
        self._lengths = np.diff(self._starts, append=len(cells))
        self._keys = pattern_key(*(terms[each] for each in np.divmod(cells[self._starts], max(len(terms), 1))))

    def candidates(self, side: int, known: pl.DataFrame) -> Candidates:
        """Those worth grouping, after the `known` ones, which have a `key`, a `theme_id` and a `pattern_no`."""
        usage = self.usage
        rows = np.flatnonzero((self._lengths >= FEWEST_REVIEWS) | np.isin(self._keys, known["key"]))
        lengths, (one, other) = self._lengths[rows], pattern_terms(self._keys[rows])
        packed, row_of = self._uses[ranges(self._starts[rows], lengths)], np.repeat(np.arange(len(rows)), lengths)
        clauses = usage.clauses.clause_of[packed >> 2]
        sides = usage.clauses.sides[clauses]
        uses, opposed = (np.bincount(row_of[sides == each], minlength=len(rows)) for each in (side, -side))
        clear = np.bincount(row_of[side * usage.clauses.votes[clauses] >= CLEAR_VOTE], minlength=len(rows))
        ratio, share = usage.ratio(uses, opposed, side), uses / lengths
        # From 0 if its clauses are no more often clearly on this side than any, to 1 if they always are.
        polarisation = (clear / lengths - usage.clear_shares[side]) / (1 - usage.clear_shares[side])
        # Where the other side has few words, no rare pattern could have a high ratio.
        ratio = np.where((opposed == 0) & (clear == lengths), ratio.clip(8), ratio)
        is_lopsided = (ratio >= LOPSIDED[side]) & (polarisation >= 0)
        is_named = (one != other) | (usage.names_feature[one] > 0) | (ratio >= 2)
        is_fit = np.where(one == SENTIMENT, share >= 0.1, (share >= SIDE_SHARE) & (is_lopsided | is_named))
        is_fit &= self._says_something(one, other, uses, side)

        is_kept = (sides == side) & (is_fit | np.isin(self._keys[rows], known["key"]))[row_of]
        packed, clauses, row_of = packed[is_kept], clauses[is_kept], row_of[is_kept]
        is_first = (np.diff(usage.review_of[clauses], prepend=-1) != 0) | (np.diff(row_of, prepend=-1) != 0)
        packed, clauses, row_of = packed[is_first], clauses[is_first], row_of[is_first]
        reviews = np.bincount(row_of, minlength=len(rows))
        recurs, is_peculiar, most_of = self._by_product(reviews, clauses, row_of, side)
        is_recent = usage.clauses.words.sentences["is_recent"].to_numpy()[usage.clauses.sentence_of[clauses]]
        recurs &= (np.bincount(row_of, is_recent, len(rows)) >= RECENT_SHARE * reviews) | is_peculiar
        table = (
            pl.DataFrame({"key": self._keys[rows], "one": one, "other": other, "reviews": reviews, "share": share})
            .with_columns(polarisation=polarisation)
            .with_columns(
                ratio=ratio, is_fit=is_fit & recurs, is_lopsided=is_lopsided, is_peculiar=is_peculiar, most_of=most_of
            )
            .with_columns(start=reviews.cumsum() - reviews)
            .join(known, on="key", how="left", maintain_order="left")
            .with_columns(is_known=pl.col("theme_id").is_not_null())
            .filter(pl.col("is_fit") | pl.col("is_known"), pl.col("reviews") > 0)
            .sort("is_known", "reviews", descending=True, maintain_order=True)
            .head(MOST_PATTERNS[side] + len(known))
        )
        packed = packed[ranges(table["start"].to_numpy(), table["reviews"].to_numpy())]
        table = table.with_columns(start=pl.col("reviews").cum_sum() - pl.col("reviews"))
        return Candidates(side, table, np.c_[packed >> 2, (packed >> 2) + (packed & 3)])

    def _says_something(self, one: np.ndarray, other: np.ndarray, uses: np.ndarray, side: int) -> np.ndarray:
        usage, counts = self.usage, self.usage.counts[side]
        # A term has about one and a half others within reach.
        expected = (counts[one] * counts[other] * 1.5 / usage.totals[side]).clip(1e-9)
        is_pair = (uses >= PAIR_LIFT * expected) & (_likelihood_ratio(uses, expected) >= PAIR_LIKELIHOOD)
        is_thing = ~usage.is_general[other] & (other & NEGATED == 0)
        fits = np.select([one == other, one == SENTIMENT], [True, is_thing], is_pair)
        return fits & ~usage.is_kind[one] & ~usage.is_kind[other]

    def _by_product(
        self, reviews: np.ndarray, clauses: np.ndarray, row_of: np.ndarray, side: int
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Whether each pattern recurs, whether it is peculiar, and the product in which it most stands out, or 0.

        The bar for recurring rises with the square root of the category's size, and is lower within one product.
        """
        usage, fewest = self.usage, max(FEWEST_REVIEWS, round(self.usage.size**0.5 / 16))
        cells, counts = np.unique(row_of << 32 | usage.product_of[clauses], return_counts=True)
        rows, products = cells >> 32, cells & 0xFFFFFFFF
        recurs, most_of = reviews >= fewest, np.zeros(len(reviews), np.int64)
        recurs[rows[counts >= max(FEWEST_REVIEWS, 0.6 * fewest)]] = True
        sizes = np.bincount(usage.product_of[usage.clauses.sides == side])
        expected = sizes[products] * (reviews[rows] - counts + 1) / (sizes.sum() - sizes[products] + 1)
        likelihoods = _likelihood_ratio(counts, expected) * (counts >= PECULIAR_LIFT * expected)
        # Against one or two rivals, any word for what a product is would stand out.
        likelihoods *= sizes[products] <= sizes.sum() / 3
        standing_out = np.argsort(likelihoods, kind="stable")[(likelihoods < PECULIAR_LIKELIHOOD / 2).sum() :]
        most_of[rows[standing_out]] = products[standing_out]
        return recurs, np.bincount(rows, likelihoods >= PECULIAR_LIKELIHOOD, len(reviews)) > 0, most_of


def _likelihood_ratio(counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Of Poisson counts."""
    return 2 * (counts * np.log(counts.clip(1) / expected) - counts + expected)
