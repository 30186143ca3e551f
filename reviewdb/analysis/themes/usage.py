"""How one category's reviewers use each term."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import CLEAR_VOTE, Clauses
from reviewdb.analysis.themes.terms import CLASSES, NEGATED, SENTIMENT

FEWEST_USES = 2
# The least of `Usage.subjects` for a term that names a subject.
SUBJECT = 0.35
# A term is the kind of product ("camera", among cameras) if this share of its uses stand for the product as a whole.
KIND_SHARE = 0.3
# So is a term with this share of all uses, if it names a feature in less than this share of them, and neither side
# uses it this many times as often as the other.
COMMON, FEATURE_SHARE, EVEN = 0.025, 0.35, 2.5


class Usage:
    """`brands` has the `term` and the `product_no` of each word of a brand."""

    def __init__(self, clauses: Clauses, brands: pl.DataFrame) -> None:
        self.clauses, words, sentences = clauses, clauses.words, clauses.words.sentences
        # For each clause.
        self.review_of = sentences["text_no"].rle_id().to_numpy().astype(np.int64)[clauses.sentence_of]
        self.product_of = sentences["product_no"].to_numpy().astype(np.int64)[clauses.sentence_of]
        # For each term.
        sides, self.uses = clauses.sides[clauses.clause_of], self._count(clauses.terms)
        self.counts = {side: self._count(clauses.terms[sides == side]) for side in (-1, 1)}
        self.totals = {side: int(counts.sum()) + 1 for side, counts in self.counts.items()}
        self.spellings = np.zeros(len(self.uses), np.int64)
        self.spellings[clauses.terms] = words.ids[clauses.positions]
        self.aspect_shares = self._share_in(words.marked("is_aspect"))
        overall, is_common = self._share_in(words.marked("is_overall")), self.uses >= COMMON * len(clauses.terms)
        # "Bass" is a generic word only if it is mostly French.
        spoken = words.language_of[clauses.sentence_of][clauses.clause_of] + (clauses.terms >> 1 << 3)
        languages = np.bincount(spoken, minlength=4 * len(self.uses)).reshape(-1, 8).argmax(1)
        self.is_general, self.is_generic, is_less, is_more = (words.terms.are(name, languages) for name in CLASSES)
        names_nothing = is_common & ~self.is_general & (self.aspect_shares - overall < FEATURE_SHARE)
        names_nothing &= abs(np.log(self.term_ratios(-1))) < np.log(EVEN)
        self.is_kind = _with_negations((overall > KIND_SHARE) | names_nothing)
        self.is_kind[SENTIMENT] = False
        # How well each term names what a claim is about: "room" does, and "noisy" and "quality" do not.
        evenness = 1 / (1 + (np.log(self.term_ratios(-1)) / 3) ** 4)
        self.subjects = _with_negations(self.aspect_shares * evenness * ~self.is_general * ~self.is_kind)
        self.subjects[SENTIMENT] = 0
        self.is_brand = _with_negations(self._are_brands(brands))
        self.scale_ends = is_more.astype(np.int8) - is_less

        votes = clauses.votes[clauses.clause_of]
        self.clear_shares = {side: (side * votes >= CLEAR_VOTE).sum() / (len(votes) + 1) for side in (-1, 1)}
        # For each place in `clauses.terms`: whether it is in an opinion phrase.
        self.in_phrase, judging = np.zeros(len(words.ids), bool), clauses.terms == SENTIMENT
        self.in_phrase[words.phrases()] = True
        self.in_phrase = self.in_phrase[clauses.positions]
        self.phrase_recall = self.in_phrase[judging].sum() / max(judging.sum(), 1)

    def ratio(self, uses: np.ndarray, opposed: np.ndarray, side: int) -> np.ndarray:
        """How many times as common on one side as on the other, with half a use of the smaller side added to both."""
        prior = 0.5 / min(self.totals.values())
        return (uses / self.totals[side] + prior) / (opposed / self.totals[-side] + prior)

    def term_ratios(self, side: int) -> np.ndarray:
        return self.ratio(self.counts[side], self.counts[-side], side)

    def _count(self, terms: np.ndarray) -> np.ndarray:
        return np.bincount(terms, minlength=len(self.clauses.words.terms))

    def _share_in(self, positions: np.ndarray) -> np.ndarray:
        kinds = self.clauses.words.kinds[positions]
        return (self._count(kinds[kinds >= 0]) / (self.uses + 1)).clip(max=1)

    def _are_brands(self, brands: pl.DataFrame) -> np.ndarray:
        """A brand's word that other products' reviews mostly use is an ordinary word: "Sharp"."""
        terms = self.clauses.terms
        places = np.flatnonzero(self._count(brands["term"].to_numpy())[terms])
        own = brands["product_no"].to_numpy().astype(np.int64) << 32 | brands["term"].to_numpy()
        is_own = np.isin(self.product_of[self.clauses.clause_of[places]] << 32 | terms[places], own)
        return 2 * self._count(terms[places[is_own]]) > self.uses


def _with_negations(by_term: np.ndarray) -> np.ndarray:
    return by_term[np.arange(len(by_term)) & ~NEGATED]
