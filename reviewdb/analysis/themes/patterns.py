"""Finds the patterns that recur in a category's complaints, or in its praise."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import CLEAR_VOTE, pattern_key, pattern_terms
from reviewdb.analysis.themes.peculiarity import FEWEST_IN_BURST, GROUPS, likelihood_ratio, standing_out
from reviewdb.analysis.themes.terms import SENTIMENT
from reviewdb.analysis.themes.usage import FEWEST_USES, SUBJECT, Usage
from reviewdb.analysis.themes.words import ranges

FEWEST_REVIEWS = 3
MOST_PATTERNS = {-1: 2500, 1: 500}
# Two terms are a pair if they meet this many times as often as chance has it, with this log-likelihood ratio.
PAIR_LIFT, PAIR_LIKELIHOOD = 3, 9
# A word that is this lopsided pairs with any subject that it meets no less often than by chance.
VERDICT = 10
# A pattern must be this many times as common on its own side as on the other, unless it holds a word of sentiment.
LOPSIDED = {-1: 2, 1: 1.3}
# A word that is less polarised than this names a topic: "button".
TOPIC_POLARISATION = 0.4
# A topic with no more complaints than this need not be lopsided, in a category of no more texts than this.
SMALL_TOPIC, SMALL_CATEGORY = 60, 1500
# Between searches of a whole category, a new pattern must be peculiar, or have this share of recent reviews.
RECENT_SHARE = 0.65


@dataclass(frozen=True)
class Candidates:
    """Patterns. From a row's `start`, `uses` has the places of its two terms in each review that has it."""

    side: int
    table: pl.DataFrame
    uses: np.ndarray

    def __getitem__(self, column: str) -> np.ndarray:
        return self.table[column].to_numpy()

    def mean(self, by_use: np.ndarray) -> np.ndarray:
        sums = np.r_[0, by_use.cumsum()]
        return (sums[self["start"] + self["reviews"]] - sums[self["start"]]) / self["reviews"]

    def examples(self, most: int) -> tuple[np.ndarray, np.ndarray]:
        """Evenly spaced uses of each pattern, or of its burst, which come first, and the row of each."""
        sizes = np.where(self["is_burst"], self["burst_reviews"], self["reviews"])
        taken = sizes.clip(max=most)
        rows = np.repeat(np.arange(len(taken)), taken)
        steps = ranges(np.zeros_like(taken), taken) * sizes[rows] // taken[rows]
        return self.uses[self["start"][rows] + steps], rows


