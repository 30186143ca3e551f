"""Agreement with reviewers' own feature ratings. usage: python rankings.py HOTELS.duckdb CARS.duckdb

The warehouses are builds of those corpora in the folder in REVIEWDB_DATA. Products need 20 reviews.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import duckdb
import polars as pl

from reviewdb.analysis.ranking.stage import Evidence, rank
from reviewdb.storage.database import Database

CORPORA = Path(os.environ["REVIEWDB_DATA"]) / "corpora"
HELD_OUT = ["Amsterdam Noord Holland", "Dallas Texas", "cars 2009"]


def truth_of(corpus):
    """Each product's mean `stars`, and its mean `rating` of each `feature`."""
    reviews = pl.read_parquet(CORPORA / corpus / "reviews.parquet").filter(pl.len().over("product_id") >= 20)
    if corpus == "cars":
        means = pl.read_parquet(CORPORA / "cars/truth.parquet").rename({"overall_rating": "stars"})
        means = means.join(reviews, on="product_id", how="semi")
    else:
        features = pl.col("^rating_.*$").mean().name.map(lambda name: name.removeprefix("rating_"))
        means = reviews.group_by("product_id").agg(features, stars=pl.col("rating").mean())
    categories = pl.read_parquet(CORPORA / corpus / "products.parquet").select("product_id", "category")
    long = means.unpivot(index=["product_id", "stars"], variable_name="feature", value_name="rating")
    return long.drop_nulls("rating").join(categories, on="product_id")


def agreement(rows):
    """Mean Spearman, and the same once the stars' effect is taken out of both sides. Unranked is the middle."""
    score, rating, stars = (
        pl.col(name).fill_null(pl.col(name).median()).rank() for name in ("score", "rating", "stars")
    )
    beyond = [each - pl.cov(each, stars) / stars.var() * stars for each in (score, rating)]
    each = rows.group_by("category", "feature").agg(
        pl.len(), plain=pl.corr(score, rating), beyond=pl.corr(*beyond, method="spearman")
    )
    return each.filter(pl.col("len") >= 10).select(pl.col("plain", "beyond").fill_nan(0).mean()).row(0)


def methods(path, has_stars):
    with tempfile.TemporaryDirectory() as scratch, duckdb.connect(shutil.copy(path, scratch)) as connection:
        database, evidence = Database(connection), Evidence(own_ratings=False)
        if has_stars:
            yield "text and stars", rank(database, evidence).rankings
        connection.execute("update internal.counted_reviews set rating = null")
        ranked = rank(database, evidence)
        yield "text only", ranked.rankings
        yield "the paper's pRank", ranked.paper_rankings


for corpus, path in zip(("hotels", "cars"), sys.argv[1:], strict=True):
    truth = truth_of(corpus)
    by_stars = ("sorting by stars", truth.with_columns(score="stars"))
    for name, ranking in [*methods(path, corpus == "hotels"), by_stars]:
        rows = truth.join(ranking.select("product_id", "feature", "score"), on=["product_id", "feature"], how="left")
        parts = {"whole": rows, "held out": rows.filter(pl.col("category").is_in(HELD_OUT))}
        figures = (
            f"{part} {plain:.3f}, beyond the stars {beyond:.3f}"
            for part in parts
            for plain, beyond in [agreement(parts[part])]
        )
        print(f"{corpus}, {name}:", "; ".join(figures))
