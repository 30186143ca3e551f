"""Eight-fold cross-validation of the paper's classifiers."""

import numpy as np

from reviewdb.analysis.ratings.paper.bayes_net import BayesNet
from reviewdb.analysis.ratings.paper.evidence import FOLDS, Evidence
from reviewdb.analysis.ratings.paper.metric_labelling import MetricLabelling

MOST_TEACHERS = 10_000


def cross_validate(evidence: Evidence, classifier: str) -> np.ndarray:
    """Each review's rating, as guessed by a classifier that learnt from the rated reviews of the other folds."""
    folds, shares = evidence.reviews["fold"].to_numpy(), evidence.reviews["positive_share"].to_numpy()
    ratings = evidence.reviews["own_rating"].round(mode="half_away_from_zero").to_numpy()
    guesses = np.empty(len(folds))
    for fold in range(FOLDS):
        tested = folds == fold
        teachers = np.flatnonzero(~tested & ~np.isnan(ratings))[:MOST_TEACHERS]
        words, taught = evidence.words[teachers], ratings[teachers]
        if len(np.unique(taught)) < 2 or not tested.any():
            guesses[tested] = taught[0] if len(taught) else 3
        elif classifier == "svm":
            svm = MetricLabelling(words, shares[teachers], taught)
            guesses[tested] = svm.predict(evidence.words[tested], shares[tested])
        else:
            guesses[tested] = BayesNet(words, taught).predict(evidence.words[tested])
    return guesses
