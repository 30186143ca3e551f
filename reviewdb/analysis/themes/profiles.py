"""Describes each pattern by the sentences that it occurs in."""

from typing import NamedTuple

import numpy as np

from reviewdb.analysis.themes.clauses import ranges
from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.terms import VERDICT
from reviewdb.analysis.themes.usage import Usage

SENTENCES_A_PATTERN = 100
COMMONEST_TERMS = 1000
# The parts of a cosine: the same terms, terms with like word vectors, and the same feature.
SAME_TERMS, LIKE_TERMS, SAME_FEATURE = 0.4, 0.4, 0.2
POWER = 0.7


class Profiles(NamedTuple):
    vectors: np.ndarray
    # How far its sentences share other words than its own. It is near 0 for a word that could be said of anything.
    focus: np.ndarray
    # The share of its clauses that speak of each feature.
    features: np.ndarray


def profiles(patterns: Candidates, usage: Usage) -> Profiles:
    clauses, counts, reviews = usage.clauses, usage.counts[patterns.side], patterns["reviews"]
    taken = reviews.clip(max=SENTENCES_A_PATTERN)
    pattern_of = np.repeat(np.arange(len(taken)), taken)
    spread = ranges(np.zeros_like(taken), taken) * reviews[pattern_of] // taken[pattern_of]
    drawn = patterns.clauses[patterns["start"][pattern_of] + spread]
    sentences = clauses.sentence_of[drawn]
    lengths = np.diff(usage.sentence_bounds)[sentences]
    neighbours = clauses.terms[ranges(usage.sentence_bounds[sentences], lengths)]

    own, common = np.c_[patterns["one"], patterns["other"]], np.flatnonzero(counts > 1)
    columns = np.union1d(common[np.argsort(-counts[common], kind="stable")[:COMMONEST_TERMS]], own)
    column_of = np.full(len(counts), -1)
    column_of[columns] = np.arange(len(columns))
    cells = np.repeat(pattern_of, lengths) * len(columns) + column_of[neighbours]
    cells, together = np.unique(cells[column_of[neighbours] >= 0], return_counts=True)
    row, column = np.divmod(cells, len(columns))
    is_own = (columns[column, None] == own[row]).any(1)

    # The share of its sentences that hold a term, beyond the share of any sentences. Once may be chance.
    usual = counts[columns] / usage.totals[patterns.side] * lengths.mean()
    excess = np.where(is_own, 1, ((together - 1) / (taken[row] - 1).clip(1) - usual[column]).clip(0, 1))
    ratios = usage.ratio(counts[columns], usage.counts[-patterns.side][columns], patterns.side)
    weights = np.log(1 + 1 / usual.clip(0.004, 0.15)) * ratios.clip(1, 8) ** 0.25
    weights *= np.where(
        usage.is_kind[columns] | (columns <= VERDICT), 0.15, np.where(usage.is_general[columns], 0.7, 1)
    )
    terms = np.zeros((len(taken), len(columns)), np.float32)
    terms[row, column] = excess**POWER * weights[column]
    like_terms = terms @ unit(usage.terms.vectors(usage.spellings[columns]))

    features = np.zeros((len(taken), usage.features.max() + 1), np.float32)
    np.add.at(features, (pattern_of, usage.features[drawn]), 1 / taken[pattern_of])
    # Verdicts have little else to tell them apart: "great screen" is "lovely display".
    feature_weights = np.where(own[:, :1] == VERDICT, 2, 1).astype(np.float32) * SAME_FEATURE**0.5
    parts = [unit(terms) * SAME_TERMS**0.5, unit(like_terms) * LIKE_TERMS**0.5, features[:, 1:] * feature_weights]
    focus = np.bincount(row, ~is_own * (excess * weights[column]) ** 2, len(taken)) ** 0.5
    return Profiles(unit(np.hstack(parts)), focus, features[:, 1:])


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
