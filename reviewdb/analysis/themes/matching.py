"""Finds the sentences that say each theme."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import CLEAR_VOTE, pattern_key, read_clauses, with_sentences
from reviewdb.analysis.themes.terms import NEGATION, Terms
from reviewdb.labelling.text.words import end_to_end
from reviewdb.storage.stages import TEXTS_IN_BATCH, Steps

# A quote reads best at about this many words.
QUOTE_WORDS = 15


def match_texts(steps: Steps, terms: Terms) -> None:
    """Match the texts that have not been yet."""
    patterns = steps.frame("patterns")
    texts = steps.frame("unmatched_texts")
    for batch in texts.join(patterns, on="category", how="semi", maintain_order="left").iter_slices(TEXTS_IN_BATCH):
        steps.store("theme_matches", matches(with_sentences(steps, batch), patterns, terms))
    steps.store("themed_texts", texts)


def matches(sentences: pl.DataFrame, patterns: pl.DataFrame, terms: Terms) -> pl.DataFrame:
    """A row for each theme that a sentence says."""
    clauses = read_clauses(sentences, terms)
    one, other = terms.numbered(patterns["one"]), terms.numbered(patterns["other"])
    patterns = patterns.with_columns(key=pattern_key(one, other), is_pair=one != other).filter(
        (one >= 0) & (other >= 0)
    )
    usable = np.zeros(len(terms.stems) + 1, bool)
    usable[one] = usable[other] = True
    keys, first, last = clauses.occurrences(usable)
    is_wanted = pl.Series(keys).is_in(patterns["key"].implode()).to_numpy()
    keys, first, last = keys[is_wanted], first[is_wanted], last[is_wanted]
    clause = clauses.clause_of[first]
    row = clauses.sentence_of[clause]
    is_negated = (clauses.terms[first - 1] == NEGATION) & (clauses.clause_of[first - 1] == clause)
    is_flat = (np.abs(clauses.votes[clause]) < CLEAR_VOTE) & ~is_negated & ~sentences["names_other"].to_numpy()[row]
    found = pl.DataFrame(
        {"key": keys, "first": first, "last": last, "row": row, "side": clauses.sides[clause], "is_flat": is_flat}
    ).with_columns(sentences["category"].gather(row), vote=clauses.votes[clause])
    found = found.join(patterns, on=["category", "key"]).filter(
        (pl.col("vote") * pl.col("polarity") >= CLEAR_VOTE)
        | (pl.col("is_flat") & (pl.col("is_telling") | (pl.col("is_claim") & (pl.col("side") == pl.col("polarity")))))
    )
    # A word that is half of a pair doesn't also count alone for another theme: "lens error" is not "error".
    pairs = found.filter("is_pair")
    halves = pl.concat(pairs.select("theme_id", first=end) for end in ("first", "last"))
    singles = found.filter(~pl.col("is_pair"))
    is_free = ~pl.col("first").is_in(halves["first"].implode())
    found = pl.concat([pairs, singles.filter(is_free), singles.join(halves, on=["theme_id", "first"], how="semi")])

    best = pl.col("centrality") + pl.col("is_pair")
    found = (
        found.sort("row", "theme_id", -best, "first", "last")
        .group_by("row", "theme_id", maintain_order=True)
        .agg(
            pl.col("first", "last", "centrality").first(),
            pl.col("pattern_no").alias("pattern_nos"),
            vote=(pl.col("vote") * pl.col("polarity")).max(),
        )
    )
    row, first, last = (found[column].to_numpy() for column in ("row", "first", "last"))
    starts, offsets = end_to_end(sentences["starts"])
    length = pl.lit(np.diff(offsets)[row] / QUOTE_WORDS)
    typicality = (
        pl.col("centrality")
        * (1 - 0.3 / pl.col("pattern_nos").list.len())
        * (0.8 + 0.2 * pl.col("vote").clip(0) / 100)
        * (1 - 0.3 * length.log().abs()).clip(0.2)
        * (1 - 0.3 * pl.col("names_other"))
    )
    return (
        found.hstack(sentences.select("category", "text_no", "is_low", "sentence_no", "is_wish", "names_other")[row])
        .with_columns(
            first_word=clauses.places[first] + 1,
            last_word=clauses.places[last] + 1,
            span_start=starts.gather(offsets[row] + clauses.places[first]),
            span_end=starts.gather(offsets[row] + clauses.places[last])
            + terms.words.gather(clauses.word_ids[last]).str.len_chars(),
            typicality=(100 * typicality).round().cast(pl.Int8),
        )
        .drop("row", "first", "last", "centrality", "vote", "names_other")
    )
