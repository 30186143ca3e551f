"""Reviews to labels, as a pure function: the unit of work of a thread or a cluster."""

from collections.abc import Callable
from typing import NamedTuple

import polars as pl

from reviewdb.labelling.text.sentences import split_reviews
from reviewdb.labelling.text.words import tokenise

# From sentences and their vocabulary to labelled sentences, aspect terms and name spans.
Labeller = Callable[[pl.DataFrame, pl.Series], tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]]
_SENTENCE = ["review_key", "sentence_no"]


class Labels(NamedTuple):
    """A frame for each table. The sentences' `word_ids` are positions in `vocabulary`."""

    vocabulary: pl.Series
    labelled_texts: pl.DataFrame
    sentences: pl.DataFrame
    aspect_terms: pl.DataFrame
    name_spans: pl.DataFrame


def read_reviews(reviews: pl.DataFrame, label: Labeller) -> Labels:
    """Label a frame of `review_key`, `title` and `text`."""
    sentences, vocabulary = tokenise(split_reviews(reviews))
    sentences, terms, names = label(sentences, vocabulary)
    texts = reviews.select("review_key").join(_by_review(sentences), on="review_key", how="left", maintain_order="left")
    # A disclosure ("free in return for my honest review") marks its review, and is no opinion.
    opinions = sentences.filter(pl.col("language").is_not_null(), ~pl.col("is_disclosure"))
    if len(terms) and len(opinions) < len(sentences):
        terms, names = (each.join(opinions, on=_SENTENCE, how="semi", maintain_order="left") for each in (terms, names))
    stored = opinions.drop("heading", "is_disclosure").with_columns(length=pl.col("text").str.len_chars())
    return Labels(vocabulary, texts.fill_null(False), stored, terms, names)


def _by_review(sentences: pl.DataFrame) -> pl.DataFrame:
    """A review's language is that of most of its words."""
    parts = sentences.group_by("review_key", "language", maintain_order=True).agg(
        pl.col("is_disclosure").any(), words=pl.col("word_ids").list.len().sum()
    )
    return (
        parts.group_by("review_key")
        .agg(
            pl.col("language").get(pl.col("words").arg_max()),
            is_unread=pl.col("language").is_null().all(),
            is_incentivised=pl.col("is_disclosure").any(),
        )
        .with_columns(is_english=pl.col("language") == "en")
    )
