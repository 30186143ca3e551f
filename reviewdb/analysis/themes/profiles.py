"""Describes each pattern by the sentences that it occurs in."""

import numpy as np

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.terms import SENTIMENT, unit
from reviewdb.analysis.themes.usage import Usage
from reviewdb.analysis.themes.words import ranges

EXAMPLES, COMMONEST_TERMS = 40, 600


class Profiles:
    """Each array has a row for each pattern."""

    def __init__(self, patterns: Candidates, usage: Usage) -> None:
        clauses, counts = usage.clauses, usage.counts[patterns.side]
        own = np.c_[patterns["one"], patterns["other"]]
        self.terms = np.union1d(np.argsort(-counts, kind="stable")[: min(COMMONEST_TERMS, (counts > 0).sum())], own)
        column_of = np.full(len(counts), -1)
        column_of[self.terms] = np.arange(len(self.terms))
        self.word_vectors = unit(clauses.words.terms.vectors(usage.spellings[self.terms]))
        self.word_vectors[self.terms == SENTIMENT] = 0

        uses, rows = patterns.examples(EXAMPLES)
        bounds = np.searchsorted(clauses.positions, clauses.words.offsets)
        sentences = clauses.sentence_of[clauses.clause_of[uses[:, 0]]]
        lengths = np.diff(bounds)[sentences]
        beside = column_of[clauses.terms[ranges(bounds[sentences], lengths)]]
        cells, together = np.unique((rows.repeat(lengths) << 16 | beside)[beside >= 0], return_counts=True)
        row, column = cells >> 16, cells & 0xFFFF
        is_own = (column[:, None] == column_of[own][row]).any(1)
        # The share of its sentences that hold each term. Once may be chance.
        shares = np.where(is_own, 1, ((together - 1) / (np.bincount(rows)[row] - 1).clip(2)).clip(max=1))
        self.shares = np.zeros((len(own), len(self.terms)), np.float32)
        self.shares[row, column] = shares

        usual = counts[self.terms] / usage.totals[patterns.side] * lengths.mean()
        weights = np.log(1 + 1 / usual.clip(0.004, 0.15)) * np.where(usage.is_general[self.terms], 0.6, 1)
        weights[usage.is_kind[self.terms] | (self.terms == SENTIMENT)] = 0
        excess = (shares - usual[column] * ~is_own).clip(0) * weights[column]
        # How far its sentences share other words than its own. It is near 0 for a word that could be said of anything.
        self.focus = np.bincount(row, ~is_own * excess**2, len(own)) ** 0.5
        weighted = np.zeros_like(self.shares)
        weighted[row, column] = excess
        self.contexts = unit(weighted @ self.word_vectors)
