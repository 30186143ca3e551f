"""An SVM corrected by metric labelling (Pang and Lee, 2005): reviews that are alike should get like ratings."""

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

NEIGHBOURS = 50
# The weights of the neighbours against the SVM that are tried.
PULLS = (0, 0.5, 1, 2, 4, 8)


class MetricLabelling:
    """Chooses the rating that minimises pull × (its mean distance from the neighbours' ratings) − the SVM's preference.

    Reviews are alike by the cosine of their shares of positive and negative sentences.
    """

    def __init__(self, words: sparse.csr_array, positive_shares: np.ndarray, ratings: np.ndarray) -> None:
        self._pull: float = 1
        trial = np.arange(len(ratings)) % 4 == 0
        if len(np.unique(ratings[~trial])) > 1:
            self._fit(words[~trial], positive_shares[~trial], ratings[~trial])
            costs = self._costs(words[trial], positive_shares[trial])
            self._pull = min(PULLS, key=lambda pull: np.abs(self._cheapest(*costs, pull) - ratings[trial]).sum())
        self._fit(words, positive_shares, ratings)

    def predict(self, words: sparse.csr_array, positive_shares: np.ndarray) -> np.ndarray:
        return self._cheapest(*self._costs(words, positive_shares), self._pull)

    def _fit(self, words: sparse.csr_array, positive_shares: np.ndarray, ratings: np.ndarray) -> None:
        self._svm = LinearSVC(C=0.2, dual=False, tol=0.01).fit(normalize(words), ratings)
        self._neighbours = NearestNeighbors(n_neighbors=min(NEIGHBOURS, len(ratings))).fit(_directions(positive_shares))
        self._ratings = ratings

    def _costs(self, words: sparse.csr_array, positive_shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        preferences = self._svm.decision_function(normalize(words))
        if preferences.ndim == 1:
            preferences = np.column_stack([-preferences, preferences])
        shares, places = np.unique(positive_shares, return_inverse=True)
        chords, nearest = self._neighbours.kneighbors(_directions(shares))
        gaps = np.abs(self._ratings[nearest][..., None] - self._svm.classes_)
        cosines = 1 - chords**2 / 2
        return preferences, (gaps * cosines[..., None]).mean(axis=1)[places]

    def _cheapest(self, preferences: np.ndarray, distances: np.ndarray, pull: float) -> np.ndarray:
        return self._svm.classes_[np.argmin(pull * distances - preferences, axis=1)]


def _directions(positive_shares: np.ndarray) -> np.ndarray:
    return normalize(np.column_stack([positive_shares, 1 - positive_shares]))
