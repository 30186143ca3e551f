"""What an estimator returns for a batch, and how that is stored."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from reviewdb.analysis.ratings.batches import Batch
from reviewdb.storage.database import Database


@dataclass(frozen=True)
class Estimates:
    """Arrays have a row for each feature and a column for each review."""

    # The best guess at one review's rating, and what it is best to average over a product.
    median: np.ndarray
    mean: np.ndarray
    variance: np.ndarray
    # The standard deviation of the error that all of a product's reviews share.
    bias: np.ndarray


def store(database: Database, features: list[str], batch: Batch, estimates: Estimates) -> None:
    """Write the reviews' estimates, and add them to their products' sums."""
    by_review = batch.reviews.select(
        "review_id",
        hundredths=pl.Series(np.rint(100 * estimates.median.T).astype(np.int16, order="C")),
        mentioned=pl.Series(np.ascontiguousarray(batch.mentioned.T)),
    )
    database.run("stages/ratings/store_batch", new_estimates=by_review, new_sums=_sums(features, batch, estimates))


def _sums(features: list[str], batch: Batch, estimates: Estimates) -> pl.DataFrame:
    is_own = ~np.isnan(batch.own_ratings)
    # A review with no English text, no stars and no rating of the feature says nothing of it.
    counted = (
        is_own
        | batch.reviews.select(pl.any_horizontal(pl.col("sentences", "stars").is_not_null())).to_series().to_numpy()
    )
    ratings = np.where(is_own, batch.own_ratings, estimates.mean) * counted
    sums = {
        name: batch.peer_sums(values)
        for name, values in {
            "reviews": counted,
            "mentions": batch.mentioned,
            "own_ratings": is_own,
            "total": ratings,
            "squares": ratings**2,
            "doubt": estimates.variance * (counted & ~is_own),
            "surprise": (ratings - estimates.mean) * is_own,
        }.items()
    }
    sums["bias"] = np.maximum.reduceat(estimates.bias, batch.starts, axis=1)
    products = batch.reviews[batch.starts].select("product_id", "in_window")
    cells = pl.DataFrame({"feature": features}).join(products, how="cross", maintain_order="left_right")
    return (
        cells.with_columns(**{name: values.ravel() for name, values in sums.items()})
        .filter("in_window")
        .drop("in_window")
    )
