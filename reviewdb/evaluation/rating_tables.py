"""Sections 5.2 to 5.4 of Long et al., on a warehouse's own feature ratings. A category stands for their city."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from scipy import stats

from reviewdb.analysis.ratings.paper.evidence import Evidence
from reviewdb.analysis.ratings.paper.validation import cross_validate

FEWEST_RATINGS_A_PRODUCT = 10
EVERY_CATEGORY = "(all)"
_ERROR = pl.col("own_rating") - pl.col("guess")


def tables(evidence: Iterable[Evidence]) -> dict[str, pl.DataFrame]:
    rated, guessed = [], []
    for each in evidence:
        each = _with_places(each.only(each.reviews["own_rating"].is_not_null().to_numpy()))
        if each.reviews.is_empty():
            continue
        rated.append(each.reviews)
        for reviews, chosen in (("all", each), ("top_20", each.only(each.reviews["in_top_20"].to_numpy()))):
            guessed += [
                chosen.reviews.with_columns(
                    guess=cross_validate(chosen, classifier), classifier=pl.lit(classifier), reviews=pl.lit(reviews)
                )
                for classifier in ("svm", "bayes-net")
            ]
    if not rated:
        return {}
    guesses = pl.concat(guessed)
    svm = guesses.filter(classifier="svm")
    found = {
        "Table 4: standard deviation of a product's feature ratings": spreads(pl.concat(rated)),
        "Figure 1: error a review, SVM with metric labelling": review_errors(svm),
        "Figure 2: error a review, Bayesian network": review_errors(guesses.filter(classifier="bayes-net")),
        "Table 5: error a product, top 20% of its reviews": product_errors(svm.filter(reviews="top_20")),
        "Table 6: error a product, all its reviews": product_errors(svm.filter(reviews="all")),
    }
    return {f"Long et al., {title}": table.with_columns(pl.col(pl.Float64).round(4)) for title, table in found.items()}


def _with_places(evidence: Evidence) -> Evidence:
    """The products with enough ratings, with each review's standing among the product's rated reviews."""
    ratings = pl.len().over("product_id")
    # Reviews with no word of the feature come last. The frame's own order is a lot.
    by_rank = pl.col("rank").fill_null(pl.Int32.max()).rank("ordinal").over("product_id") - 1
    reviews = evidence.reviews.with_columns(
        feature=pl.lit(evidence.feature),
        in_top_20=5 * by_rank < ratings,
        in_top_50=2 * by_rank < ratings,
        in_random_20=5 * pl.int_range(pl.len()).over("product_id") < ratings,
    )
    enough = reviews.select(ratings >= FEWEST_RATINGS_A_PRODUCT).to_series().to_numpy()
    return Evidence(evidence.feature, reviews, evidence.words).only(enough)


def spreads(rated: pl.DataFrame) -> pl.DataFrame:
    """A small sample understates a standard deviation, so a random 20% is shown as the fair comparison."""
    rating = pl.col("own_rating")
    by_product = rated.group_by("category", "feature", "product_id", maintain_order=True).agg(
        top_20=rating.filter("in_top_20").std(),
        top_50=rating.filter("in_top_50").std(),
        all=rating.std(),
        random_20=rating.filter("in_random_20").std(),
    )
    groups = _with_totals(by_product).group_by("category", "feature", maintain_order=True)
    rows = (
        group.select(
            pl.col("category", "feature").first(),
            pl.len().alias("products"),
            pl.col("top_20", "top_50", "all", "random_20").mean(),
            p_value=pl.lit(_paired_t_test(group["top_20"], group["all"]), pl.Float64),
        )
        for _, group in groups
    )
    return pl.concat(rows)


def _paired_t_test(first: pl.Series, second: pl.Series) -> float | None:
    differences = (first - second).to_numpy()
    return float(stats.ttest_1samp(differences, 0).pvalue) if np.ptp(differences) > 1e-9 else None


def review_errors(guesses: pl.DataFrame) -> pl.DataFrame:
    """Equation 4, beside the error of always answering the median."""
    is_top = pl.col("reviews") == "top_20"
    return guesses.group_by("feature", maintain_order=True).agg(
        all=_ERROR.abs().filter(~is_top).mean(),
        top_20=_ERROR.abs().filter(is_top).mean(),
        constant_all=_constant_error(pl.col("own_rating").filter(~is_top)),
        constant_top_20=_constant_error(pl.col("own_rating").filter(is_top)),
    )


def _constant_error(ratings: pl.Expr) -> pl.Expr:
    return (ratings - ratings.median()).abs().mean()


def product_errors(guesses: pl.DataFrame) -> pl.DataFrame:
    by_product = guesses.group_by("category", "feature", "product_id", maintain_order=True).agg(
        error=_ERROR.mean().abs()
    )
    errors = _with_totals(by_product).group_by("category", "feature", maintain_order=True).agg(pl.col("error").mean())
    wide = errors.pivot("feature", index="category", values="error")
    return wide.with_columns(average=pl.mean_horizontal(pl.exclude("category")))


def _with_totals(rows: pl.DataFrame) -> pl.DataFrame:
    rows = rows.sort("category", maintain_order=True)
    return (
        pl.concat([rows, rows.with_columns(category=pl.lit(EVERY_CATEGORY))])
        if rows["category"].n_unique() > 1
        else rows
    )