class Patterns:
    """Every use of every pattern in one category."""

    def __init__(self, usage: Usage) -> None:
        self.usage, clauses = usage, usage.clauses
        is_usable = (np.maximum(*usage.counts.values()) >= FEWEST_USES) & ~usage.is_brand & ~usage.is_kind
        first, last = clauses.occurrences(is_usable)
        # One sort of packed integers groups the uses by pattern, each in order of review. A use is its first place,
        # followed by two bits for the distance to its last.
        terms, numbers = np.flatnonzero(is_usable), (is_usable.cumsum(dtype=np.int32) - 1)[clauses.terms]
        one, other, bits = numbers[first], numbers[last], len(clauses.terms).bit_length() + 2
        cells = np.minimum(one, other).astype(np.int64) * len(terms) + np.maximum(one, other)
        cells <<= bits
        cells |= first << 2 | last - first
        cells.sort()
        self._uses = cells & (1 << bits) - 1
        cells >>= bits
        starts = np.flatnonzero(np.r_[len(cells) > 0, cells[1:] != cells[:-1]])
        self._starts, self._lengths = starts, np.diff(starts, append=len(cells))
        self._keys = pattern_key(*(terms[each] for each in np.divmod(cells[starts], max(len(terms), 1))))
        # For each use: 0 for a clear complaint, 1 for a flat one, 2 for any other flat clause, and 3 for praise.
        stances = clauses.sides + 1 + (clauses.votes > -CLEAR_VOTE)
        self._stances = stances.astype(np.int8)[clauses.clause_of][self._uses >> 2]
        rows = np.repeat(np.arange(0, 4 * len(starts), 4), self._lengths)
        self._counts = np.bincount(rows + self._stances, minlength=4 * len(starts)).reshape(-1, 4)

    def candidates(self, side: int, known: pl.DataFrame) -> Candidates:
        """Those worth grouping, and the `known` ones, which have a `key`, a `theme_id` and `has_label`."""
        usage = self.usage
        table = self._lopsided(side, known)
        rows = table["row"].to_numpy()
        places = ranges(self._starts[rows], self._lengths[rows])
        is_kept = self._stances[places] == 3 if side > 0 else self._stances[places] < 2
        packed, row_of = self._uses[places[is_kept]], np.repeat(np.arange(len(rows)), self._lengths[rows])[is_kept]
        clauses = usage.clauses.clause_of[packed >> 2]
        is_first = np.diff(row_of << 32 | usage.review_of[clauses], prepend=-1) != 0
        packed, row_of, sentences = packed[is_first], row_of[is_first], usage.clauses.words.sentences
        uses = sentences.select(*GROUPS, "is_recent")[usage.clauses.sentence_of[clauses[is_first]]]
        standing, in_burst = standing_out(table, uses.with_columns(row=row_of), usage, side)
        packed = packed[np.argsort(2 * row_of + ~in_burst, kind="stable")]
        # The bar rises with the square root of the category's size, and is lower within one product.
        fewest = max(FEWEST_REVIEWS, round(sentences["full_sample"][0] ** 0.5 / 16))
        recurs = (pl.col("reviews") >= fewest) | (pl.col("most_in_one") >= max(FEWEST_REVIEWS, 0.6 * fewest))
        is_news = (pl.col("reviews") >= FEWEST_USES) & ((pl.col("recent") >= RECENT_SHARE) | pl.col("is_peculiar"))
        weight = pl.col("reviews") * (0.1 + pl.col("polarisation").clip(0))
        table = (
            table.hstack(standing)
            .with_columns(start=pl.col("reviews").cum_sum() - pl.col("reviews"), recurs=recurs | pl.col("is_burst"))
            .filter(pl.col("is_known") | pl.col("is_burst") | pl.col("leans") & is_news)
            .sort("is_known", "recurs", weight, descending=True, maintain_order=True)
            .head(MOST_PATTERNS[side] + int(table["is_known"].sum()))
        )
        return Candidates(side, table, np.c_[packed >> 2, (packed >> 2) + (packed & 3)])

    def _lopsided(self, side: int, known: pl.DataFrame) -> pl.DataFrame:
        """The patterns that lean to one side, and whose two terms meet by more than chance."""
        usage, complaints, praise = self.usage, self._counts[:, 0] + self._counts[:, 1], self._counts[:, 3]
        uses, opposed, clear = (praise, complaints, praise) if side > 0 else (complaints, praise, self._counts[:, 0])
        is_known = np.isin(self._keys, known["key"])
        rows = np.flatnonzero(uses >= np.where(is_known, 1, FEWEST_USES))
        uses, opposed, clear, total = uses[rows], opposed[rows], clear[rows], self._lengths[rows]
        (one, other), counts = pattern_terms(self._keys[rows]), usage.counts[side]
        # A term has about one and a half others within reach.
        expected = counts[one] * counts[other] * 1.5 / usage.totals[side]
        is_pair = (uses >= PAIR_LIFT * expected) & (likelihood_ratio(uses, expected) >= PAIR_LIKELIHOOD)
        # Rooms are so often named that "noisy room" is hardly commoner than chance.
        subjects, ratios = usage.subjects[[one, other]], usage.term_ratios(side)[[other, one]]
        is_pair |= ((subjects >= SUBJECT) & (ratios >= VERDICT)).any(0) & (uses >= expected.clip(FEWEST_REVIEWS))
        # Where the other side has few words, no rare pattern could have a high ratio.
        ratio = usage.ratio(uses, opposed, side).clip(8 * (clear == total))
        # From 0 if its clauses are no more often clearly on this side than any, to 1 if they always are.
        polarisation = (clear / total - usage.clear_shares[side]) / (1 - usage.clear_shares[side])
        leans = (is_pair | (one == other)) & (ratio >= LOPSIDED[side]) & (polarisation >= 0) & (uses >= 0.3 * total)
        is_judged = (uses >= 0.1 * total) & (usage.aspect_shares[other] >= 0.15) & ~usage.is_general[other]
        # Few reviews put "poor battery" in those words, so in a small category any complaint of it must count.
        is_small = usage.clauses.words.sentences["full_sample"][0] <= SMALL_CATEGORY
        leans |= (one == other) & is_judged & (uses <= SMALL_TOPIC) & (side < 0 and is_small)
        # Where nearly every review complains, few words can be lopsided.
        may_burst = (one == other) & (uses >= np.maximum(FEWEST_IN_BURST, 2 * opposed)) & (side < 0)
        return (
            pl.DataFrame({"row": rows, "key": self._keys[rows], "one": one, "other": other, "ratio": ratio})
            .with_columns(share=uses / total, polarisation=polarisation, is_known=is_known[rows])
            .with_columns(is_single=one == other, is_bare=one == SENTIMENT)
            .with_columns(is_topic=(one == other) & (polarisation < TOPIC_POLARISATION))
            .with_columns(leans=np.where(one == SENTIMENT, is_judged, leans))
            .filter(pl.col("is_known") | pl.col("leans") | may_burst)
            .join(known, on="key", how="left", maintain_order="left")
        )
