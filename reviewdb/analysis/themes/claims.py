"""Tells the patterns that make a claim ("battery drains") from those that only name a topic ("battery door")."""

from dataclasses import replace

import numpy as np
import polars as pl

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.phrases import votes_alone
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT
from reviewdb.analysis.themes.usage import Usage
from reviewdb.analysis.themes.words import spread

# A pattern's strength is the mean of its vote when a few of its uses are read alone, and of the share of its uses that
# are in an opinion phrase, plus ln(ratio / USUAL_RATIO) / 10, where ratio is how lopsided it is.
USES_READ, USUAL_RATIO, CLAIM_STRENGTH = 4, {-1: 15, 1: 4}, 0.77
# A very lopsided pair also gains its share of the side's reviews, so a leading fault needs no known word.
PREVALENCE_WEIGHT = 2
# A topic is a fault if it is this lopsided or is peculiar to a product, and this share of its uses are judged outright.
FAULT_RATIO, FAULT_JUDGED = 12, 0.12
OFTEN_JUDGED = 0.25
# From this share of its uses being complaints, a claim or a fault counts in a flat clause too.
TELLING_SHARE = 0.65


def with_claims(patterns: Candidates, usage: Usage) -> Candidates:
    """Add `is_claim`, `is_fault` and `is_telling`."""
    clauses, side, is_lopsided = usage.clauses, patterns.side, patterns["is_lopsided"]
    phrased = patterns.mean(usage.in_phrase[patterns.uses].any(1))
    phrased = (phrased / usage.phrase_recall).clip(max=1) if usage.phrase_recall else np.full(len(phrased), 0.7)
    # A negation claims something, wherever the model puts the phrase.
    phrased = np.maximum(phrased, 0.7 * ((patterns["one"] | patterns["other"]) & NEGATED))
    strength = phrased / 2 + np.log((patterns["ratio"] / USUAL_RATIO[side]).clip(0.2, 7)) / 10
    is_narrow = ~usage.is_general[patterns["one"]] & ~usage.is_general[patterns["other"]]
    is_narrow &= (patterns["one"] != patterns["other"]) & (patterns["ratio"] >= FAULT_RATIO)
    strength += (
        is_narrow
        * PREVALENCE_WEIGHT
        * patterns["reviews"]
        / (len(np.unique(usage.review_of[clauses.sides == side])) + 10)
    )
    is_read = is_lopsided & (patterns["one"] != SENTIMENT) & (strength + 0.5 >= CLAIM_STRENGTH)
    drawn, pattern_of = spread(patterns["start"], patterns["reviews"] * is_read, USES_READ)
    spans = clauses.words.with_negations(*clauses.positions[patterns.uses[drawn]].T)
    votes = np.bincount(pattern_of, side * votes_alone(clauses.words, *spans), len(is_read))
    strength += votes.clip(0) / patterns["reviews"].clip(max=USES_READ) / 2

    judged = patterns.mean(usage.is_judged[patterns.uses].any(1)) * patterns["reviews"] / (patterns["reviews"] + 5)
    is_fault = is_lopsided & (patterns["is_peculiar"] | (patterns["ratio"] >= FAULT_RATIO)) & (judged >= FAULT_JUDGED)
    table = patterns.table.with_columns(
        is_claim=is_read & (strength >= CLAIM_STRENGTH),
        is_fault=is_fault & (side < 0),
        strength=strength,
        judged=judged,
        is_judged=judged >= OFTEN_JUDGED,
    )
    is_telling = (pl.col("is_claim") | pl.col("is_fault")) & (pl.col("share") >= TELLING_SHARE) & (side < 0)
    return replace(patterns, table=table.with_columns(is_telling=is_telling))
