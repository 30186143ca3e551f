"""Refit the weights of the feature ratings: `python -m reviewdb.training.ratings DATA [--words]`.

It needs the `paper` extra. The word weights do not depend on the labeller. The others do a little, so refit them when
the tagger is retrained. Nothing is drawn at random: every division is by a hash of the ids.
"""

import argparse
import tempfile
import zlib
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge

import reviewdb
from reviewdb.analysis.ranking import weights
from reviewdb.analysis.ranking.stage import RANKING, TRIAL, Evidence, score_products
from reviewdb.analysis.ranking.votes import VOTES
from reviewdb.analysis.ratings import REVIEW_WEIGHTS_FILE
from reviewdb.options import RefreshOptions
from reviewdb.storage.database import Database

# Figures are published from these cities.
HELD_OUT_CITIES = ["Amsterdam Noord Holland", "Dallas Texas"]
STARRED_CORPORA = ("cameras", "laptops", "tablets")
HOTEL_FEATURES = ("value", "rooms", "location", "cleanliness", "service")
# A word needs this many products, which keeps names out.
FEWEST_PRODUCTS = 25
STAR_PENALTY, FEATURE_PENALTY, PRODUCT_PENALTY, REVIEW_PENALTY = 2.0, 6.0, 0.02, 0.1
# The terms of internal.review_terms that come before the word scores.
GENERAL_TERMS = 10


def hotel_reviews(data: Path, *, for_words: bool) -> pl.DataFrame:
    """Three hotels in four are for the words. The other weights must meet word scores on new text, so get the rest."""
    hotels = pl.read_parquet(data / "corpora/hotels/products.parquet").filter(
        ~pl.col("category").is_in(HELD_OUT_CITIES)
    )
    chosen = [each for each in hotels["product_id"] if (zlib.crc32(each.encode()) % 4 > 0) == for_words]
    reviews = pl.read_parquet(data / "corpora/hotels/reviews.parquet")
    return reviews.filter(pl.col("product_id").is_in(chosen)).sort("review_id")


def fit_words(database: Database) -> pl.DataFrame:
    """Ridge regressions on word counts: of the stars, and of each hotel feature's gap from the stars."""
    counts = database.frame("training/word_counts", fewest_products=FEWEST_PRODUCTS)
    rows, columns = (counts[name].rank("dense").to_numpy() - 1 for name in ("review_id", "word"))
    matrix = sparse.csr_array((counts["uses"].to_numpy().astype(float), (rows, columns)))
    rarity = np.sqrt(np.log(matrix.shape[0] / np.bincount(columns)) + 0.3)
    damping = (matrix.sum(axis=1) + weights.WORD_SCALE["padding"]) ** -weights.WORD_SCALE["power"]
    matrix = sparse.diags_array(damping) @ matrix @ sparse.diags_array(rarity)

    def fitted(targets: np.ndarray, penalty: float) -> np.ndarray:
        given = ~np.isnan(targets)
        ridge = Ridge(penalty, fit_intercept=False, solver="lsqr", max_iter=100).fit(matrix[given], targets[given])
        return np.rint(ridge.coef_ * rarity / weights.WORD_SCALE["unit"]).astype(np.int16)

    def ratings(feature: str) -> np.ndarray:
        given = database.select("select review_id, rating from votes where feature = $feature", feature=feature)
        reviews = counts.select(pl.col("review_id").unique().sort())
        return reviews.join(given, "review_id", "left", maintain_order="left")["rating"].to_numpy()

    stars = ratings("overall")
    found = {"general": fitted(stars - 4, STAR_PENALTY)}
    for feature in HOTEL_FEATURES:
        gaps = ratings(feature) - stars
        found[f"hotels/{feature}"] = fitted(gaps - np.nanmean(gaps), FEATURE_PENALTY)
    return pl.DataFrame({"word": counts["word"].unique().sort(), **found})


