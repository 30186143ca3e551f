"""The first tagger's output in the shape of the new one's. It goes when the new tagger lands."""

import polars as pl

from reviewdb.labelling import tagger


def tag(sentences: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    tagged = tagger.tag(sentences, threads=1)
    words = tagged.select(
        "review_key",
        "sentence_no",
        "words",
        "starts",
        "polarities",
        "targets",
        first_word=pl.int_ranges(1, pl.col("words").list.len() + 1),
    )
    vote = pl.col("polarities")
    terms = (
        words.explode("words", "starts", "polarities", "targets", "first_word")
        .filter(pl.col("targets") >= 50)
        .select(
            "review_key",
            "sentence_no",
            "first_word",
            last_word="first_word",
            span_start="starts",
            span_end=pl.col("starts") + pl.col("words").str.len_chars(),
            polarity=vote.sign(),
            confidence=vote.abs() / 100,
            is_other=False,
            side=0.0,
        )
    )
    stored = tagger.packed(tagged).with_columns(
        tagged["polarities"], tagged["heads"], language=pl.lit("en"), is_wish=False, is_disclosure=False
    )
    return stored, terms, terms.select("review_key").clear()
