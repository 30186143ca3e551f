"""Groups the patterns that say the same thing. A group is numbered by its first pattern, its leader."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.profiles import Profiles, unit
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT
from reviewdb.analysis.themes.usage import Usage

NONE = -1
# A pattern joins a leader if this share of its sentences say the leader's terms, and their cosine is this high.
IMPLIES, RELATED = 0.55, 0.4
# Two groups merge if their cosine is this high, or if it adds up to this with the share of the smaller's reviews that
# are the larger's.
SIMILAR, SIMILAR_AND_SHARED = 0.68, 0.92
# The share counts for more where both stand out in one product, and more again if their leaders have a term in common.
SAME_PRODUCT, SAME_PRODUCT_AND_TERM = 1.5, 0.42
# A claim that no more reviews than this make may merge into bare sentiment on its topic.
FEW = 5
# Bare sentiment in this many reviews needs no help from its topic, which would only dilute it.
ENOUGH = 60


class Clustering:
    def __init__(self, patterns: Candidates, usage: Usage) -> None:
        self.patterns, self.usage, self.profiles = patterns, usage, Profiles(patterns, usage)
        one, other = patterns["one"], patterns["other"]
        self.is_single, self.is_bare = one == other, one == SENTIMENT
        self.is_general = usage.is_general[one] & usage.is_general[other]
        # "Can't login" needs no other word.
        self.is_denial = self.is_single & (one & NEGATED > 0) & (patterns["polarisation"] > 0.9) & (patterns.side < 0)
        # "Poor battery" doesn't say what is wrong, and "stopped working" doesn't say with what.
        self.is_vague = self.is_bare | self.is_general
        self.can_lead = patterns["is_known"] | patterns["is_claim"]
        self.can_lead |= patterns["is_fault"] & ~self.is_single & ~self.is_general
        self.can_lead |= self.is_bare & ((usage.names_feature[other] > 0) | patterns["is_peculiar"])
        self.implies = self._implication()

    def table(self) -> pl.DataFrame:
        """The patterns that belong to a group, with its number and their `centrality` in it."""
        # A merged group can be near enough to one that neither of its parts was.
        groups = self._merged(self._merged(self._following_leaders()))
        centrality = (self._centroids(groups)[groups] * self.profiles.vectors).sum(1)
        # A word that stands in for a pair, or is general, counts only where it is said of nothing else.
        stands_in = ~self.is_single[groups] & ~self.is_bare[groups] & ~self.patterns["is_peculiar"]
        # One product's own fault is listed even if the model sees no complaint in its name.
        is_claim = self.patterns["is_claim"] | (self.patterns["is_fault"] & self.patterns["is_peculiar"])
        table = self.patterns.table.with_columns(
            group=groups,
            leads=groups == np.arange(len(groups)),
            centrality=centrality,
            is_claim=is_claim,
            is_denial=self.is_denial,
            is_loose=self.is_single & (stands_in | self.is_general) & ~self.is_denial,
            is_vague=self.is_vague[groups] | (self._mean(is_claim, groups) < 1 / 3),
        )
        return table.filter((groups != NONE) & self._is_placed(groups))

    def _implication(self) -> np.ndarray:
        """How far each pattern implies each that can lead."""
        leaders, is_claim = np.flatnonzero(self.can_lead), self.patterns["is_claim"]
        implies = np.zeros((len(is_claim), len(is_claim)), np.float32)
        implies[:, leaders] = self.profiles.implication(leaders, (is_claim & ~self.is_single)[leaders])
        # "Lens scratched" and "screen scratched" imply "scratched", but are different things.
        is_narrow = ~(self.usage.is_general[self.patterns["one"]] | self.usage.is_general[self.patterns["other"]])
        implies[np.ix_(is_claim & is_narrow & self.profiles.named.any(1) & ~self.is_single, self.is_single)] = 0
        implies[np.ix_(~self.is_single, self.is_single & self.is_general)] = 0
        # "Poor sound" takes in "bad audio", but not "sound is low".
        implies[:, self.is_bare] = 0
        implies[np.ix_(self.is_bare, self.is_bare)] = self.profiles.synonymy(self.is_bare, self.is_bare)
        # A mere topic adds the sentences that lack the leader's words, which may say something else.
        is_topic = ~(is_claim | self.patterns["is_fault"] | self.is_bare)
        implies[is_topic] *= 0.75
        implies[self.is_single & (is_topic | self.is_general & ~is_claim)] = 0
        # But any complaint of a thing that is often judged outright, or is peculiar to a product, is one of
        # "poor battery".
        bare_of = np.full(len(self.usage.terms), NONE)
        bare_of[self.patterns["other"][self.is_bare]] = np.flatnonzero(self.is_bare)
        bare = bare_of[self.patterns["other"]]
        is_thing = self.is_single & ~is_claim & ~self.is_general
        is_thing &= (bare == NONE) | (self.patterns["reviews"][bare] < ENOUGH)
        is_judged = is_thing & self.patterns["is_judged"]
        joins = is_judged | (is_thing & self.patterns["is_peculiar"])
        implies[np.ix_(joins, self.is_bare)] = self.profiles.synonymy(joins, self.is_bare)
        # If the thing is one product's trouble, it goes wherever its bare sentiment does.
        follows = is_judged & self.patterns["is_peculiar"] & (bare != NONE)
        implies[follows] = np.maximum(implies[follows], implies[bare[follows]])
        return implies * ~self._are_opposed(np.arange(len(implies)))

    def _are_opposed(self, chosen: np.ndarray) -> np.ndarray:
        """Between each two patterns: "too small" and "too big", or "cancelled" and "couldn't cancel"."""
        terms = np.c_[self.patterns["one"], self.patterns["other"]][chosen]
        ends = np.sign((self.usage.scale_ends[terms] * (1 - 2 * (terms & NEGATED))).sum(1)).astype(np.int8)
        are_opposed = ends[:, None] * ends < 0
        terms = terms.astype(np.int32)
        for negation in np.where(self.usage.is_general[terms] | self.is_bare[chosen, None], NONE, terms ^ NEGATED).T:
            are_opposed |= (negation[:, None] == terms[:, 0]) | (negation[:, None] == terms[:, 1])
        return are_opposed

    def _following_leaders(self) -> np.ndarray:
        """Commonest first, each pattern joins a leader that it implies, or else leads if it can."""
        theme_ids, vectors = self.patterns.table["theme_id"].to_list(), self.profiles.vectors
        # A word that is mostly said of one thing waits for the pair that says so: "blurry", for "blurry pictures".
        waits = self.is_single & (self.implies[:, self.can_lead & ~self.is_single] >= IMPLIES).any(1)
        turns = np.select([self.patterns["is_known"], waits | ~self.can_lead, self.is_bare], [0, 3, 2], 1)
        groups, leads = np.full(len(turns), NONE), np.zeros(len(turns), bool)
        leader_of_theme: dict[int, int] = {}
        for pattern in np.lexsort((self.patterns.table["pattern_no"].fill_null(0).to_numpy(), turns)).tolist():
            implied = np.flatnonzero(leads & (self.implies[pattern] >= IMPLIES))
            cosines = vectors[implied] @ vectors[pattern]
            if theme_ids[pattern] is not None:
                groups[pattern] = leader_of_theme.setdefault(theme_ids[pattern], pattern)
            elif cosines.max(initial=0) >= RELATED:
                groups[pattern] = implied[cosines.argmax()]
            elif self.can_lead[pattern]:
                groups[pattern] = pattern
            leads[pattern] = groups[pattern] == pattern
        return groups

    def _merged(self, groups: np.ndarray) -> np.ndarray:
        """Merge the groups whose sentences are alike, or whose reviews are the same: "oil" and "dust"."""
        leaders = np.unique(groups[groups != NONE])
        sizes, overlaps = self._overlaps(np.where(groups == NONE, NONE, np.searchsorted(leaders, groups)), len(leaders))
        means, firsts = self._centroids(groups)[leaders], self.profiles.vectors[leaders]
        # The product that each group's commonest pattern stands out in.
        products = self.patterns["most_of"][np.unique(groups, return_index=True)[1][-len(leaders) :]]
        same_product = (products[:, None] == products) & (products > 0)
        overlaps *= np.where(same_product, SAME_PRODUCT, 1)
        terms = np.c_[self.patterns["one"], self.patterns["other"]][leaders]
        share_term = ((terms[:, None, :, None] == terms[:, None]) & (terms[:, None] != SENTIMENT)).any((2, 3))
        overlaps += SAME_PRODUCT_AND_TERM * (same_product & share_term)
        cosines = means @ means.T
        scores = np.maximum((cosines + firsts @ firsts.T) / 2 / SIMILAR, (cosines + overlaps) / SIMILAR_AND_SHARED)
        scores *= self._may_merge(leaders, sizes, overlaps, same_product)

        is_single, is_vague, is_bare = self.is_single[leaders], self.is_vague[leaders], self.is_bare[leaders]
        into, is_kept = np.arange(len(groups)), self.patterns["is_known"][leaders]
        for each in np.argsort(-sizes / (1 + is_single + is_vague + 2 * is_bare), kind="stable").tolist():
            best = (scores[each] * is_kept).argmax()
            if is_kept[each] or not is_kept[best] or scores[each, best] < 1:
                is_kept[each] = True
            else:
                into[leaders[each]] = leaders[best]
        return np.where(groups == NONE, NONE, into[groups])

    def _may_merge(
        self, leaders: np.ndarray, sizes: np.ndarray, overlaps: np.ndarray, same_product: np.ndarray
    ) -> np.ndarray:
        """Whether each row's group may take the name of each column's."""
        is_single, is_vague, is_bare = self.is_single[leaders], self.is_vague[leaders], self.is_bare[leaders]
        things, relative = self.profiles.named[leaders].max(1), sizes[:, None] / sizes
        # "Battery drains" is more than "poor battery", if enough say it. "Left side" is part of "stopped working".
        loses = (~is_vague[:, None] & is_vague) | (~is_bare[:, None] & is_bare)
        loses &= np.where(
            is_bare, (sizes[:, None] > FEW) | (relative > 1 / 4), (overlaps < 0.3) | (things[:, None] > 0)
        )
        # "Poor room" is not "small room", nor "expensive" "expensive parking", unless they are often said together.
        is_wider = is_single[:, None] & ~is_single & (self.implies[np.ix_(leaders, leaders)] < 0.45)
        claims_more = is_wider | (is_bare[:, None] & ~is_bare & (overlaps < 0.25))
        # "Lens scratched" stays apart from "scratched" if there is a "screen scratched" too.
        one, other = self.patterns["one"][leaders], self.patterns["other"][leaders]
        is_part = is_wider.T & (things[:, None] > 0) & (relative >= 1 / 8)
        loses |= is_part & ((is_part & ((one[:, None] == one) | (other[:, None] == one))).sum(0) != 1)
        differs = (things[:, None] != things) & (things[:, None] * things > 0)
        return (same_product | ~(claims_more | differs)) & ~loses & (relative <= 4) & ~self._are_opposed(leaders)

    def _overlaps(self, groups: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Each group's reviews, and the share of them that are each other group's, beyond chance and at most half."""
        reviews = self.usage.review_of[self.usage.clauses.clause_of[self.patterns.uses[:, 0]]]
        group_of, (first, last) = np.repeat(groups, self.patterns["reviews"]), self.patterns.uses.T
        # As in matching, a word that is half of a pair doesn't also count alone.
        is_half = (first == last) & np.isin(first, self.patterns.uses[(first != last) & (group_of != NONE)])
        members = pl.DataFrame({"group": group_of, "review": reviews}).filter((group_of != NONE) & ~is_half).unique()
        pairs = members.join(members, on="review").group_by("group", "group_right").len()
        shared = np.zeros((count, count))
        shared[pairs["group"], pairs["group_right"]] = pairs["len"]
        sizes = shared.diagonal().clip(1)
        return sizes, ((shared - 1) / (sizes[:, None] - 1).clip(1) - sizes / members["review"].n_unique()).clip(0, 0.5)

    def _centroids(self, groups: np.ndarray) -> np.ndarray:
        sums, weights = np.zeros_like(self.profiles.vectors), self.patterns["reviews"]
        for row in np.flatnonzero(groups != NONE).tolist():
            sums[groups[row]] += float(weights[row]) * self.profiles.vectors[row]
        return unit(sums)

    def _is_placed(self, groups: np.ndarray) -> np.ndarray:
        """Whether each pattern's group is about something in particular: a feature, or words that keep coming up."""
        is_empty = self.is_general & ((self.patterns["one"] | self.patterns["other"]) & NEGATED == 0)
        values = self.profiles.focus, is_empty, self.profiles.features.max(1), self.patterns["is_known"]
        focus, empty, featured, known = (self._mean(each, groups) for each in values)
        return (focus >= np.where(empty > 0.5, 1.5, 0.5)) | (featured >= 0.55) | (known > 0) | self.is_denial[groups]

    def _mean(self, values: np.ndarray, groups: np.ndarray) -> np.ndarray:
        """For each pattern, the mean over its group, weighted by reviews."""
        weights, places = self.patterns["reviews"] * (groups != NONE), groups.clip(0)
        return (np.bincount(places, weights * values) / np.bincount(places, weights).clip(1))[places]