def fit_products(database: Database) -> list[dict]:
    """For each rated feature, a ridge regression of a product's mean rating on the terms of its score."""
    with TRIAL.open(database) as steps:
        score_products(steps, Evidence(own_ratings=False))
        products = database.frame("training/product_terms")
    models = []
    for (domain, feature), rows in products.group_by("domain", "feature", maintain_order=True):
        terms, targets = np.array(rows["terms"].to_list()), rows["target"].to_numpy()
        weighted = terms.T * rows["weight"].to_numpy()
        # The prior is the default score of a feature with a strong halo.
        prior = np.pad([0, 0.75, 0.25], (0, terms.shape[1] - 3))
        penalty = PRODUCT_PENALTY * np.diag([0] + [1] * (len(prior) - 1))
        fitted = prior + np.linalg.solve(weighted @ terms + penalty, weighted @ (targets - terms @ prior))
        models.append({"domain": domain, "feature": feature, "weights": fitted.round(4).tolist()})
    return models


def fit_reviews(database: Database) -> list[dict]:
    """For each rated feature, and for all together without their word scores, a regression of a review's rating."""
    rated = database.select("from internal.review_terms where own_rating is not null and has_wording order by all")
    general = rated.with_columns(pl.col("terms").list.head(GENERAL_TERMS), domain=None, feature=None)
    return [
        {"domain": rows["domain"][0], "feature": rows["feature"][0], "weights": _ordinal_fit(rows)}
        for rows in (general, *rated.sort("feature", maintain_order=True).partition_by("feature"))
    ]


def _ordinal_fit(rows: pl.DataFrame) -> list[list[float]]:
    """Logistic regressions for a rating above 1, 2, 3 and 4."""
    terms, ratings = np.array(rows["terms"].to_list()), rows["own_rating"].to_numpy()
    model = LogisticRegression(C=1 / REVIEW_PENALTY, fit_intercept=False, solver="newton-cholesky")
    return [model.fit(terms, ratings > step).coef_[0].round(3).tolist() for step in range(1, 5)]


def fit_ratings(database: Database) -> None:
    """Write the weights for products and then, on top of those, for reviews: with stars, and with the stars hidden."""
    found: dict[Path, list[dict]] = {weights.FEATURES_FILE: [], REVIEW_WEIGHTS_FILE: []}
    for with_stars in (True, False):
        if not with_stars:
            database.execute("update internal.counted_reviews set rating = null")
        for file, stage, fit in (
            (weights.FEATURES_FILE, VOTES, fit_products),
            (REVIEW_WEIGHTS_FILE, RANKING, fit_reviews),
        ):
            with stage.open(database) as steps:
                stage.run(steps, RefreshOptions())
            found[file] += [{"with_stars": with_stars, **model} for model in fit(database)]
            pl.DataFrame(found[file]).write_ndjson(file)


def _built(path: Path, reviews: pl.DataFrame, products: Path | None, labeller: str) -> Database:
    reviewdb.open(path).build(reviews, products, "hotels", labeller=labeller)
    return Database(duckdb.connect(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    parser.add_argument("--words", action="store_true", help="refit the word weights first")
    arguments = parser.parse_args()
    corpora = arguments.data / "corpora"
    with tempfile.TemporaryDirectory() as folder:
        if arguments.words:
            others = (pl.read_parquet(corpora / name / "reviews.parquet") for name in STARRED_CORPORA)
            reviews = pl.concat([hotel_reviews(arguments.data, for_words=True), *others], how="diagonal_relaxed")
            words = fit_words(_built(Path(folder, "words.duckdb"), reviews, None, "rules"))
            words.write_parquet(weights.WORDS_FILE, compression_level=19)
        reviews = hotel_reviews(arguments.data, for_words=False)
        fit_ratings(_built(Path(folder, "ratings.duckdb"), reviews, corpora / "hotels/products.parquet", "model"))


if __name__ == "__main__":
    main()
