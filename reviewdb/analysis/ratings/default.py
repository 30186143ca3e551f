"""The default estimator: the shipped models, moved by whatever ratings the user's reviewers gave."""

from collections import defaultdict

import numpy as np

from reviewdb.analysis.ratings import ordinal, weights
from reviewdb.analysis.ratings.batches import FOLDS, Batch, DomainReviews
from reviewdb.analysis.ratings.estimates import Estimates
from reviewdb.analysis.ratings.signals import Signals

# How firmly the shipped weights hold against the user's ratings. With less, a hundred ratings do more harm than good.
FIRMNESS = 20.0

# A feature's number, and whether the model is for reviews with stars.
Task = tuple[int, bool]


class DefaultEstimator:
    """Each review is estimated by a model that learnt only from the other folds, so never from its own ratings."""

    def __init__(self, reviews: DomainReviews, shipped: dict[tuple[str, bool], weights.Model]) -> None:
        self._reviews = reviews
        self._shipped = shipped
        self._lessons = self._gather_lessons()
        self._learnt: dict[Task, list[np.ndarray]] = {}

    def estimate(self, batch: Batch) -> Estimates:
        signals = Signals(batch, self._reviews.word_columns)
        folds = batch.reviews["fold"].to_numpy()
        estimates = Estimates(*(np.empty(batch.own_ratings.shape) for _ in range(4)))
        for with_stars in np.unique(signals.has_stars).tolist():
            wanted = signals.has_stars == with_stars
            for feature_no in range(len(self._reviews.features)):
                name = self._reviews.model_name(feature_no)
                model, seen = self._shipped[name, with_stars], signals.of(feature_no, name, with_stars)
                chances = ordinal.chances(model.weights, seen)
                for fold, learnt in enumerate(self._learn((feature_no, with_stars), model)):
                    chances[:, folds == fold] = ordinal.chances(learnt, seen[:, folds == fold])
                np.copyto(estimates.median[feature_no], ordinal.median(chances), where=wanted)
                np.copyto(estimates.mean[feature_no], ordinal.mean(chances), where=wanted)
                np.copyto(estimates.variance[feature_no], ordinal.variance(chances), where=wanted)
                np.copyto(estimates.bias[feature_no], model.bias, where=wanted)
        return estimates

    def _gather_lessons(self) -> dict[Task, list[np.ndarray]]:
        """The rated reviews as columns: the fold, the rating, then the signals."""
        lessons = defaultdict(list)
        for batch in self._reviews.batches(teaching=True):
            signals = Signals(batch, self._reviews.word_columns)
            folds = batch.reviews["fold"].to_numpy()
            for feature_no, teaches in enumerate(batch.teaches):
                for with_stars, usable in ((False, signals.is_read), (True, signals.has_stars)):
                    if (chosen := teaches & usable).any():
                        seen = signals.of(feature_no, self._reviews.model_name(feature_no), with_stars)[:, chosen]
                        lesson = np.vstack([folds[chosen], batch.own_ratings[feature_no, chosen], seen])
                        lessons[feature_no, with_stars].append(lesson)
        return lessons

    def _learn(self, task: Task, shipped: weights.Model) -> list[np.ndarray]:
        """The weights for each fold; none where nobody rated the feature."""
        if task in self._lessons:
            lessons = np.hstack(self._lessons.pop(task))
            others = (lessons[:, lessons[0] != fold] for fold in range(FOLDS))
            self._learnt[task] = [_moved(shipped.weights, each[2:], each[1]) for each in others]
        return self._learnt.get(task, [])


def _moved(shipped: np.ndarray, signals: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    """The shipped weights hold less firmly where they miss the ratings by more than they expect to."""
    chances = ordinal.chances(shipped, signals)
    missed, expected = ((ratings - ordinal.mean(chances)) ** 2).sum(), ordinal.variance(chances).sum()
    # The margin keeps one odd rating from counting as a pattern.
    misfit = max(1, (missed + 10) / (expected + 10))
    return ordinal.fit(signals, ratings, shipped, FIRMNESS / misfit**2)
