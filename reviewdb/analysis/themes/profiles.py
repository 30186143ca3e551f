"""Describes each pattern by the sentences that it occurs in."""

import numpy as np

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT
from reviewdb.analysis.themes.usage import Usage
from reviewdb.analysis.themes.words import ranges, spread

SENTENCES_A_PATTERN = 100
COMMONEST_TERMS = 800
# The parts of a cosine: the same terms, terms with like word vectors, and the same feature.
SAME_TERMS, LIKE_TERMS, SAME_FEATURE = 0.4, 0.4, 0.2
POWER = 0.7
# Between these cosines of their vectors, two words go from being unrelated to being synonyms.
UNRELATED, SYNONYMS = 0.58, 0.76


class Profiles:
    """Each array has a row for each pattern."""

    def __init__(self, patterns: Candidates, usage: Usage) -> None:
        clauses, counts, side = usage.clauses, usage.counts[patterns.side], patterns.side
        taken = patterns["reviews"].clip(max=SENTENCES_A_PATTERN)
        drawn, pattern_of = spread(patterns["start"], patterns["reviews"], SENTENCES_A_PATTERN)
        drawn = clauses.clause_of[patterns.uses[drawn, 0]]
        bounds, sentences = np.searchsorted(clauses.positions, clauses.words.offsets), clauses.sentence_of[drawn]
        lengths = np.diff(bounds)[sentences]
        own, common = np.c_[patterns["one"], patterns["other"]], np.flatnonzero(counts > 1)
        terms = np.union1d(common[np.argsort(-counts[common], kind="stable")[:COMMONEST_TERMS]], own)
        column_of = np.full(len(counts), -1)
        column_of[terms] = np.arange(len(terms))
        neighbours = column_of[clauses.terms[ranges(bounds[sentences], lengths)]]
        cells = (np.repeat(pattern_of, lengths) * len(terms) + neighbours)[neighbours >= 0]
        cells, together = np.unique(cells, return_counts=True)
        row, column = np.divmod(cells, len(terms))
        is_own = (terms[column, None] == own[row]).any(1)
        # The share of its sentences that hold a term. Once may be chance.
        shares = np.where(is_own, 1, ((together - 1) / (taken[row] - 1).clip(1)).clip(0, 1))

        usual = counts[terms] / usage.totals[side] * lengths.mean()
        excess = np.where(is_own, 1, (shares - usual[column]).clip(0))
        ratios = usage.ratio(counts[terms], usage.counts[-side][terms], side)
        weights = np.log(1 + 1 / usual.clip(0.004, 0.15)) * ratios.clip(1, 8) ** 0.25
        weights *= np.select([usage.is_kind[terms] | (terms == SENTIMENT), usage.is_general[terms]], [0.15, 0.7], 1)
        # How far its sentences share other words than its own. It is near 0 for a word that could be said of anything.
        self.focus = np.bincount(row, ~is_own * (excess * weights[column]) ** 2, len(taken)) ** 0.5
        # The share of its clauses that speak of each feature.
        self.features = np.zeros((len(taken), max(usage.features.max(), usage.names_feature.max()) + 1), np.float32)
        np.add.at(self.features, (pattern_of, usage.features[drawn]), 1 / taken[pattern_of])
        self.features[:, 0] = 0

        # A negated term shares its stem's column, so that "not working" is like "stopped working".
        same_terms, stem_columns = (
            np.zeros((len(taken), len(terms)), np.float32),
            np.searchsorted(terms, terms & ~NEGATED),
        )
        np.maximum.at(same_terms, (row, stem_columns[column]), excess**POWER * weights[column])
        word_vectors = unit(usage.terms.vectors(usage.spellings[terms])) * (terms != SENTIMENT)[:, None]
        # Bare sentiment has little but its feature to tell it apart: "great screen" is "lovely display".
        features = self.features * np.where(own[:, :1] == SENTIMENT, 2, 1).astype(np.float32)
        parts = [unit(same_terms), unit(same_terms @ word_vectors), features]
        scales = np.sqrt([SAME_TERMS, LIKE_TERMS, SAME_FEATURE], dtype=np.float32)
        self.vectors = unit(np.hstack([part * scale for part, scale in zip(parts, scales, strict=True)]))

        self._columns, self._synonymy = column_of[own], _synonymy(terms, word_vectors)
        self._shares = np.zeros_like(same_terms)
        self._shares[row, column] = shares
        # The feature that a term names, if it is used on both sides or is no opinion: "picture", but not "blurry".
        phrased = np.bincount(clauses.terms, usage.in_phrase) / np.bincount(clauses.terms).clip(1)
        is_thing = (ratios < 3) | (phrased[terms] < 0.3 * usage.phrase_recall)
        self.named = (usage.names_feature[terms] * is_thing * ~usage.is_general[terms])[self._columns]

    def implication(self, leaders: np.ndarray, are_claims: np.ndarray) -> np.ndarray:
        """The share of each pattern's sentences that say the rarer-said term of each of some leaders, or a synonym.

        Any clause on a feature partly says the thing that a claim is about: "blurry shots" implies "blurry pictures".
        """
        columns, places = np.unique(self._columns[leaders], return_inverse=True)
        said = (self._shares @ self._synonymy[:, columns]).clip(max=1)
        named = self.named[leaders] * (are_claims & ((self.named[leaders] > 0).sum(1) == 1))[:, None]
        by_term = [np.maximum(said[:, places[:, end]], 0.7 * self.features[:, named[:, end]]) for end in (0, 1)]
        return np.minimum(*by_term)

    def synonymy(self, patterns: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Between the second terms of some patterns and of others."""
        return self._synonymy[np.ix_(self._columns[patterns, 1], self._columns[others, 1])]


def _synonymy(terms: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    synonymy = ((vectors @ vectors.T - UNRELATED) / (SYNONYMS - UNRELATED)).clip(0, 1)
    synonymy *= (terms & NEGATED)[:, None] == (terms & NEGATED)
    np.fill_diagonal(synonymy, 1)
    return synonymy


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
