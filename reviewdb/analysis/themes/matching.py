"""Finds the sentences that say each theme."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import CLEAR_VOTE, Clauses, pattern_key
from reviewdb.analysis.themes.faults import FAULT
from reviewdb.analysis.themes.terms import NEGATION
from reviewdb.analysis.themes.weights import chance

# The chance of saying a theme from which a sentence mentions it. The lower is for what is often put mildly:
# praise, and a product's own fault.
MENTION, MILD_MENTION = 0.84, 0.74
# A quote reads best at about this many words.
QUOTE_WORDS = 15
_NEEDED = ("pattern_no", "theme_id", "polarity", "share", "belongs", "product_no", "is_fault", "is_wished")


def matches(clauses: Clauses, patterns: pl.DataFrame) -> pl.DataFrame:
    """A row for each theme that a sentence says."""
    words, uses = clauses.words, uses_of(clauses, patterns)
    features = mention_features(clauses, uses)
    # In its own product's reviews, the name of a fault needs no judgement: "it has back focus".
    is_told = uses["is_own"] & (uses["first"] != uses["last"]) & (uses["vote"] >= 0) & (features["is_denied"] == 0)
    # Nor does a wish for what is mostly wished for: "please add a timer".
    is_told |= uses["is_wished"] & (features["is_wish"] > 0) & (uses["belongs"] >= MILD_MENTION)
    is_mild = uses["is_own"] | (uses["polarity"] > 0)
    found = (
        uses.with_columns(chance=chance("mention", features).clip(is_told.to_numpy() * MENTION))
        .filter(pl.col("chance") >= np.where(is_mild, MILD_MENTION, MENTION))
        .sort("row", "theme_id", -pl.col("chance"), "first", "last")
        .group_by("row", "theme_id", maintain_order=True)
        .agg(pl.col("first", "last", "chance").first(), pl.col("pattern_no").alias("pattern_nos"))
    )
    row = found["row"].to_numpy()
    first, last = words.with_negations(*(clauses.positions[found[end].to_numpy()] for end in ("first", "last")))
    readability = (1 - 0.3 * np.abs(np.log(np.diff(words.offsets)[row] / QUOTE_WORDS))).clip(0.2)
    return found.select(
        "theme_id",
        "pattern_nos",
        span_start=words.starts[first],
        span_end=words.starts[last] + words.terms.lengths[words.ids[last]],
        typicality=(pl.col("chance") ** 2 * readability * 100).round().cast(pl.Int8),
    ).hstack(words.sentences.select("category", "text_no", "sentence_no", "is_wish")[row])


def uses_of(clauses: Clauses, patterns: pl.DataFrame) -> pl.DataFrame:
    """Each use in a clause that is not against its theme, with the places of its `first` and `last` term."""
    terms = clauses.words.terms
    one, other = terms.numbered(patterns["one"]), terms.numbered(patterns["other"])
    is_met = (one >= 0) & (other >= 0)
    usable = np.zeros(len(terms), bool)
    usable[one[is_met]] = usable[other[is_met]] = True
    first, last = clauses.occurrences(usable)
    # A theme's first pattern gave it its label.
    patterns = patterns.with_columns(key=pattern_key(one, other), leads=pl.col("theme_id").is_first_distinct())
    uses = pl.DataFrame({"key": pattern_key(clauses.terms[first], clauses.terms[last]), "first": first, "last": last})
    uses = uses.join(patterns.filter(is_met).select("key", "leads", *_NEEDED), on="key", maintain_order="left")
    clause = clauses.clause_of[uses["first"].to_numpy()]
    # Praise is always put clearly, but a fault may be told flatly: "there is oil on the sensor".
    is_possible = pl.when(polarity=1).then(pl.col("vote") >= CLEAR_VOTE).otherwise(pl.col("vote") > -CLEAR_VOTE)
    vote = pl.col("polarity") * clauses.votes[clause]
    in_product = pl.col("product_no") == clauses.words.sentences["product_no"].gather(clauses.sentence_of[clause])
    is_own = (in_product & pl.col("is_fault")).fill_null(False)
    uses = uses.with_columns(is_own=is_own, belongs=pl.max_horizontal("belongs", FAULT * is_own))
    uses = uses.with_columns(clause=clause, row=clauses.sentence_of[clause], vote=vote).filter(is_possible)
    # A word that is half of a pair doesn't also count alone for another theme: "card error" is not "error".
    halves = uses.filter(pl.col("first") != pl.col("last")).unpivot(["first", "last"], index="theme_id")
    in_pair = pl.col("first").is_in(halves["value"].implode())
    in_own = (pl.col("first") * 2**24 + pl.col("theme_id")).is_in((halves["value"] * 2**24 + halves[:, 0]).implode())
    return uses.filter((pl.col("first") != pl.col("last")) | ~in_pair | in_own)


def mention_features(clauses: Clauses, uses: pl.DataFrame) -> pl.DataFrame:
    words, row, clause = clauses.words, uses["row"].to_numpy(), uses["clause"].to_numpy()
    first, last, side = uses["first"].to_numpy(), uses["last"].to_numpy(), uses["polarity"].to_numpy()
    opens, closes = clauses.positions[first], clauses.positions[last]
    negations = np.flatnonzero(words.kinds == NEGATION)
    # "I couldn't even hear the street noise" has a negation before the pattern's own words.
    before = negations.searchsorted([words.clause_starts[clause], words.with_negations(opens, closes)[0]])
    return pl.DataFrame(
        {
            "belongs": uses["belongs"],
            "is_apart": last - first > 1,
            "topical": (first == last) * (1 - uses["share"].to_numpy()),
            "leads": uses["leads"],
            "vote": side * (clauses.word_votes[opens].astype(int) + clauses.word_votes[closes]) / 200,
            "is_flat": uses["vote"] < CLEAR_VOTE,
            "is_wish": words.sentences["is_wish"].to_numpy()[row],
            "is_denied": before[0] != before[1],
            "length": np.log(np.diff(words.clause_starts, append=len(words.ids))[clause]),
        }
    ).cast(pl.Float32)
