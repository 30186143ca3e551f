"""Groups the patterns that say the same thing."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.profiles import Profiles, profiles
from reviewdb.analysis.themes.terms import NEGATION, VERDICT
from reviewdb.analysis.themes.usage import Usage

NONE = -1
# The cosine at which a pattern joins a group.
SIMILAR = 0.56
# Two groups merge if their cosine and the share of the smaller's reviews that are the larger's add up to this.
MERGE = 0.9
RELATED = 0.35
# A topic joins a group that has this share of its uses.
COVERED = 0.6


def group(patterns: Candidates, usage: Usage) -> pl.DataFrame:
    """The patterns that belong to a group, with its number and their `centrality` in it."""
    described = profiles(patterns, usage)
    similarity = described.vectors @ described.vectors.T
    is_known = patterns.table["theme_id"].is_not_null().to_numpy()
    is_verdict = (patterns["one"] == VERDICT) & ~is_known
    is_claim = is_known | (patterns["is_claim"] & ~is_verdict)
    groups = _follow_leaders(patterns, similarity, np.r_[np.flatnonzero(is_claim), np.flatnonzero(is_verdict)])
    groups = _merge(patterns, usage, similarity, groups)
    _add_topics(patterns, usage, groups, ~is_claim & ~is_verdict)
    centrality = _cosines(patterns, similarity, groups)[0][groups, np.arange(len(groups))]
    table = patterns.table.with_columns(
        group=groups, centrality=centrality, focus=described.focus, featured=described.features.max(1, initial=0)
    )
    return table.filter((groups != NONE) & _is_specific(patterns, usage, described, groups))


def _follow_leaders(patterns: Candidates, similarity: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Each pattern joins the group whose mean is nearest, or starts one. A group is numbered by its first pattern."""
    groups, weights = np.full(len(similarity), NONE), patterns["reviews"]
    theme_ids = patterns.table["theme_id"].to_list()
    # Each group's weighted sum of cosines with every pattern, and the squared length of its summed vector.
    sums, squares = np.zeros_like(similarity), np.zeros(len(similarity))
    leaders, count = np.zeros(len(similarity), np.int64), 0
    place_of_theme: dict[int, int] = {}
    for pattern in order.tolist():
        if theme_ids[pattern] is not None:
            place = place_of_theme.setdefault(theme_ids[pattern], count)
        else:
            cosines = (sums[:count, pattern] / np.sqrt(squares[:count]) + similarity[pattern, leaders[:count]]) / 2
            place = int(cosines.argmax()) if count and cosines.max() >= SIMILAR else count
        if place == count:
            leaders[place], count = pattern, count + 1
        squares[place] += 2 * weights[pattern] * sums[place, pattern] + weights[pattern] ** 2
        sums[place] += weights[pattern] * similarity[pattern]
        groups[pattern] = leaders[place]
    return groups


