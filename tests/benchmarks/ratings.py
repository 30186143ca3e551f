"""The default estimator on data that its weights never saw: `python tests/benchmarks/ratings.py [HOTELS.duckdb]`.

Reads the folder in REVIEWDB_DATA, and needs the `paper` extra. Given a build of the whole hotel corpus, it measures a
copy of that instead.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import duckdb
import polars as pl

from reviewdb.analysis import ratings, selection
from reviewdb.analysis.ratings import weights
from reviewdb.analysis.ratings.batches import DomainReviews
from reviewdb.storage.database import Database
from reviewdb.training.ratings import HELD_OUT_CITIES, labelled

FEATURES = ["value", "rooms", "service", "cleanliness"]
# Whether hotels with even ids keep their feature ratings, and whether reviews keep their stars.
SETTINGS = {
    "no ratings at all": (False, False),
    "stars only": (False, True),
    "half rated, no stars": (True, False),
    "half rated, with stars": (True, True),
}
HIDE = """
update internal.counted_reviews as counted
set own_ratings = if($rated and counted.product_id::bigint % 2 = 0, given.own_ratings, null),
    rating = if($starred, given.rating, null)
from given
where given.review_id = counted.review_id
"""
ERRORS = """
with truth as (
    from true_ratings where product_id::bigint % 2 = 1 and list_contains($features, feature)
),
by_review as (
    select
        avg(abs(round_even(estimate, 0) - truth.own_rating)) as review_error,
        avg(abs(4 - truth.own_rating)) as review_4
    from truth join review_ratings using (review_id, feature)
),
hotel_truth as (
    select product_id, feature, avg(own_rating) as mean from truth group by all having count(*) >= 10
),
by_hotel as (
    select
        avg(abs(estimate - mean)) as hotel_error,
        avg(abs(4 - mean)) as hotel_4,
        avg((mean between estimate_low and estimate_high)::int) as covered,
        avg(estimate_high - estimate_low) as width
    from hotel_truth join feature_ratings using (product_id, feature)
),
-- The paper's proposal: average only the selected reviews.
by_selected as (
    select avg(abs(estimate - mean)) as hotel_error_selected
    from hotel_truth
    join (
        select review_ratings.product_id, feature, avg(estimate) as estimate
        from review_ratings join comprehensiveness using (review_id, feature) where selected group by all
    ) using (product_id, feature)
)
from by_review, by_hotel, by_selected
"""
STARS = """
with truth as (
    select product_id, feature, own_rating, rating
    from true_ratings join given using (review_id, product_id)
    where product_id::bigint % 2 = 1 and list_contains($features, feature)
)
select
    (select avg(abs(own_rating - rating)) from truth) as review_error,
    avg(abs(mean - stars)) as hotel_error
from (select product_id, feature, avg(own_rating) as mean from truth group by all having count(*) >= 10)
join (select product_id, avg(rating) as stars from given group by all) using (product_id)
"""


def corpus(name, categories):
    folder = Path(os.environ["REVIEWDB_DATA"]) / "corpora" / name
    products = pl.read_parquet(folder / "products.parquet").filter(pl.col("category").is_in(categories))
    return pl.read_parquet(folder / "reviews.parquet").join(products, on="product_id", how="semi"), products, folder


def hotel_errors(database):
    connection, rows = database.connection, []
    selection.select_reviews(database)
    connection.execute("create or replace temp table given as from internal.counted_reviews")
    connection.execute("create or replace temp table true_ratings as from internal.own_feature_ratings")

    def measure(name, setting):
        connection.execute(HIDE, dict(zip(("rated", "starred"), SETTINGS[setting], strict=True)))
        ratings.estimate_ratings(database)
        errors = connection.sql(ERRORS, params={"features": FEATURES}).pl()
        rows.append(errors.select(pl.lit(name).alias("weights"), pl.lit(setting).alias("setting"), pl.all()))

    for setting in SETTINGS:
        measure("hotels", setting)
    with patch.object(DomainReviews, "model_name", return_value=weights.GENERAL):
        for setting in SETTINGS:
            measure("general", setting)
    stars = connection.sql(STARS, params={"features": FEATURES}).pl()
    return pl.concat([*rows, stars.with_columns(setting=pl.lit("the stars as they are"))], how="diagonal")


def car_errors(database, folder):
    """Edmunds' ratings run from 1 to 10, and are mapped onto 1 to 5 by a straight line."""
    ratings.estimate_ratings(database)
    truth = pl.read_parquet(folder / "truth.parquet").unpivot(index="product_id", variable_name="feature")
    rows = database.connection.sql("from feature_ratings").pl().join(truth, on=["product_id", "feature"])
    rows = rows.with_columns(mean=1 + (pl.col("value") - 1) * 4 / 9)
    return (
        rows.group_by("feature")
        .agg(
            cars=pl.len(),
            error=(pl.col("estimate") - pl.col("mean")).abs().mean(),
            offset=(pl.col("estimate") - pl.col("mean")).mean(),
            spearman=pl.corr("estimate", "mean", method="spearman"),
            covered=pl.col("mean").is_between("estimate_low", "estimate_high").mean(),
        )
        .sort("feature")
    )


def held_out():
    reviews, products, _ = corpus("hotels", HELD_OUT_CITIES)
    print(hotel_errors(labelled(reviews, products, "hotels", "model")))
    reviews, products, folder = corpus("cars", ["cars 2009"])
    cars = car_errors(labelled(reviews, products, "cars", "model"), folder)
    print(cars, cars.drop("feature").mean(), sep="\n")


def whole_corpus(path):
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(shutil.copy(path, folder)) as connection:
        print(hotel_errors(Database(connection)))


if __name__ == "__main__":
    with pl.Config(tbl_rows=-1, tbl_cols=-1, tbl_width_chars=200, float_precision=3, tbl_formatting="MARKDOWN"):
        whole_corpus(sys.argv[1]) if len(sys.argv) > 1 else held_out()
