"""Finds the sentences that say each theme."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import CLEAR_VOTE, Clauses, pattern_key
from reviewdb.analysis.themes.terms import NEGATION, SENTIMENT, Terms
from reviewdb.analysis.themes.words import Words, read_sentences
from reviewdb.storage.stages import TEXTS_IN_BATCH, Steps

# A quote reads best at about this many words.
QUOTE_WORDS = 15


def match_texts(steps: Steps, terms: Terms) -> None:
    """Match the texts that have not been yet."""
    patterns = steps.frame("patterns")
    texts = steps.frame("unmatched_texts")
    for batch in texts.join(patterns, on="category", how="semi", maintain_order="left").iter_slices(TEXTS_IN_BATCH):
        sentences, spans = read_sentences(steps, batch, with_phrases=False)
        if len(sentences):
            steps.store("theme_matches", matches(Words(sentences, spans, terms), patterns))
    steps.store("themed_texts", texts)


def matches(words: Words, patterns: pl.DataFrame) -> pl.DataFrame:
    """A row for each theme that a sentence says."""
    found = _uses(Clauses(words), patterns)
    # A word that is half of a pair doesn't also count alone for another theme: "card error" is not "error".
    pairs, singles = found.filter("is_pair"), found.filter(~pl.col("is_pair"))
    halves = pl.concat(pairs.select("theme_id", first=end) for end in ("first", "last"))
    is_free = ~pl.col("first").is_in(halves["first"].implode())
    found = (
        pl.concat([pairs, singles.filter(is_free), singles.join(halves, on=["theme_id", "first"], how="semi")])
        .sort("row", "theme_id", -pl.col("centrality") - pl.col("is_pair"), "first", "last")
        .group_by("row", "theme_id", maintain_order=True)
        .agg(
            pl.col("first", "last", "centrality").first(),
            pl.col("pattern_no").alias("pattern_nos"),
            vote=(pl.col("vote") * pl.col("polarity")).max(),
        )
    )
    row = found["row"].to_numpy()
    first, last = words.with_negations(found["first"].to_numpy(), found["last"].to_numpy())
    length = pl.lit(np.diff(words.offsets)[row] / QUOTE_WORDS)
    typicality = (
        pl.col("centrality")
        * (1 - 0.3 / pl.col("pattern_nos").list.len())
        * (0.7 + 0.3 * pl.col("vote").clip(0) / 100)
        * (1 - 0.3 * length.log().abs()).clip(0.2)
        * pl.lit(1 - 0.3 * words.names_other[row])
    )
    return found.select(
        "theme_id",
        "pattern_nos",
        first_word=first - words.offsets[row] + 1,
        last_word=last - words.offsets[row] + 1,
        span_start=words.starts[first],
        span_end=words.terms.words.gather(words.ids[last]).str.len_chars() + words.starts[last],
        typicality=(100 * typicality).round().cast(pl.Int8),
    ).hstack(words.sentences.select("category", "text_no", "is_low", "sentence_no", "is_wish")[row])


def _uses(clauses: Clauses, patterns: pl.DataFrame) -> pl.DataFrame:
    """Each use of a pattern in a clause on its theme's side, with the positions of its `first` and `last` word."""
    words = clauses.words
    one, other = words.terms.numbered(patterns["one"]), words.terms.numbered(patterns["other"])
    is_met = (one >= 0) & (other >= 0)
    patterns = patterns.with_columns(key=pattern_key(one, other), is_pair=one != other).filter(is_met)
    usable = np.zeros(len(words.terms), bool)
    usable[one[is_met]] = usable[other[is_met]] = True
    first, last = clauses.occurrences(usable)
    keys = pattern_key(clauses.terms[first], clauses.terms[last])
    is_wanted = pl.Series(keys).is_in(patterns["key"].implode()).to_numpy()
    keys, clause = keys[is_wanted], clauses.clause_of[first[is_wanted]]
    is_accompanied = clauses.beside((clauses.terms != SENTIMENT) & ~words.are("general")[clauses.terms])[
        first[is_wanted]
    ]
    first, last = clauses.positions[first[is_wanted]], clauses.positions[last[is_wanted]]
    row, votes = clauses.sentence_of[clause], clauses.votes[clause]
    # "I couldn't even hear the street noise" is flat, and no complaint.
    negations = np.flatnonzero(words.kinds == NEGATION)
    before = [
        np.searchsorted(negations, each) for each in (words.clause_starts[clause], words.with_negations(first, last)[0])
    ]
    is_flat = (np.abs(votes) < CLEAR_VOTE) & (before[0] == before[1]) & ~words.names_other[row]
    is_on_side = pl.col("is_claim") & (pl.col("side") == pl.col("polarity"))
    return (
        pl.DataFrame({"key": keys, "first": first, "last": last, "row": row, "vote": votes, "is_flat": is_flat})
        .with_columns(
            words.sentences["category"].gather(row), side=clauses.sides[clause], is_accompanied=is_accompanied
        )
        .join(patterns, on=["category", "key"])
        .filter(~(pl.col("is_loose") & pl.col("is_accompanied")))
        .filter(
            (pl.col("vote") * pl.col("polarity") >= CLEAR_VOTE)
            | (pl.col("is_flat") & (pl.col("is_telling") | is_on_side))
        )
    )
