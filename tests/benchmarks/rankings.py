"""Agreement of the ranking with what it does not see: reviewers' own feature ratings, and cameras' specifications.

    python -m tests.benchmarks.rankings FOLDER [CORPUS...] [--vary]

The warehouses are built into FOLDER from $REVIEWDB_DATA unless they are there. --vary switches off each constant.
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
# Whether the ranking sees the corpus's stars.
CORPORA = {
    "hotels": (False, True),
    "cars": (False,),
    "cameras": (True,),
    "en_opentable": (False, True),
    "en_ice_cream": (False, True),
}
VARIANTS = [
    {"silent_weight": 0},
    {"most_attention": 1},
    {"wording_weight": 0},
    {"text_stretch": 1},
    {"usual_share": 0.5},
    {"model_error": 0.001},
    {"prior_variance": 1},
    {"most_needed": 1},
    {"reviews_a_mention": 10**6},
]
GRAPH = ["category", "feature"]


def warehouse(folder, name):
    path = Path(folder, f"{name}.duckdb")
    if not path.exists():
        corpus = DATA / "corpora" / name
        if corpus.exists():
            reviewdb.open(path).build(corpus / "reviews.parquet", corpus / "products.parquet", name)
        else:
            reviewdb.open(path).build(DATA / "today" / f"{name}.parquet")
    return Database(duckdb.connect(path))


def run_stages(database, stages=(*ranking.STAGES, *ratings.STAGES)):
    database.execute("delete from internal.vote_digests")
    for stage in stages:
        with stage.open(database) as steps:
            stage.run(steps, RefreshOptions())


@contextmanager
def ranked_after(database, *changes):
    """The warehouse as a refresh would leave it after some changes, which are then undone."""
    database.connection.begin()
    for change in changes:
        database.execute(change)
    run_stages(database)
    yield
    database.connection.rollback()


def truth_of(database, name):
    """`product_id`, `category`, `feature`, `truth` and `stars`, for products with 20 reviews."""
    known = database.select(
        "select product_id, category, avg(rating) as stars from internal.domain_reviews"
        " group by all having count(*) >= 20"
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
        # Edmunds' ratings run from 1 to 10.
        truth = truth.with_columns(truth=1 + (pl.col("truth") - 1) * 4 / 9)
        return truth.join(listings, "listing_id").join(known.drop("stars"), "product_id")
    rated = "select product_id, feature, avg(own_rating) as truth from internal.own_feature_ratings group by all"
    return database.select(f"{rated} having count(*) >= 10").join(known, "product_id")


def agreement(rows, prefix):
    """Mean Spearman correlations with the truth: the ranking's, the stars', and the ranking's beyond the stars."""
    rows = rows.filter(pl.len().over(GRAPH) >= 10).with_columns(pl.col("got", "truth", "stars").rank().over(GRAPH))

    def beyond(name):
        return pl.col(name) - pl.cov(name, "stars") / pl.col("stars").var() * pl.col("stars")

    each = rows.group_by(GRAPH).agg(
        ours=pl.corr("got", "truth"),
        stars=pl.corr("stars", "truth"),
        beyond=pl.corr(beyond("got"), beyond("truth"), method="spearman"),
    )
    by_feature = each.fill_nan(0).group_by("feature").agg(pl.col("ours", "stars", "beyond").mean())
    return by_feature.select(pl.exclude("feature").mean().name.prefix(prefix))


def figures(database, truth):
    """Agreement among the ranked products, and among all with the unranked counted as middling; the true percentile
    of the first three; and the error and coverage of the feature ratings."""
    found = database.select("from feature_ratings left join rankings using (product_id, feature)").drop("category")
    rows = truth.join(found, ["product_id", "feature"], "left").with_columns(got=-pl.col("rank"))
    middling = pl.col("got").fill_null(pl.col("got").median()).over(GRAPH).fill_null(0)
    percentile = (pl.col("truth").rank() / pl.len()).over(GRAPH)
    # A specification is no rating.
    rating = pl.when(pl.col("truth").is_between(1, 5).all()).then("truth")
    others = rows.select(
        ranked=pl.col("rank").is_not_null().mean(),
        podium=percentile.filter(pl.col("rank").rank("min").over(GRAPH) <= 3).mean(),
        error=(pl.col("estimate") - rating).abs().mean(),
        covered=rating.is_between("estimate_low", "estimate_high").mean(),
    )
    everyone = agreement(rows.with_columns(got=middling), "all_")
    return pl.DataFrame([*agreement(rows.drop_nulls("rank"), ""), *everyone, *others])


def trials(database, truth, changes, variants):
    with ranked_after(database, *changes):
        yield "default", figures(database, truth)
        if truth["category"].is_in(HELD_OUT_CITIES).any():
            yield "held-out cities", figures(database, truth.filter(pl.col("category").is_in(HELD_OUT_CITIES)))
        for variant in variants:
            with patch.dict(CONSTANTS, variant):
                run_stages(database, (ranking.VOTES, ranking.RANKING, ratings.RATINGS))
            yield str(variant), figures(database, truth)
        if variants and database.select("from comparisons limit 1").height:
            database.execute("delete from comparisons")
            run_stages(database, (ranking.VOTES, ranking.RANKING, ratings.RATINGS))
            yield "no comparisons", figures(database, truth)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("corpora", nargs="*", default=CORPORA)
    parser.add_argument("--vary", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.corpora:
        database = warehouse(arguments.folder, name)
        truth = truth_of(database, name)
        for with_stars in CORPORA[name]:
            hidden = [HIDE_RATINGS] if with_stars else [HIDE_RATINGS, HIDE_STARS]
            rows = pl.concat(
                row.select(pl.lit(title).alias("trial"), pl.all())
                for title, row in trials(database, truth, hidden, VARIANTS if arguments.vary else [])
            )
            print(name, "with stars" if with_stars else "text only")
            with pl.Config(tbl_rows=-1, tbl_cols=-1, tbl_width_chars=160, float_precision=3, tbl_formatting="MARKDOWN"):
                print(rows, flush=True)


if __name__ == "__main__":
    main()
