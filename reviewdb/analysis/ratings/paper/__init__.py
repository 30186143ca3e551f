"""The estimators of Long, Zhang and Zhu (2010). scikit-learn is imported only when one is used."""

from importlib.util import find_spec

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.storage.stages import Steps

CLASSIFIERS = ("svm", "bayes-net")
# They hold the corpus in memory.
MOST_REVIEWS = 150_000
# The ratings of a feature that are needed to learn it.
FEWEST_RATINGS = 40
# The standard deviation of their error for a whole product, as measured on hotels.
GUESS_ERROR = 0.6


def require_extra(user: str) -> None:
    if find_spec("sklearn") is None:
        raise ReviewdbError(f'{user} needs scikit-learn: run pip install ".[paper]".')


def guess_ratings(steps: Steps, classifier: str) -> pl.DataFrame:
    """`review_id`, `feature` and `estimate`, for each feature with enough ratings to learn from."""
    from reviewdb.analysis.ratings.paper.evidence import gather_evidence
    from reviewdb.analysis.ratings.paper.validation import cross_validate

    rated = rated_features(steps, "use --estimator default")
    if rated.is_empty():
        raise ReviewdbError(
            f"The estimator {classifier} learns from reviewers' own ratings, and no feature has {FEWEST_RATINGS}:"
            " load rating_<feature> columns, or use --estimator default."
        )
    return pl.concat(
        each.reviews.select("review_id", feature=pl.lit(each.feature), estimate=cross_validate(each, classifier))
        for each in gather_evidence(steps, rated)
    )


def rated_features(steps: Steps, remedy: str) -> pl.DataFrame:
    rated = steps.frame("rated_features", fewest_ratings=FEWEST_RATINGS)
    if (rated["reviews"] > MOST_REVIEWS).any():
        raise ReviewdbError(f"The estimators of Long et al. take up to {MOST_REVIEWS:,} reviews a domain: {remedy}.")
    return rated.select("domain", "feature")
