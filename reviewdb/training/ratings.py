"""Refit the weights that ship: `python -m reviewdb.training.ratings DATA [--words]`. Needs the `paper` extra.

Word weights do not depend on the labeller. Signal weights do, so refit them whenever the tagger is retrained.
Nothing is drawn at random: every division is by a hash of the ids.
"""

import argparse
import zlib
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from scipy import sparse
from sklearn.linear_model import Ridge

from reviewdb.analysis.ratings import ordinal, weights
from reviewdb.analysis.ratings.batches import reviews_by_domain, score_texts
from reviewdb.analysis.ratings.signals import Signals
from reviewdb.extraction import domains
from reviewdb.labelling import rules
from reviewdb.labelling.text.language import is_english
from reviewdb.labelling.text.sentences import split_reviews
from reviewdb.labelling.text.words import with_words
from reviewdb.loading import catalogue, inputs
from reviewdb.options import RefreshOptions
from reviewdb.pipeline.stages import UP_TO_OPINIONS, run_stages
from reviewdb.progress import silent
from reviewdb.storage import schema
from reviewdb.storage.database import Database

# Figures are published from these cities. Cars have no stars, and are not read at all.
HELD_OUT_CITIES = ["Amsterdam Noord Holland", "Dallas Texas"]
STARRED_CORPORA = ("cameras", "laptops", "tablets")
HOTEL_FEATURES = ("value", "rooms", "location", "cleanliness", "service")
# A word needs this many products, which keeps names out.
FEWEST_PRODUCTS = 25
STAR_PENALTY, FEATURE_PENALTY, SIGNAL_PENALTY = 2.0, 6.0, 0.2


def hotels(data: Path) -> pl.DataFrame:
    return pl.read_parquet(data / "corpora/hotels/products.parquet").filter(~pl.col("category").is_in(HELD_OUT_CITIES))


def hotel_reviews(data: Path, *, for_signals: bool) -> pl.DataFrame:
    """Three hotels in four are for the words, and the rest for the signals, which must meet word scores on new text."""
    chosen = [each for each in hotels(data)["product_id"] if (zlib.crc32(each.encode()) % 4 == 0) == for_signals]
    reviews = pl.read_parquet(data / "corpora/hotels/reviews.parquet")
    return reviews.filter(pl.col("product_id").is_in(chosen)).sort("review_id")


def fit_words(data: Path) -> pl.DataFrame:
    """Ridge regressions on word counts: of the stars in all corpora, and of each hotel feature's gap from the stars."""
    others = (pl.read_parquet(data / "corpora" / name / "reviews.parquet") for name in STARRED_CORPORA)
    reviews = pl.concat([hotel_reviews(data, for_signals=False), *others], how="diagonal_relaxed").drop_nulls("text")
    reviews = reviews.filter(pl.col("rating").is_between(1, 5)).unique("review_id", keep="first", maintain_order=True)
    reviews = reviews.filter(is_english(reviews)).with_row_index("review_key")
    counts = pl.concat(_word_counts(part) for part in reviews.iter_slices(10_000))
    products = counts.with_columns(product=reviews["product_id"].rank("dense").gather(counts["review_key"]))
    known = products.group_by("word").agg(pl.col("product").n_unique(), reviews=pl.len())
    known = known.filter(pl.col("product") >= FEWEST_PRODUCTS).sort("word").with_row_index("column")
    counts = counts.join(known.select("word", "column"), on="word")
    matrix = sparse.csr_array(
        (counts["len"].to_numpy().astype(float), (counts["review_key"].to_numpy(), counts["column"].to_numpy())),
        shape=(len(reviews), len(known)),
    )
    rarity = np.sqrt(np.log(len(reviews) / known["reviews"].to_numpy()) + 0.3)
    matrix = (
        sparse.diags_array((matrix.sum(axis=1) + weights.PADDING) ** -weights.POWER)
        @ matrix
        @ sparse.diags_array(rarity)
    )

    def fitted(targets: np.ndarray, penalty: float) -> np.ndarray:
        given = ~np.isnan(targets)
        ridge = Ridge(penalty, fit_intercept=False, solver="lsqr", max_iter=100).fit(matrix[given], targets[given])
        return np.rint(ridge.coef_ * rarity / weights.WORD_UNIT).astype(np.int16)

    columns = {weights.GENERAL: fitted(reviews["rating"].to_numpy() - float(weights.USUAL_RATING), STAR_PENALTY)}
    for feature in HOTEL_FEATURES:
        gaps = (reviews[f"rating_{feature}"] - reviews["rating"]).to_numpy()
        columns[f"hotels/{feature}"] = fitted(gaps - np.nanmean(gaps), FEATURE_PENALTY)
    return known.select("word", **columns)


