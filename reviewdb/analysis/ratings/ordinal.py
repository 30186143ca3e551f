"""A rating from 1 to 5 as four logistic regressions: is it above 1, above 2, above 3, above 4?"""

import numpy as np

STEPS = np.arange(1, 5)
NEWTON_ROUNDS = 25
SETTLED = 0.02


def above(ratings: np.ndarray) -> np.ndarray:
    """The four answers for known ratings, a row for each step. A rating of 3.5 is half above 3."""
    return np.clip(ratings - STEPS[:, None], 0, 1)


def chances(weights: np.ndarray, signals: np.ndarray) -> np.ndarray:
    """The chance of being above each step, from weights (step, signal) and signals (signal, review)."""
    # The four regressions are free to cross, but a chance cannot rise with the step.
    found = _logistic(weights @ signals)
    for step in range(1, len(STEPS)):
        np.minimum(found[step], found[step - 1], out=found[step])
    return found


def mean(chances: np.ndarray) -> np.ndarray:
    return 1 + chances.sum(axis=0)


def variance(chances: np.ndarray) -> np.ndarray:
    return np.maximum(1 + (2 * STEPS + 1) @ chances - mean(chances) ** 2, 0)


def median(chances: np.ndarray) -> np.ndarray:
    """The median where each rating is spread evenly over the half star either side. It rounds to the best guess."""
    reviews = np.arange(chances.shape[1])
    passed = (chances > 0.5).sum(axis=0)
    bounded = np.vstack([np.ones(len(reviews)), chances, np.zeros(len(reviews))])
    before, after = bounded[passed, reviews], bounded[passed + 1, reviews]
    return np.clip(passed + 0.5 + np.clip((before - 0.5) / (before - after), 0.01, 0.99), 1, 5)


def fit(signals: np.ndarray, ratings: np.ndarray, prior: np.ndarray, firmness: float) -> np.ndarray:
    """The likeliest weights under a normal prior whose precision is `firmness`, by Newton's method."""
    return np.array([_fit_step(signals, *step, firmness) for step in zip(above(ratings), prior, strict=True)])


def _fit_step(signals: np.ndarray, answers: np.ndarray, prior: np.ndarray, firmness: float) -> np.ndarray:
    def loss(weights: np.ndarray) -> float:
        odds = weights @ signals
        softplus = np.maximum(odds, 0) + np.log1p(np.exp(-np.abs(odds)))
        return softplus.sum() - answers @ odds + firmness / 2 * ((weights - prior) ** 2).sum()

    weights, lowest = prior, loss(prior)
    for _ in range(NEWTON_ROUNDS):
        expected = _logistic(weights @ signals)
        curvature = (signals * (expected * (1 - expected))) @ signals.T + firmness * np.eye(len(prior))
        move = np.linalg.solve(curvature, signals @ (answers - expected) - firmness * (weights - prior))
        if np.abs(move).max() < SETTLED:
            return weights + move
        # A full move overshoots where the ratings are far from what the prior expects.
        while (reached := loss(weights + move)) > lowest:
            move /= 2
        weights, lowest = weights + move, reached
    return weights


def _logistic(odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(odds / 2)
