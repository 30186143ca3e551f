"""The estimators and tables of Long, Zhang and Zhu (2010). scikit-learn is imported only when one is used."""

from importlib.util import find_spec

import numpy as np
import polars as pl

from reviewdb.analysis.ratings.batches import Batch
from reviewdb.analysis.ratings.estimates import Estimates
from reviewdb.errors import ReviewdbError
from reviewdb.storage.database import Database

CLASSIFIERS = ("svm", "bayes-net")
# They hold the corpus in memory.
MOST_REVIEWS = 150_000
# The ratings of a feature that are needed to learn it.
FEWEST_RATINGS = 40
# The standard deviation of their error for a whole product, as measured on hotels.
BIAS = 0.6


def require_extra(user: str) -> None:
    if find_spec("sklearn") is None:
        raise ReviewdbError(f'{user} needs scikit-learn: run pip install ".[paper]".')


def guess_ratings(database: Database, classifier: str) -> pl.DataFrame:
    """`review_id`, `feature` and `guess`, for each feature with enough ratings to learn from."""
    from reviewdb.analysis.ratings.paper.evidence import gather_evidence
    from reviewdb.analysis.ratings.paper.validation import cross_validate

    rated = _rated_features(database, "use --estimator default")
    if rated.is_empty():
        raise ReviewdbError(
            f"The estimator {classifier} learns from reviewers' own ratings, and no feature has {FEWEST_RATINGS}:"
            " load rating_<feature> columns, or use --estimator default."
        )
    return pl.concat(
        each.reviews.select("review_id", feature=pl.lit(each.feature), guess=cross_validate(each, classifier))
        for each in gather_evidence(database, rated)
    )


def overrule(estimates: Estimates, guesses: pl.DataFrame, batch: Batch, features: list[str]) -> None:
    """Put the guesses in the place of a batch's default estimates."""
    rows = batch.reviews.select("review_id").with_row_index("row").join(guesses, on="review_id")
    cells = rows["feature"].replace_strict(features, range(len(features))).to_numpy(), rows["row"].to_numpy()
    if len(rows):
        estimates.median[cells] = estimates.mean[cells] = rows["guess"].to_numpy().astype(np.float64)
        estimates.bias[cells] = BIAS


def paper_tables(database: Database) -> dict[str, pl.DataFrame]:
    """The paper's Tables 4 to 6 and Figures 1 and 2 by title; none where too few reviewers rated a feature."""
    rated = _rated_features(database, "evaluate a warehouse of fewer products")
    if rated.is_empty():
        return {}
    require_extra("Reproducing Long et al.")
    from reviewdb.analysis.ratings.paper.evidence import gather_evidence
    from reviewdb.analysis.ratings.paper.tables import tables

    return tables(gather_evidence(database, rated))


def _rated_features(database: Database, remedy: str) -> pl.DataFrame:
    rated = database.frame("stages/ratings/paper/rated_features", fewest_ratings=FEWEST_RATINGS)
    if (rated["reviews"] > MOST_REVIEWS).any():
        raise ReviewdbError(f"The estimators of Long et al. take up to {MOST_REVIEWS:,} reviews a domain: {remedy}.")
    return rated.select("domain", "feature")
