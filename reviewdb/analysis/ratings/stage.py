"""The stage that fills `review_ratings` and `feature_ratings`."""

from datetime import date

from reviewdb.analysis.ratings import paper, weights
from reviewdb.analysis.ratings.batches import reviews_by_domain
from reviewdb.analysis.ratings.default import DefaultEstimator
from reviewdb.analysis.ratings.estimates import store
from reviewdb.errors import ReviewdbError
from reviewdb.storage.database import Database

ESTIMATORS = ("default", *paper.CLASSIFIERS)
# The usual squared error of one review's estimate.
REVIEW_VARIANCE = 0.45


def check_estimator(estimator: str) -> None:
    """Refuse an estimator that does not exist or is not installed. It is quick, so it can come before a long build."""
    if estimator not in ESTIMATORS:
        raise ReviewdbError(f"There is no estimator {estimator!r}: choose from {', '.join(ESTIMATORS)}.")
    if estimator != "default":
        paper.require_extra(f"The estimator {estimator}")


def estimate_ratings(
    database: Database, estimator: str = "default", since: date | None = None, until: date | None = None
) -> None:
    """Estimate every review's ratings, and each product's from its reviews between the two dates."""
    check_estimator(estimator)
    guesses = None if estimator == "default" else paper.guess_ratings(database, estimator)
    database.run("stages/ratings/start")
    shipped = weights.models(database.setting("labeller", "model"))
    for reviews in reviews_by_domain(database, since, until):
        default, features = DefaultEstimator(reviews, shipped), reviews.features
        for batch in reviews.batches():
            estimates = default.estimate(batch)
            if guesses is not None:
                paper.overrule(estimates, guesses, batch, features)
            store(database, features, batch, estimates)
    database.run("stages/ratings/finish", review_variance=REVIEW_VARIANCE)
