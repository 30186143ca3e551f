"""Made-up corpora with a known truth, written straight into the tables that the ranking reads."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import polars as pl

from reviewdb.analysis.ranking import RANKING, VOTES

FEATURES = ("battery", "lens", "screen")
_OPINION = ["review_id", "product_id", "feature", "polarity"]
_LABEL = {"sentence_no": 1, "confidence": 1.0, "span_start": 0, "span_end": 1}


@dataclass(frozen=True)
class Corpus:
    """Columns that a frame leaves out get plain defaults."""

    products: pl.DataFrame
    reviews: pl.DataFrame
    opinions: pl.DataFrame
    comparisons: pl.DataFrame | None = None
    truth: pl.DataFrame | None = None

    def with_columns(self, table, *columns, **named):
        return replace(self, **{table: getattr(self, table).with_columns(*columns, **named)})

    def with_reviews(self, reviews):
        return replace(self, reviews=pl.concat([self.reviews, reviews], how="diagonal_relaxed"))

    def with_comparisons(self, *rows):
        """Comparisons of the battery from (reviewed, winner, loser, count), each in a review of its own."""
        made = [
            (f"{owner}{winner}{loser}{number}", owner, "battery", winner, loser)
            for owner, winner, loser, count in rows
            for number in range(count)
        ]
        frame = pl.DataFrame(made, ["review_id", "product_id", "feature", "winner_id", "loser_id"], orient="row")
        return replace(self.with_reviews(frame["review_id", "product_id"]), comparisons=frame)


def simulated(seed, *, categories=1, products=30, reviews=40, spread=0.5, halo=1.0, mood=0.0):
    """Products with true log-odds of praise, reviews of very uneven number with stars, and their opinions.

    A feature's log-odds are `halo` times the product's quality, give or take `spread`; `halo` may be one for each
    feature. `mood` is the chance that an opinion follows its review's mood, and is no draw of its own.
    """
    rng = np.random.default_rng(seed)
    size = categories * products
    quality = rng.normal(0, 0.7, size)
    truth = {
        feature: 0.8 + slope * quality + rng.normal(0, spread, size)
        for feature, slope in zip(FEATURES, np.broadcast_to(halo, len(FEATURES)), strict=True)
    } | {"overall": 0.8 + quality}
    ids = np.array([f"p{number}" for number in range(size)])
    catalogue = pl.DataFrame({"product_id": ids, "category": [f"c{number // products}" for number in range(size)]})
    owners = np.repeat(np.arange(size), np.ceil(reviews * rng.lognormal(-0.5, 1, size)).astype(int))
    written = pl.DataFrame({"review_id": [f"r{number}" for number in range(len(owners))], "product_id": ids[owners]})
    moods = rng.logistic(size=len(owners))

    def is_praised(feature):
        draws = np.where(rng.random(len(owners)) < mood, moods, rng.logistic(size=len(owners)))
        return draws < truth[feature][owners]

    opinions = pl.concat(
        written.with_columns(
            feature=pl.lit(feature), sentence_no=number, polarity=np.where(is_praised(feature), 1, -1)
        ).filter(rng.random(len(owners)) < (0.8 if feature == "overall" else 0.4))
        for number, feature in enumerate(truth, 1)
    )
    stars = np.where(is_praised("overall"), 4, 1) + rng.integers(0, 2, len(owners))
    known = pl.concat(catalogue.with_columns(feature=pl.lit(name), truth=values) for name, values in truth.items())
    return Corpus(catalogue, written.with_columns(rating=stars), opinions, truth=known)


def tallied(**features):
    """A corpus from feature={product: (reviews of praise, reviews of complaint)}. Each review has one opinion."""
    rows = [
        (f"{product} {feature} {polarity} {number}", product, feature, polarity)
        for feature, counts in features.items()
        for product, both in counts.items()
        for polarity, count in zip((1, -1), both, strict=True)
        for number in range(count)
    ]
    opinions = pl.DataFrame(rows, _OPINION, orient="row")
    products = sorted({product for counts in features.values() for product in counts})
    return Corpus(pl.DataFrame({"product_id": products}), opinions["review_id", "product_id"], opinions)


def fill(warehouse, corpus):
    """Put a corpus in an open warehouse, in place of any before it. The domain also has a feature of the seller."""
    product = pl.col("product_id")
    products = _with_defaults(corpus.products, name=product, category=pl.lit("all"))
    features = pl.DataFrame({"feature": [*FEATURES, "delivery"], "about": ["product"] * len(FEATURES) + ["seller"]})
    tables = {
        "products": products,
        "listings": products.select("product_id", "name", listing_id=product),
        "category_domains": products.select(pl.col("category").unique(), domain=pl.lit("made_up")),
        "features": features.with_row_index("position", 1).with_columns(domain=pl.lit("made_up"), label="feature"),
        "internal.counted_reviews": _with_defaults(
            corpus.reviews, listing_id=product, text_no=1, date=date(2026, 1, 1)
        ),
        "opinions": _with_defaults(corpus.opinions, **_LABEL),
    }
    for table in (*tables, "comparisons", "internal.vote_digests"):
        warehouse.rows(f"delete from {table}")
    for table, rows in tables.items():
        warehouse.insert(table, rows)
    if corpus.comparisons is not None:
        warehouse.insert("comparisons", _with_defaults(corpus.comparisons, **_LABEL))


def _with_defaults(frame, **defaults):
    return frame.with_columns(**{name: value for name, value in defaults.items() if name not in frame.columns})


def ranked(warehouse, corpus, **options):
    """Rank a corpus, and return a function from a query to a frame."""
    fill(warehouse, corpus)
    warehouse.run(VOTES, RANKING, **options)
    return warehouse.database.select


def coverage(warehouse, corpus):
    """The share of rank intervals that hold the true rank among the ranked products."""
    rows = ranked(warehouse, corpus)("from rankings").join(corpus.truth, on=["category", "feature", "product_id"])
    true_rank = pl.col("truth").rank(descending=True).over("category", "feature")
    return rows.select(true_rank.is_between("rank_low", "rank_high").mean()).item()
