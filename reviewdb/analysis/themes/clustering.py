"""Groups the patterns that say the same thing."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import ranges
from reviewdb.analysis.themes.patterns import Usage
from reviewdb.analysis.themes.terms import NEGATION, Terms

SENTENCES_A_PATTERN = 100
MOST_TERMS = 1500
SIMILARITY = 0.62
DENSE = 0.45
FEATURE = 0.15
POWER = 0.5
JOIN_SHARE = 0.4
NARROW = 0.05
FOCUS = 0.0


def profiles(
    patterns: pl.DataFrame, uses: np.ndarray, usage: Usage, terms: Terms, side: int
) -> tuple[np.ndarray, np.ndarray]:
    """A unit vector for each pattern, from the terms of the sentences that it occurs in."""
    clauses, reviews = usage.clauses, patterns["reviews"].to_numpy()
    taken = reviews.clip(max=SENTENCES_A_PATTERN)
    pattern_of = np.repeat(np.arange(len(patterns)), taken)
    spread = ranges(np.zeros_like(taken), taken) * reviews[pattern_of] // taken[pattern_of]
    drawn = uses[(reviews.cumsum() - reviews)[pattern_of] + spread]
    sentences = clauses.sentence_of[drawn]
    bounds = usage.sentence_bounds
    lengths = np.diff(bounds)[sentences]
    found = clauses.terms[ranges(bounds[sentences], lengths)]

    counts = usage.counts[side]
    common = np.flatnonzero(counts > 1)
    own = patterns.select("one", "other").to_numpy()
    columns = np.union1d(common[np.argsort(-counts[common], kind="stable")[:MOST_TERMS]], own)
    column_of = np.full(len(counts), len(columns))
    column_of[columns] = np.arange(len(columns))
    cells = np.repeat(pattern_of, lengths) * (len(columns) + 1) + column_of[found]
    cells, together = np.unique(cells, return_counts=True)
    row, column = np.divmod(cells, len(columns) + 1)
    kept = column < len(columns)
    row, column, together = row[kept], column[kept], together[kept]
    usual = counts[columns] / counts.sum() * lengths.mean()
    excess = ((together - 1) / (taken[row] - 1).clip(1) - usual[column]).clip(0, 1)
    excess[(columns[column, None] == own[row]).any(1)] = 1
    ratio = usage.ratios(side, columns)
    weights = np.log(1 + 1 / usual.clip(0.004)) * ratio.clip(1, 8) ** 0.25 * np.where(usage.is_general[columns], 0.7, 1)
    weights[columns == NEGATION] = 0.5
    sparse = np.zeros((len(patterns), len(columns)), np.float32)
    sparse[row, column] = excess**POWER * weights[column]
    is_context = (columns[column, None] != own[row]).all(1) & (columns[column] != NEGATION)
    focus = np.bincount(row, is_context * (excess * weights[column]) ** 2, len(patterns)) ** 0.5
    spelling = np.zeros(len(counts), np.int64)
    spelling[clauses.terms] = clauses.word_ids
    dense = sparse @ unit(terms.vectors(spelling[columns]))
    features = np.zeros((len(patterns), usage.features.max() + 1), np.float32)
    np.add.at(features, (pattern_of, usage.features[drawn]), 1 / taken[pattern_of])
    blocks = [unit(sparse) * (1 - DENSE - FEATURE) ** 0.5, unit(dense) * DENSE**0.5, features[:, 1:] * FEATURE**0.5]
    return unit(np.hstack(blocks)), np.c_[focus, features[:, 1:].max(1, initial=0)]


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)


def group(patterns: pl.DataFrame, uses: np.ndarray, usage: Usage, terms: Terms, side: int) -> pl.DataFrame:
    """Add each pattern's `group` and `centrality`. Known patterns keep to their `theme_id`."""
    vectors, focus = profiles(patterns, uses, usage, terms, side)
    reviews, known = patterns["reviews"].to_numpy(), patterns["theme_id"].fill_null(-1).to_numpy()
    one, other = patterns["one"].to_numpy(), patterns["other"].to_numpy()
    is_topic = (one == other) & ~patterns["is_polar"].to_numpy() & (known < 0)
    similarity = vectors @ vectors.T
    groups = np.full(len(patterns), -1)
    # Each group's weighted sum of similarities to every pattern, and the square of the length of its summed vector.
    sums, squares, count = np.zeros_like(similarity), np.ones(len(patterns), np.float32) * 1e-9, 0
    group_of_theme: dict[int, int] = {}
    for pattern in np.flatnonzero(~is_topic).tolist():
        cosines = sums[:count, pattern] / np.sqrt(squares[:count])
        if known[pattern] >= 0:
            best = group_of_theme.setdefault(known[pattern], count)
        else:
            best = int(cosines.argmax()) if count and cosines.max() >= SIMILARITY else count
        count = max(count, best + 1)
        weight = reviews[pattern]
        squares[best] += 2 * weight * sums[best, pattern] + weight**2
        sums[best] += weight * similarity[pattern]
        groups[pattern] = best
    centrality = sums[groups, np.arange(len(patterns))] / np.sqrt(squares[groups])

    starts = reviews.cumsum() - reviews
    ratios = usage.ratios(side, one)
    for pattern in np.flatnonzero(is_topic).tolist():
        term = one[pattern]
        pairs = np.flatnonzero(((one == term) | (other == term)) & ~is_topic)
        centrality[pattern] = 0.5
        if len(pairs):
            best = np.bincount(groups[pairs], reviews[pairs]).argmax()
            members = pairs[groups[pairs] == best]
            own = uses[starts[pattern] : starts[pattern] + reviews[pattern]]
            if np.isin(own, uses[ranges(starts[members], reviews[members])]).mean() >= JOIN_SHARE:
                groups[pattern] = best
        elif reviews[pattern] <= NARROW * usage.review_of[-1] and ratios[pattern] > 1.5:
            groups[pattern], count = count, count + 1
    return patterns.with_columns(group=groups, centrality=centrality, focus=focus[:, 0], featured=focus[:, 1]).filter(
        pl.col("group") >= 0
    )
