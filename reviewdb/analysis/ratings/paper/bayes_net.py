"""A Bayesian network classifier: tree-augmented Naive Bayes. A word depends on the rating and one other word."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree
from sklearn.feature_selection import chi2

MOST_WORDS = 200
# Each rating's word counts start from this many average reviews.
SMOOTHING = 100


class BayesNet:
    def __init__(self, words: sparse.csr_array, ratings: np.ndarray) -> None:
        self._kept = np.argsort(-np.nan_to_num(chi2(words, ratings)[0]), kind="stable")[:MOST_WORDS]
        self._ratings, counts = np.unique(ratings, return_counts=True)
        self._priors = counts / counts.sum()
        # Indexed by rating, whether the first word is there, whether the second is, first word, second word.
        pairs = np.array([_pair_counts(words[ratings == rating][:, self._kept]) for rating in self._ratings])
        joint = pairs + SMOOTHING * (pairs.sum(axis=0) + 0.5) / (len(ratings) + 2)
        joint /= joint.sum(axis=(1, 2), keepdims=True)
        first, second = joint.sum(axis=2, keepdims=True), joint.sum(axis=1, keepdims=True)
        shared = np.einsum("r,rabij->ij", self._priors, joint * np.log(joint / first / second))
        tree = minimum_spanning_tree(np.triu(1 + shared.max() - shared.round(12), 1))
        self.parents = breadth_first_order(tree, 0, directed=False)[1]
        self.parents[0] = 0
        each = np.arange(len(self._kept))
        self._log_chances = np.log(joint / first)[..., self.parents, each]
        self._log_chances[..., 0] = np.log(second[..., 0, 0])  # The root depends on the rating alone.

    def predict(self, words: sparse.csr_array) -> np.ndarray:
        present = words[:, self._kept].toarray().astype(np.int8)
        likelihoods = self._log_chances[:, present[:, self.parents], present, np.arange(len(self._kept))].sum(axis=2)
        return self._ratings[np.argmax(likelihoods.T + np.log(self._priors), axis=1)]


def _pair_counts(words: sparse.csr_array) -> np.ndarray:
    reviews, both = words.shape[0], (words.T @ words).toarray().astype(float)
    first, second = both.diagonal()[:, None], both.diagonal()[None, :]
    return np.array([[reviews - first - second + both, second - both], [first - both, both]])
