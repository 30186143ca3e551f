"""Reviews to labels, as a pure function: the unit of work of a thread or a cluster."""

from collections.abc import Callable, Sequence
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


def read_reviews(reviews: pl.DataFrame, label: Labeller, languages: Sequence[str]) -> Labels:
    """Label a frame of `review_key`, `title` and `text`. Only the sentences in these languages are kept."""
    sentences, vocabulary = tokenise(split_reviews(reviews))
    sentences, terms, names = label(sentences, vocabulary)
    is_read = pl.col("language").is_in(languages).fill_null(False)
    texts = reviews.select("review_key").join(
        _by_review(sentences, is_read), on="review_key", how="left", maintain_order="left"
    )
    # A disclosure ("free in return for my honest review") marks its review, and is no opinion.
    opinions = sentences.filter(is_read, ~pl.col("is_disclosure"))
    if len(terms) and len(opinions) < len(sentences):
        terms, names = (each.join(opinions, on=_SENTENCE, how="semi", maintain_order="left") for each in (terms, names))
    stored = opinions.drop("heading", "is_disclosure").with_columns(
        length=pl.col("text").str.len_chars(), text=pl.when(pl.col("start").is_null()).then("text")
    )
    return Labels(vocabulary, texts.fill_null(False), stored, terms, names)


def _by_review(sentences: pl.DataFrame, is_read: pl.Expr) -> pl.DataFrame:
    """A review's language is that of most of its words."""
    parts = sentences.group_by("review_key", "language", maintain_order=True).agg(
        pl.col("is_disclosure").any(), words=pl.col("word_ids").list.len().sum()
    )
    return parts.group_by("review_key").agg(
        pl.col("language").get(pl.col("words").arg_max()),
        is_unread=~is_read.any(),
        is_incentivised=pl.col("is_disclosure").any(),
    )
