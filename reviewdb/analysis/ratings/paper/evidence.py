"""What the paper's classifiers see of a review: the related words of the sentences that Naive Bayes retrieves."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.naive_bayes import MultinomialNB

from reviewdb.storage.stages import Steps

FOLDS = 8


@dataclass(frozen=True)
class Evidence:
    feature: str
    # review_id, product_id, category, fold, own_rating, rank and positive_share, in the order of a fixed lot.
    reviews: pl.DataFrame
    # A row for each review, with a one for each of its related words.
    words: sparse.csr_array

    def only(self, chosen: np.ndarray) -> "Evidence":
        return Evidence(self.feature, self.reviews.filter(chosen), self.words[chosen])


def gather_evidence(steps: Steps, rated: pl.DataFrame) -> Iterator[Evidence]:
    """The evidence on each `domain` and `feature` of the frame."""
    for domain, features in rated.group_by("domain", maintain_order=True).agg("feature").iter_rows():
        sentences = steps.frame("paper_sentences", domain=domain)
        counts = _word_matrix(
            sentences.select(word_id="word_ids").with_row_index("row").explode("word_id"), len(sentences)
        )
        sentences = sentences.drop("word_ids")
        for feature in features:
            retrieved = sentences.filter(_retrieve(counts, sentences["features"].list.contains(feature).to_numpy()))
            shares = retrieved.group_by("text_no").agg(
                positive_share=(pl.col("polarity") > 0).sum() / (pl.col("polarity") != 0).sum()
            )
            reviews = steps.frame("paper_reviews", domain=domain, feature=feature, folds=FOLDS)
            reviews = reviews.join(shares, on="text_no", how="left", maintain_order="left")
            words = (
                steps.frame("paper_words", domain=domain, feature=feature)
                .join(retrieved, on=["text_no", "sentence_no"], how="semi")
                .join(reviews.select("text_no").with_row_index("row"), on="text_no")
                .unique(["row", "word_id"])
            )
            reviews = reviews.with_columns(pl.col("positive_share").fill_nan(None).fill_null(0.5)).drop("text_no")
            yield Evidence(feature, reviews, _word_matrix(words, len(reviews)))


def _retrieve(counts: sparse.csr_array, is_named: np.ndarray) -> np.ndarray:
    """The sentences about a feature. The paper names no training data, so those that name the feature serve."""
    if is_named.all() or not is_named.any():
        return is_named
    return MultinomialNB(fit_prior=False).fit(counts, is_named).predict(counts)


def _word_matrix(words: pl.DataFrame, rows: int) -> sparse.csr_array:
    """Counts from a frame of `row` and `word_id`."""
    columns = words["word_id"].rank("dense") - 1
    indices = tuple(each.to_numpy().astype(np.int32) for each in (words["row"], columns))
    return sparse.csr_array((np.ones(len(words), np.float32), indices), shape=(rows, max(columns.n_unique(), 1)))
