"""Tells the patterns that make a claim ("battery drains") from those that only name a topic ("battery door")."""

from dataclasses import replace

import numpy as np

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.phrases import votes_alone
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT
from reviewdb.analysis.themes.usage import Usage
from reviewdb.analysis.themes.words import spread

# A pattern makes a claim from this strength.
CLAIM_STRENGTH = 0.64
USES_READ = 4
USUAL_RATIO = {-1: 15, 1: 4}
# A topic that is this lopsided, or is peculiar to a product, is a fault if this share of its uses are judged outright.
FAULT_RATIO, FAULT_JUDGED = 12, 0.12
# So is one that is often in clear complaints, if it is peculiar or is a compound this lopsided: "check engine light".
FAULT_POLARISATION, COMPOUND_RATIO = 0.25, 7
OFTEN_JUDGED = 0.25
# From this share of its uses being complaints, a claim or a fault counts in a flat clause too.
TELLING_SHARE = 0.65


def with_claims(patterns: Candidates, usage: Usage) -> Candidates:
    """Add `is_claim`, `is_fault`, `is_judged` and `is_telling`."""
    reviews, ratio, are_complaints = patterns["reviews"], patterns["ratio"], patterns.side < 0
    judged = patterns.mean(usage.is_judged[patterns.uses].any(1)) * reviews / (reviews + 5)
    rarer = np.minimum(*(usage.counts[patterns.side][patterns[term]] for term in ("one", "other")))
    is_compound = (patterns["one"] != patterns["other"]) & (reviews >= rarer / 7) & (ratio >= COMPOUND_RATIO)
    is_fault = (patterns["is_peculiar"] | (ratio >= FAULT_RATIO)) & (judged >= FAULT_JUDGED)
    is_fault |= (patterns["is_peculiar"] | is_compound) & (patterns["polarisation"] >= FAULT_POLARISATION)
    is_fault &= patterns["is_lopsided"] & are_complaints
    is_claim = _strengths(patterns, usage) >= CLAIM_STRENGTH
    # A lone word has too many senses to count in a flat clause, unless it is one product's own.
    is_plain = (is_claim | is_fault) & ((patterns["one"] != patterns["other"]) | patterns["is_peculiar"])
    table = patterns.table.with_columns(
        is_claim=is_claim,
        is_fault=is_fault,
        is_judged=judged >= OFTEN_JUDGED,
        is_telling=are_complaints & is_plain & (patterns["share"] >= TELLING_SHARE),
    )
    return replace(patterns, table=table)


def _strengths(patterns: Candidates, usage: Usage) -> np.ndarray:
    """0.4 * vote + 0.6 * phrased + ln(ratio / usual ratio) / 10 + 2 * prevalence, or 0 for one that is not lopsided.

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
    strengths = 0.6 * phrased + np.log((patterns["ratio"] / USUAL_RATIO[side]).clip(0.2, 7)) / 10 + 2 * prevalence
    # A wish claims that its subject is missing.
    is_wish = clauses.words.sentences["is_wish"].to_numpy()[clauses.sentence_of[clauses.clause_of[patterns.uses[:, 0]]]]
    strengths = np.maximum(strengths, patterns.mean(is_wish) * (side < 0) * ~usage.is_general[other] - 0.15)

    is_read = patterns["is_lopsided"] & (one != SENTIMENT) & (strengths + 0.4 >= CLAIM_STRENGTH)
    drawn, pattern_of = spread(patterns["start"], patterns["reviews"] * is_read, USES_READ)
    spans = clauses.words.with_negations(*clauses.positions[patterns.uses[drawn]].T)
    votes = np.bincount(pattern_of, side * votes_alone(clauses.words, *spans), len(is_read))
    return is_read * (strengths + 0.4 * votes.clip(0) / patterns["reviews"].clip(max=USES_READ))
