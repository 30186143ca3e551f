"""The complaints that one product has to itself. The labelled corpora hold too few of them to learn from."""

import numpy as np

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT
from reviewdb.analysis.themes.usage import Usage

# The least chance that a fault is given of being a specific claim, and that its wordings are given of being one.
FAULT = 0.8
# A fault is this lopsided. It is this polarised if its wording is a complaint, and else this.
RATIO, JUDGED, UNJUDGED = 3.5, 0.2, 0.55
# A lopsided word that is this often an aspect term is a complaint in itself: "lag".
ASPECT_SHARE = 0.65


def are_faults(patterns: Candidates, usage: Usage) -> np.ndarray:
    terms = np.c_[patterns["one"], patterns["other"]]
    names_fault = (usage.aspect_shares >= ASPECT_SHARE) & (usage.term_ratios(patterns.side) >= RATIO)
    least = np.where((patterns["vote"] >= 0.5) | names_fault[terms].any(1), JUDGED, UNJUDGED)
    is_complaint = (patterns["ratio"] >= RATIO) & (patterns["polarisation"] >= least)
    return patterns["is_burst"] | patterns["is_peculiar"] & is_complaint & ~usage.is_general[terms].all(1)


def are_one_fault(patterns: Candidates, one: np.ndarray, other: np.ndarray, are_alike: np.ndarray) -> np.ndarray:
    """Whether two patterns are peculiar to the same product, and are alike or linked by a term or by a third fault.

    "Dust spots" links "oil spots" with "dust on the sensor".
    """
    rows = np.flatnonzero(patterns["is_peculiar"])
    terms, products = np.c_[patterns["one"], patterns["other"]][rows] & ~NEGATED, patterns["product_no"][rows]
    same_product = products[:, None] == products
    same_term = (terms[:, None, :, None] == terms[:, None]) & (terms[:, None] != SENTIMENT)
    are_linked = same_product & same_term.any((2, 3))
    bridges = are_linked[:, patterns["is_fault"][rows]].astype(np.float32)
    are_linked |= bridges @ bridges.T > 0
    are_one = patterns["is_peculiar"][one] & patterns["is_peculiar"][other]
    cells = rows.searchsorted(one[are_one]), rows.searchsorted(other[are_one])
    are_one[are_one] = are_linked[cells] | same_product[cells] & are_alike[are_one]
    return are_one
