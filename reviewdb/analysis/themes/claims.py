"""Tells the patterns that make a claim ("battery drains") from those that only name a topic ("battery door")."""

from dataclasses import replace

import numpy as np

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.phrases import votes_alone
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT
from reviewdb.analysis.themes.usage import Usage
from reviewdb.analysis.themes.words import spread

# A pattern makes a claim from this strength.
CLAIM_STRENGTH = 0.77
USES_READ = 4
USUAL_RATIO = {-1: 15, 1: 4}
# A topic is a fault if it is this lopsided or is peculiar to a product, and this share of its uses are judged outright.
FAULT_RATIO, FAULT_JUDGED = 12, 0.12
# So is a compound ("check engine light") that is this lopsided, and has this share of its uses in clear complaints.
COMPOUND_SHARE, NAMED_RATIO, NAMED_CLEAR = 0.3, 7, 0.55
OFTEN_JUDGED = 0.25
# From this share of its uses being complaints, a claim or a fault counts in a flat clause too.
TELLING_SHARE = 0.65


def with_claims(patterns: Candidates, usage: Usage) -> Candidates:
    """Add `is_claim`, `is_fault`, `is_judged` and `is_telling`."""
    reviews, are_complaints = patterns["reviews"], patterns.side < 0
    judged = patterns.mean(usage.is_judged[patterns.uses].any(1)) * reviews / (reviews + 5)
    stands_out = patterns["is_lopsided"] & (patterns["is_peculiar"] | (patterns["ratio"] >= FAULT_RATIO))
    is_claim = _strengths(patterns, usage) >= CLAIM_STRENGTH
    rarer = np.minimum(*(usage.counts[patterns.side][patterns[term]] for term in ("one", "other")))
    is_compound = (patterns["one"] != patterns["other"]) & (reviews >= COMPOUND_SHARE * rarer)
    is_named = (
        is_compound
        & patterns["is_lopsided"]
        & (patterns["ratio"] >= NAMED_RATIO)
        & (patterns["clear_share"] >= NAMED_CLEAR)
    )
    is_fault = are_complaints & (stands_out & (judged >= FAULT_JUDGED) | is_named)
    table = patterns.table.with_columns(
        is_claim=is_claim,
        is_fault=is_fault,
        is_judged=judged >= OFTEN_JUDGED,
        is_telling=are_complaints & (is_claim | is_fault) & (patterns["share"] >= TELLING_SHARE),
    )
    return replace(patterns, table=table)


def _strengths(patterns: Candidates, usage: Usage) -> np.ndarray:
    """(vote + phrased) / 2 + ln(ratio / usual ratio) / 10 + 2 * prevalence, or 0 for one that is not lopsided.

    `vote` is the model's on a few uses, read alone, and `phrased` is the share of uses in an opinion phrase.
    `prevalence` is a very lopsided pair's share of the side's reviews: a leading fault needs no word that it knows.
    """
    clauses, side, one, other = usage.clauses, patterns.side, patterns["one"], patterns["other"]
    phrased = patterns.mean(usage.in_phrase[patterns.uses].any(1))
    phrased = (phrased / usage.phrase_recall).clip(max=1) if usage.phrase_recall else np.full(len(phrased), 0.7)
    # A negation claims something, wherever the model puts the phrase.
    phrased = np.maximum(phrased, 0.7 * ((one | other) & NEGATED))
    is_narrow = ~usage.is_general[one] & ~usage.is_general[other] & (one != other)
    prevalence = patterns["reviews"] / (len(np.unique(usage.review_of[clauses.sides == side])) + 10)
    prevalence *= is_narrow & (patterns["ratio"] >= FAULT_RATIO)
    strengths = phrased / 2 + np.log((patterns["ratio"] / USUAL_RATIO[side]).clip(0.2, 7)) / 10 + 2 * prevalence

    is_read = patterns["is_lopsided"] & (one != SENTIMENT) & (strengths + 1 / 2 >= CLAIM_STRENGTH)
    drawn, pattern_of = spread(patterns["start"], patterns["reviews"] * is_read, USES_READ)
    spans = clauses.words.with_negations(*clauses.positions[patterns.uses[drawn]].T)
    votes = np.bincount(pattern_of, side * votes_alone(clauses.words, *spans), len(is_read))
    return is_read * (strengths + votes.clip(0) / patterns["reviews"].clip(max=USES_READ) / 2)
