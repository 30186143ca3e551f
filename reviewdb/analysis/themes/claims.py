"""Tells a specific claim ("battery drains") from a vague one ("poor battery") and from none ("battery door")."""

from dataclasses import replace

import numpy as np
import polars as pl

from reviewdb.analysis.themes.faults import FAULT, are_faults
from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.profiles import Profiles
from reviewdb.analysis.themes.terms import FUNCTION, NEGATED, SENTIMENT
from reviewdb.analysis.themes.usage import SUBJECT, Usage
from reviewdb.analysis.themes.weights import chance
from reviewdb.analysis.themes.wordings import MOST_WORDS

# A pattern with this share of its uses in wishes names what is wished for. Few such were labelled, so their
# doubt is cut by this share.
WISHED, WISH_ALLOWANCE = 0.6, 0.4
# The least specificity of a wording that names its subject: "poor battery" tells more than "very slow".
NAMED = 0.4


def with_claims(patterns: Candidates, usage: Usage, profiles: Profiles) -> Candidates:
    """Add the chance that each pattern makes a `claim`, and that it is `specific` if it does.

    One that `is_fault` is given more than its `plain_claim`, which holds for other products.
    """
    features, is_fault = claim_features(patterns, usage, profiles), are_faults(patterns, usage)
    claim, specific = chance("claim", features), chance("specific", features)
    is_wished = features["wished"].to_numpy() >= WISHED
    claim = claim + WISH_ALLOWANCE * is_wished * (1 - claim)
    # "Gas cap problem" is specific, and "cap problem" is not.
    is_vague = patterns["is_bare"] | patterns["is_single"] & (features["adds_sentiment"].to_numpy() > 0)
    # A burst may have only a topic: "promo code".
    is_vague |= patterns["is_burst"] & (patterns["vote"] < 0.5)
    least = np.maximum(FAULT * (is_fault & ~is_vague), NAMED * (features["subject"].to_numpy() >= SUBJECT))
    table = patterns.table.with_columns(claim=claim.clip(FAULT * is_fault), specific=specific.clip(least))
    return replace(patterns, table=table.with_columns(plain_claim=claim, is_fault=is_fault, is_wished=is_wished))


def claim_features(patterns: Candidates, usage: Usage, profiles: Profiles) -> pl.DataFrame:
    """None is a word or a word's vector, so the weights hold for any language and any kind of product."""
    clauses, terms = usage.clauses, np.c_[patterns["one"], patterns["other"]]
    is_single, is_bare, aspect_shares = patterns["is_single"], patterns["is_bare"], usage.aspect_shares[terms]
    places = patterns["first"][:, None] + np.arange(MOST_WORDS)
    worded = np.where(places <= patterns["last"][:, None], clauses.words.kinds.take(places, mode="clip"), FUNCTION)
    is_term, worded_terms = worded > SENTIMENT, worded.clip(0)
    telling = (is_term & ~(usage.is_general | usage.is_kind)[worded_terms]).sum(1)
    subject, is_negated = usage.subjects[worded_terms].max(1), (worded_terms & NEGATED).any(1)
    is_wish = clauses.words.sentences["is_wish"].to_numpy()[clauses.sentence_of[clauses.clause_of[patterns.uses[:, 0]]]]
    phrased = patterns.mean(usage.in_phrase[patterns.uses].any(1))
    return pl.DataFrame(
        {
            # Its terms.
            "is_single": is_single,
            "is_bare": is_bare,
            "is_praise": np.full(len(terms), patterns.side > 0),
            "general": usage.is_general[terms].mean(1),
            "scale": (usage.scale_ends[terms] != 0).any(1),
            "ratio": np.log(usage.term_ratios(patterns.side)[terms].max(1)),
            "most_aspect": aspect_shares.max(1),
            "least_aspect": aspect_shares.min(1),
            # Its uses. The model finds fewer phrases in some languages, and the rules find none.
            "reviews": np.log(patterns["reviews"].clip(max=100)),
            "share": patterns["share"],
            "polarisation": patterns["polarisation"],
            "phrased": ((phrased + 0.01) / (usage.phrase_recall + 0.01)).clip(max=1.3),
            "wished": patterns.mean(is_wish),
            "focus": np.log1p(profiles.focus),
            # Its wording.
            "vote": patterns["vote"],
            "feature_confidence": patterns["feature_confidence"],
            "adds_sentiment": (worded == SENTIMENT).any(1) & ~is_bare,
            "subject": subject,
            "is_lone": (is_term.sum(1) == 1) & ~is_negated,
            "no_subject": (subject < SUBJECT) & (telling < 2) & ~is_negated,
            "is_generic": (~is_term | (usage.is_generic | usage.is_kind)[worded_terms]).all(1),
            "telling": telling.clip(max=2),
            "fit": patterns["fit"],
            "single_support": is_single * patterns["support"],
            "length": patterns["last"] - patterns["first"],
        }
    ).cast(pl.Float32)
