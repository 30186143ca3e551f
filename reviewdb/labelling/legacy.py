"""The first tagger's output in the shape of the new one's. It goes when the new tagger lands."""

import polars as pl

from reviewdb.labelling import tagger
from reviewdb.labelling.text.language import is_english
from reviewdb.labelling.text.words import with_words


def languages(sentences: pl.DataFrame) -> pl.Expr:
    reviews = sentences.group_by("review_key").agg(pl.col("text").str.join(" ")).with_columns(title=None)
    return pl.when(pl.col("review_key").is_in(reviews.filter(is_english(reviews))["review_key"].implode())).then(
        pl.lit("en")
    )


def tag(sentences: pl.DataFrame, vocabulary: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    tagged = tagger.tag(with_words(sentences), threads=1)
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
        tagged["polarities"], tagged["heads"], language=languages(sentences), is_wish=False, is_disclosure=False
    )
    return stored, terms, terms.clear()