def _cosines(patterns: Candidates, similarity: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Between each group's mean and each pattern, and between the means."""
    sums = _summed(similarity, patterns["reviews"], groups)
    products = _summed(sums.T, patterns["reviews"], groups)
    lengths = np.sqrt(products.diagonal()).clip(1e-9)
    return sums / lengths[:, None], products / lengths[:, None] / lengths


def _summed(rows: np.ndarray, weights: np.ndarray, groups: np.ndarray) -> np.ndarray:
    sums = np.zeros(rows.shape, np.float32)
    for row in np.flatnonzero(groups != NONE).tolist():
        sums[groups[row]] += float(weights[row]) * rows[row]
    return sums


def _merge(patterns: Candidates, usage: Usage, similarity: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """ "Oil" and "dust" are unlike as words, but the same reviews have both."""
    members = pl.DataFrame(
        {"group": np.repeat(groups, patterns["reviews"]), "review": usage.review_of[patterns.clauses]}
    )
    members = members.filter(pl.col("group") != NONE).unique()
    pairs = members.join(members, on="review").group_by("group", "group_right").len()
    shared = np.zeros_like(similarity)
    shared[pairs["group"], pairs["group_right"]] = pairs["len"]
    sizes, all_reviews = shared.diagonal(), members["review"].n_unique()
    cosines = (_cosines(patterns, similarity, groups)[1] + similarity) / 2
    is_known = patterns.table["theme_id"].is_not_null().to_numpy()
    into, is_kept = np.arange(len(groups)), is_known & (sizes > 0)
    for each in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist():
        if is_known[each]:
            continue
        overlaps = ((shared[each] - 1) / max(sizes[each] - 1, 1) - sizes / all_reviews).clip(0)
        scores = np.maximum(cosines[each] / SIMILAR, (cosines[each] + overlaps) / MERGE) * is_kept
        best = scores.argmax()
        if scores[best] < 1:
            is_kept[each] = True
        else:
            into[each] = best if cosines[each, best] >= RELATED else NONE
    return np.where(groups == NONE, NONE, into[groups])


def _add_topics(patterns: Candidates, usage: Usage, groups: np.ndarray, is_topic: np.ndarray) -> None:
    """A complaint of "dust" is one of "dust on the sensor", if many of the reviews that have the one have the other."""
    uses = pl.DataFrame({"pattern": np.repeat(np.arange(len(groups)), patterns["reviews"])})
    uses = uses.with_columns(review=usage.review_of[patterns.clauses], group=groups[uses["pattern"]])
    terms = patterns.table.select("one", "other").with_row_index("pattern").cast(pl.Int64).unpivot(index="pattern")
    own_terms = terms.select(group=groups[terms["pattern"]], term="value").unique()
    claims = uses.filter(pl.col("group") != NONE).select("review", "group").unique()
    best = (
        uses.filter(is_topic[uses["pattern"]])
        .drop("group")
        .join(claims, on="review")
        .group_by("pattern", "group")
        .len()
        # The group must already have the topic's terms.
        .join(terms, on="pattern")
        .join(own_terms, left_on=["group", "value"], right_on=["group", "term"], how="semi")
        .filter(pl.len().over("pattern", "group") == 2)
        .sort("len", "group")
        .unique("pattern", keep="last")
    )
    pattern, is_verdict = best["pattern"].to_numpy(), patterns["one"][best["group"]] == VERDICT
    covered = best["len"].to_numpy() / patterns["reviews"][pattern]
    # A group that a bare verdict leads ("poor battery") takes in whatever else is said against its topic.
    best = best.filter(
        np.where(is_verdict, covered >= COVERED / 3, (covered >= COVERED) & patterns["is_lopsided"][pattern])
    )
    groups[best["pattern"]] = best["group"]


def _is_specific(patterns: Candidates, usage: Usage, described: Profiles, groups: np.ndarray) -> np.ndarray:
    """Whether each pattern's group says what is wrong, or good, with something in particular."""
    one, other, weights = patterns["one"], patterns["other"], patterns["reviews"] * (groups != NONE)

    def mean(values: np.ndarray) -> np.ndarray:
        return (np.bincount(groups.clip(0), weights * values) / np.bincount(groups.clip(0), weights).clip(1))[
            groups.clip(0)
        ]

    is_general = mean((one == NEGATION) & usage.is_general[other]) > 0.5
    is_placed = (mean(described.features.max(1, initial=0)) >= 0.55) | (
        mean(described.focus) >= np.where(is_general, 2, 0.5)
    )
    # A bare verdict on a thing is a complaint only where little else is said against it.
    sizes = np.bincount(groups.clip(0), weights)[groups.clip(0)]
    is_bare = mean(one == VERDICT) > 0.8
    largest = np.zeros(len(usage.is_general))
    for terms in (one, other):
        np.maximum.at(largest, terms, patterns["reviews"] * (groups != NONE) * ~is_bare)
    is_explained = is_bare & (patterns.side < 0) & (mean(largest[other]) >= 0.5 * sizes)
    is_known = mean(patterns.table["theme_id"].is_not_null().to_numpy()) > 0
    return is_known | (is_placed & ~is_explained)
