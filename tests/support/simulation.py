"""Made-up corpora with a known truth, written straight into the tables that the ranking reads."""

from datetime import date

import duckdb
import numpy as np
import polars as pl

from reviewdb.analysis.ranking.stage import Evidence, rank
from reviewdb.storage import schema
from reviewdb.storage.database import Database

FEATURES = ["battery", "lens"]


def warehouse_of(products, reviews, opinions, comparisons=None, path=":memory:"):
    """Columns that a frame leaves out get plain defaults."""
    database = Database(duckdb.connect(path, config={"threads": 1}))
    schema.upgrade(database)
    label = {"sentence_no": 1, "confidence": 1.0, "span_start": 0, "span_end": 1}
    tables = {
        "products": (products, {"name": pl.col("product_id"), "category": pl.lit("all")}),
        "internal.counted_reviews": (
            reviews,
            {"listing_id": pl.col("product_id"), "text_no": 1, "date": date(2026, 1, 1)},
        ),
        "opinions": (opinions, label),
        "comparisons": (comparisons, label),
    }
    for table, (frame, defaults) in tables.items():
        if frame is not None:
            missing = {name: value for name, value in defaults.items() if name not in frame.columns}
            database.connection.register("given", frame.with_columns(**missing).to_arrow())
            database.connection.execute(f"insert into {table} by name from given")
    database.connection.execute("""
        insert into listings select product_id, product_id, name, null from products;
        insert into internal.labelled_texts values (1, true);
        insert into category_domains select distinct category, 'made_up' from products
    """)
    for position, feature in enumerate(FEATURES):
        database.connection.execute(
            "insert into features (domain, feature, label, position) values ('made_up', $1, $1, $2)",
            [feature, position],
        )
    return database


def corpus(seed, *, categories=1, products=30, reviews=40, feature_spread=0.5, mention_rate=0.4, halo=0.0):
    """Products with true log-odds of praise, reviews of very uneven number, and their opinions.

    `halo` is the chance that an opinion follows its review's mood, not a draw of its own.
    """
    rng = np.random.default_rng(seed)
    size = categories * products
    quality = rng.normal(0.8, 0.7, size)
    truth = {feature: quality + rng.normal(0, feature_spread, size) for feature in FEATURES}
    ids = np.array([f"p{number}" for number in range(size)])
    catalogue = pl.DataFrame({"product_id": ids, "category": [f"c{number // products}" for number in range(size)]})
    owners = np.repeat(np.arange(size), np.ceil(reviews * rng.lognormal(-0.5, 1, size)).astype(int))
    written = pl.DataFrame({"review_id": [f"r{number}" for number in range(len(owners))], "product_id": ids[owners]})
    moods = rng.logistic(size=len(owners))

    def draws():
        return np.where(rng.random(len(owners)) < halo, moods, rng.logistic(size=len(owners)))

    opinions = pl.concat(
        written.with_columns(
            feature=pl.lit(feature),
            sentence_no=number + 1,
            polarity=np.where(draws() < log_odds[owners], 1, -1),
        ).filter(rng.random(len(owners)) < (0.8 if feature == "overall" else mention_rate))
        for number, (feature, log_odds) in enumerate({**truth, "overall": quality}.items())
    )
    true_scores = pl.concat(
        catalogue.with_columns(feature=pl.lit(name), truth=values) for name, values in truth.items()
    )
    return catalogue, written, opinions, true_scores


def tallied(counts, feature="battery"):
    """Products, reviews and opinions from {product: (reviews of praise, reviews of complaint)}."""
    rows = [
        (f"{product}{polarity}-{number}", product, feature, polarity)
        for product, both in counts.items()
        for polarity, count in zip((1, -1), both, strict=True)
        for number in range(count)
    ]
    opinions = pl.DataFrame(rows, schema=["review_id", "product_id", "feature", "polarity"], orient="row")
    return pl.DataFrame({"product_id": list(counts)}), opinions.select("review_id", "product_id"), opinions


def coverage(products, reviews, opinions, truth):
    """The share of rank intervals that hold the true rank."""
    rankings = rank(warehouse_of(products, reviews, opinions), Evidence()).rankings
    true_rank = pl.col("truth").rank(descending=True).over("category", "feature")
    rows = rankings.join(truth, on=["category", "feature", "product_id"])
    return rows.select(true_rank.is_between("rank_low", "rank_high").mean()).item()
