"""Agreement of the ranking with what it does not see: reviewers' own feature ratings, and cameras' specifications.

    python tests/benchmarks/rankings.py FOLDER [--vary]

The warehouses are built into FOLDER from $REVIEWDB_DATA unless they are there. --vary changes one constant at a time.
"""

import argparse
import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import duckdb
import polars as pl

import reviewdb
from reviewdb.analysis import ranking, ratings
from reviewdb.analysis.ranking.constants import CONSTANTS
from reviewdb.options import RefreshOptions
from reviewdb.storage.database import Database
from reviewdb.training.ratings import HELD_OUT_CITIES

DATA = Path(os.environ["REVIEWDB_DATA"])
HIDE_STARS = "update internal.counted_reviews set rating = null"
HIDE_RATINGS = "update internal.counted_reviews set own_ratings = null"
# A corpus, and whether the ranking sees its stars.
CASES = [
    *(("hotels", False), ("hotels", True), ("cars", False), ("cameras", True)),
    *(("en_opentable", False), ("en_opentable", True), ("en_ice_cream", True)),
]
VARIANTS = [
    {"silent_weight": 0},
    {"silent_weight": 6},
    {"most_attention": 1},
    {"wording_weight": 0},
    {"text_stretch": 1},
]


def warehouse(folder, name):
    path = Path(folder, f"{name}.duckdb")
    if not path.exists():
        corpus = DATA / "corpora" / name
        if corpus.exists():
            reviewdb.open(path).build(corpus / "reviews.parquet", corpus / "products.parquet", name)
        else:
            reviewdb.open(path).build(DATA / "today" / f"{name}.parquet")
    return Database(duckdb.connect(path))


@contextmanager
def ranked_after(database, *changes):
    """The warehouse as a refresh would leave it after some changes, which are then undone."""
    database.connection.begin()
    for change in changes:
        database.execute(change)
    for stage in (*ranking.STAGES, *ratings.STAGES):
        with stage.open(database) as steps:
            stage.run(steps, RefreshOptions())
    yield
    database.connection.rollback()


def truth_of(database, name):
    """`product_id`, `category`, `feature`, `truth` and `stars`, for products with 20 reviews."""
    known = database.select(
        "select product_id, category, avg(rating) as stars from internal.domain_reviews group by all having count(*) >= 20"
    )
    listings = database.select("select listing_id, product_id from listings")
    if name == "cameras":
        truth = pl.read_parquet(DATA / "camera_specs.parquet").join(listings, "listing_id").sort("listing_id", "value")
        return (
            truth.unique(["product_id", "feature"], keep="first").rename({"value": "truth"}).join(known, "product_id")
        )
    if name == "cars":
        truth = pl.read_parquet(DATA / "corpora/cars/truth.parquet")
        truth = truth.rename({"product_id": "listing_id", "overall_rating": "stars"})
        truth = truth.unpivot(index=["listing_id", "stars"], variable_name="feature", value_name="truth")
        return truth.join(listings, "listing_id").join(known.drop("stars"), "product_id")
    rated = "select product_id, feature, avg(own_rating) as truth from internal.own_feature_ratings group by all"
    return database.select(f"{rated} having count(*) >= 10").join(known, "product_id")


def agreement(rows):
    """Mean Spearman correlations with the truth: the ranking's, the stars', and the ranking's beyond the stars."""
    graph = ["category", "feature"]
    # An unranked product counts as middling.
    rows = rows.with_columns(got=-pl.col("rank").fill_null(pl.col("rank").median()).over(graph).fill_null(0))
    rows = rows.filter(pl.len().over(graph) >= 10).with_columns(pl.col("got", "truth", "stars").rank().over(graph))

    def beyond(name):
        return pl.col(name) - pl.cov(name, "stars") / pl.col("stars").var() * pl.col("stars")

    each = rows.group_by(graph).agg(
        ours=pl.corr("got", "truth"),
        stars=pl.corr("stars", "truth"),
        beyond=pl.corr(beyond("got"), beyond("truth"), method="spearman"),
    )
    by_feature = each.fill_nan(0).group_by("feature").agg(pl.col("ours", "stars", "beyond").mean())
    return "{:.3f} (stars {:.3f}, beyond them {:.3f})".format(*by_feature.drop("feature").mean().row(0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("corpora", nargs="*", help="only these")
    parser.add_argument("--vary", action="store_true")
    arguments = parser.parse_args()
    for name, with_stars in CASES:
        if name not in (arguments.corpora or [name]):
            continue
        database = warehouse(arguments.folder, name)
        truth = truth_of(database, name)
        trials = [({}, "select 1")]
        if arguments.vary:
            trials += [*((each, "select 1") for each in VARIANTS), ({"comparisons": 0}, "delete from comparisons")]
        for variant, change in trials:
            hidden = [HIDE_RATINGS, *[HIDE_STARS] * (not with_stars)]
            with patch.dict(CONSTANTS, variant), ranked_after(database, change, *hidden):
                ranks = database.select("select product_id, feature, rank from rankings")
            rows = truth.join(ranks, ["product_id", "feature"], "inner" if name == "cameras" else "left")
            print(name, "with stars" if with_stars else "text only", variant or "", agreement(rows), flush=True)
            if name == "hotels" and not variant:
                print("  held-out cities", agreement(rows.filter(pl.col("category").is_in(HELD_OUT_CITIES))))


if __name__ == "__main__":
    main()
