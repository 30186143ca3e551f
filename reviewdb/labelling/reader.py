"""Reviews to labels, as a pure function: the unit of work of a thread or a cluster."""

from collections.abc import Callable
from typing import NamedTuple

import polars as pl

from reviewdb.labelling.text.language import is_english
from reviewdb.labelling.text.sentences import split_reviews
from reviewdb.labelling.text.words import tokenise, with_words

Tagger = Callable[[pl.DataFrame], tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]]


class Labels(NamedTuple):
    """A frame for each table. The sentences' `word_ids` are positions in `vocabulary`."""

    vocabulary: pl.Series
    labelled_texts: pl.DataFrame
    sentences: pl.DataFrame
    aspect_terms: pl.DataFrame
    name_spans: pl.DataFrame


def read_reviews(reviews: pl.DataFrame, tag: Tagger) -> Labels:
    """Label a frame of `review_key`, `title` and `text`."""
    reviews = reviews.with_columns(is_english=is_english(reviews))
    sentences, vocabulary = tokenise(split_reviews(reviews.filter("is_english").drop("is_english")))
    sentences, terms, names = tag(with_words(sentences))
    texts = reviews.select("review_key", "is_english", language=pl.when("is_english").then(pl.lit("en")))
    return Labels(vocabulary, texts, sentences.drop("heading", "is_disclosure").with_columns(update_no=0), terms, names)