def _word_counts(reviews: pl.DataFrame) -> pl.DataFrame:
    sentences = with_words(split_reviews(reviews.select("review_key", "title", "text")))
    return sentences.select("review_key", word="words").explode("word").group_by("review_key", "word").len()


def labelled(reviews: pl.DataFrame, products: pl.DataFrame, domain: str, labeller: str) -> Database:
    """A warehouse in memory, refreshed as far as the opinions and the texts' scores."""
    database = Database(duckdb.connect())
    database.connection.execute("set enable_progress_bar = false")
    schema.upgrade(database)
    rules.install_word_lists(database)
    domains.choose_domain(database, domains.read_domain(domain))
    inputs.load(database, reviews, products)
    catalogue.assign_products(database)
    run_stages(database, UP_TO_OPINIONS, RefreshOptions(labeller), silent, beside=[score_texts])
    return database


def fit_signals(database: Database) -> pl.DataFrame:
    """A model for each rated hotel feature, and a general one from all of them together."""
    [reviews] = reviews_by_domain(database)
    features = reviews.features
    batches = [(batch, Signals(batch, reviews.word_columns)) for batch in reviews.batches()]

    def lessons(feature: str, name: str, with_stars: bool) -> np.ndarray:
        """Rated reviews as columns: the product's number, the rating, then the signals."""
        feature_no, parts = features.index(feature), []
        for batch, signals in batches:
            ratings, seen = batch.own_ratings[feature_no], signals.of(feature_no, name)
            usable = ~np.isnan(ratings) & signals.is_read & signals.has_stars
            parts.append(np.vstack([batch.reviews["first_peer"].to_numpy(), ratings, seen])[:, usable])
        return np.hstack(parts)

    rows = []
    for with_stars in (False, True):
        for feature in HOTEL_FEATURES:
            own = lessons(feature, f"hotels/{feature}", with_stars)
            rows.append((f"hotels/{feature}", with_stars, (fitted := _fit(own)).tolist(), _bias(fitted, own)))
        each = [lessons(feature, weights.GENERAL, with_stars) for feature in HOTEL_FEATURES]
        # The general model is used on features that it never saw, so its bias is measured in that way.
        biases = [_bias(_fit(np.hstack(each[:i] + each[i + 1 :])), unseen) for i, unseen in enumerate(each)]
        bias = round(float(np.sqrt(np.mean(np.square(biases)))), 3)
        rows.append((weights.GENERAL, with_stars, _fit(np.hstack(each)).tolist(), bias))
    return pl.DataFrame(rows, ["name", "with_stars", "weights", "bias"], orient="row")


def _fit(lessons: np.ndarray) -> np.ndarray:
    start = np.zeros((len(ordinal.STEPS), len(lessons) - 2))
    return ordinal.fit(lessons[2:], lessons[1], start, SIGNAL_PENALTY).round(4)


def _bias(fitted: np.ndarray, lessons: np.ndarray) -> float:
    """The root of the mean product of two reviews' errors on one product."""
    errors = lessons[1] - ordinal.mean(ordinal.chances(fitted, lessons[2:]))
    products = np.unique(lessons[0], return_inverse=True)[1]
    counts, sums, squares = (np.bincount(products, values) for values in (None, errors, errors**2))
    enough = counts >= 20
    return round(float(np.sqrt(np.mean((sums**2 - squares)[enough] / (counts * (counts - 1))[enough]))), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    parser.add_argument("--words", action="store_true", help="refit the word weights first")
    arguments = parser.parse_args()
    if arguments.words:
        fit_words(arguments.data).write_parquet(weights.WORDS_FILE, compression_level=19)
    reviews, products = hotel_reviews(arguments.data, for_signals=True), hotels(arguments.data)
    fitted = pl.concat(
        fit_signals(labelled(reviews, products, "hotels", labeller)).with_columns(labeller=pl.lit(labeller))
        for labeller in ("model", "rules")
    )
    fitted.write_parquet(weights.SIGNALS_FILE)


if __name__ == "__main__":
    main()
