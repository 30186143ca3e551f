"""Feature ratings estimated from text."""

from datetime import date

from reviewdb.storage.database import Database

ESTIMATORS = ("default", "svm", "bayes-net")


def estimate_ratings(
    database: Database, estimator: str = "default", since: date | None = None, until: date | None = None
) -> None:
    """Fill `review_ratings`, and `feature_ratings` from the reviews between the two dates."""
    database.run("stages/ratings/signals", since=since, until=until)
    database.run("stages/ratings/plain")
