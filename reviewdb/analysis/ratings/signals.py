"""What the default estimator sees of a review. No signal depends on anyone's own feature ratings."""

import numpy as np
import polars as pl

from reviewdb.analysis.ratings import ordinal
from reviewdb.analysis.ratings.batches import Batch
from reviewdb.analysis.ratings.weights import GENERAL, USUAL_RATING

# A mean over a product's reviews is drawn towards the usual by this many more.
PEER_CAUTION = 5


class Signals:
    """A batch's signals, each a row with a column for each review."""

    def __init__(self, batch: Batch, word_columns: tuple[str, ...]) -> None:
        self._batch = batch
        self.is_read = batch.reviews["sentences"].is_not_null().to_numpy()
        self.has_stars = batch.reviews["stars"].is_not_null().to_numpy()
        self._words = {
            name: self._column(pl.col("word_scores").list.get(i, null_on_oob=True))
            for i, name in enumerate(word_columns)
        }
        self._praise, self._complaint = batch.praise.sum(axis=0), batch.complaint.sum(axis=0)
        self._tone = (self._praise - self._complaint) / (self._praise + self._complaint + 1)
        self._of_review, self._of_stars = self._review_signals(), self._star_signals()

    def of(self, feature_no: int, model_name: str, with_stars: bool) -> np.ndarray:
        signals = [*self._of_review, *self._feature_signals(feature_no)]
        if model_name != GENERAL:
            domain_words = [scores for name, scores in self._words.items() if name != GENERAL]
            signals += [*domain_words, self._peer_mean(self._words[model_name]), self._column("dearness")]
        return np.array(signals + self._of_stars * with_stars)

    def _review_signals(self) -> list[np.ndarray]:
        batch, words = self._batch, self._words[GENERAL]
        opinions, sentences = self._praise + self._complaint + 2, self._column("sentences") + 2
        own = np.array(
            [
                words,
                np.minimum(words, 0),
                self._praise / opinions,
                self._complaint / opinions,
                batch.praise[0] / (batch.praise[0] + 1),
                batch.complaint[0] / (batch.complaint[0] + 1),
                self._column("praise") / 100 / sentences,
                self._column("complaint") / 100 / sentences,
                self._column("opening") / 100,
                self._column("closing") / 100,
            ]
        )
        # A review that could not be read is taken to be like its peers.
        own = np.where(self.is_read, own, batch.peer_mean(own, self.is_read, 0.001))
        return [np.ones(len(words)), *own, self._peer_mean(words)]

    def _feature_signals(self, feature_no: int) -> list[np.ndarray]:
        batch = self._batch
        praise, complaint = batch.praise[feature_no + 1], batch.complaint[feature_no + 1]
        opinions = praise + complaint + 1
        contrast = (praise - complaint) / opinions - self._tone * (opinions - 1) / opinions
        return [
            praise / opinions,
            complaint / opinions,
            self._peer_mean(complaint / opinions),
            # How much better its peers speak of this feature than of the rest.
            batch.peer_mean(contrast, batch.mentioned[feature_no], PEER_CAUTION),
        ]

    def _star_signals(self) -> list[np.ndarray]:
        stars = self._column("stars")
        return [*ordinal.above(stars), self._batch.peer_mean(stars - USUAL_RATING, self.has_stars, PEER_CAUTION)]

    def _peer_mean(self, values: np.ndarray) -> np.ndarray:
        return self._batch.peer_mean(values, self.is_read, PEER_CAUTION)

    def _column(self, column: str | pl.Expr) -> np.ndarray:
        return self._batch.reviews.select(column).to_series().fill_null(0).to_numpy().astype(float)
