"""Compares patterns with the leaders of themes."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.profiles import EXAMPLES, Profiles
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT
from reviewdb.analysis.themes.usage import Usage
from reviewdb.analysis.themes.words import ranges

# A pattern is compared with a leader if the cosine of their contexts and the share of its reviews add up to this.
RELATED = 0.5


def roles(patterns: Candidates, usage: Usage) -> np.ndarray:
    """Each pattern's term for the thing, and then its term for the fault or the merit, which is the more lopsided."""
    terms = np.c_[patterns["one"], patterns["other"]]
    scores = np.log(usage.term_ratios(patterns.side)[terms]) - 2 * usage.aspect_shares[terms]
    scores += 3 * (terms & NEGATED) + 9 * (terms == SENTIMENT)
    return np.take_along_axis(terms, scores.argsort(1, kind="stable"), 1)


def pair_features(
    patterns: Candidates, usage: Usage, profiles: Profiles, leaders: np.ndarray, is_wanted: np.ndarray
) -> pl.DataFrame:
    """A row for each `pattern` and each `leader` that it may be a wording of, among the wanted pairs."""
    clauses, reviews, terms = usage.clauses, patterns["reviews"], roles(patterns, usage)
    same_review = _overlaps(patterns, leaders, usage.review_of[clauses.clause_of])
    same_sentence = _overlaps(patterns, leaders, clauses.sentence_of[clauses.clause_of])
    cosines = profiles.contexts @ profiles.contexts[leaders].T
    # "Too small" and "too big" have the same contexts.
    ends = np.sign((usage.scale_ends[terms] * (1 - 2 * (terms & NEGATED))).sum(1)).astype(np.int8)
    owners = np.where(patterns["is_peculiar"], patterns["product_no"], np.nan)
    is_related = (cosines + same_review >= RELATED) | (owners[:, None] == owners[leaders])
    cells = np.nonzero(is_related & (ends[:, None] * ends[leaders] >= 0) & is_wanted)
    pattern, leader = cells[0], leaders[cells[1]]

    own, led = profiles.terms.searchsorted(terms)[[pattern, leader]]
    is_same, vectors = own[:, :, None] == led[:, None, :], profiles.word_vectors
    likeness = np.where(is_same, 1, ((vectors @ vectors.T)[own[:, :, None], led[:, None, :]] / 0.55 - 0.45).clip(0, 1))
    # How far the pattern, or else its sentences, say each of the leader's terms.
    thing, fault = np.maximum(likeness.max(1), profiles.shares[pattern[:, None], led]).T
    is_negated = (terms & NEGATED).any(1)
    features = patterns.table["feature"].rank("dense").fill_null(0).to_numpy()
    sure = patterns["feature_confidence"][[pattern, leader]].min(0)
    elsewhere, usual = same_review[cells] - same_sentence[cells], reviews[leader] / (usage.review_of[-1] + 1)
    described = {
        "context": cosines[cells],
        "same_sentence": same_sentence[cells],
        "same_review": np.log((elsewhere.clip(0) + 0.03) / (usual + 0.03)),
        "other_feature": sure * (features[pattern] != features[leader]),
        "same_feature": sure * (features[pattern] == features[leader]),
        "says_leader": np.maximum(thing, patterns["is_single"][leader])
        * np.maximum(fault, patterns["is_bare"][leader]),
        "said_by_leader": np.maximum(likeness.max(2), profiles.shares[leader[:, None], own]).min(1),
        "one_negated": is_negated[pattern] != is_negated[leader],
        "is_vaguer": (patterns["is_bare"] | patterns["is_topic"])[pattern] & ~patterns["is_bare"][leader],
        "claim": patterns["claim"][pattern],
        "leader_claim": patterns["claim"][leader],
        "leader_specific": patterns["specific"][leader],
        "polarisation": patterns["polarisation"][pattern],
        "general": usage.is_general[terms].mean(1)[pattern],
        "is_praise": np.full(len(pattern), patterns.side > 0),
    }
    return pl.DataFrame(described).cast(pl.Float32).with_columns(pattern=pattern, leader=leader)


def _overlaps(patterns: Candidates, leaders: np.ndarray, unit_of: np.ndarray) -> np.ndarray:
    """The share of each pattern's reviews, or sentences, that have each leader. `unit_of` numbers them by place."""
    sizes = patterns["reviews"][leaders]
    units = unit_of[patterns.uses[ranges(patterns["start"][leaders], sizes), 0]]
    order, counts = units.argsort(), np.bincount(units, minlength=unit_of[-1] + 1)
    uses, rows = patterns.examples(EXAMPLES)
    wanted = unit_of[uses[:, 0]]
    found = np.arange(len(leaders)).repeat(sizes)[order][ranges((counts.cumsum() - counts)[wanted], counts[wanted])]
    shares, cells = np.zeros(len(patterns.table) * len(leaders), np.float32), rows.repeat(counts[wanted])
    np.add.at(shares, cells * len(leaders) + found, (1 / (np.bincount(rows) + 1)).astype(np.float32)[cells])
    return shares.reshape(len(patterns.table), len(leaders))
