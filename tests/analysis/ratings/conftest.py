import random
from datetime import date

import polars as pl
import pytest

from reviewdb.analysis.ranking import RANKING, VOTES
from reviewdb.analysis.ratings import RATINGS
from tests.support.warehouse import build, open_warehouse

DOMAIN = """
[features.battery]
words = ["battery"]

[features.screen]
words = ["screen"]

[features.strap]
words = ["strap"]
"""
VERDICTS = {1: "awful", 2: "poor", 3: "there", 4: "good", 5: "superb"}
# Each made-up product's usual rating of its battery and its screen.
PRODUCTS = {"lasting": (5, 2), "bright": (2, 5), "loved": (5, 5), "hated": (1, 1)}


@pytest.fixture(scope="package")
def truth():
    """Sixty made-up reviews of each product, with the ratings that their words stand for."""
    draw, rows = random.Random(3), []
    for product, usual in PRODUCTS.items():
        for number in range(60):
            battery, screen = (min(5, max(1, rating + draw.choice([-1, 0, 0, 1]))) for rating in usual)
            # Too short to be taken for a copy.
            text = f"The battery is {VERDICTS[battery]}. The screen is {VERDICTS[screen]}."
            rows.append((f"{product}-{number}", product, text, date(2020 + number % 2, 1, 1), battery, screen))
    return pl.DataFrame(rows, ["review_id", "product_id", "text", "date", "battery", "screen"], orient="row")


@pytest.fixture(scope="package")
def rated_file(tmp_path_factory, truth):
    folder = tmp_path_factory.mktemp("ratings")
    (folder / "domain.toml").write_text(DOMAIN)
    reviews = truth.drop("battery", "screen")
    return build(folder / "reviews.duckdb", reviews, domain=folder / "domain.toml", labeller="rules").path


@pytest.fixture
def rated(rated_file, tmp_path):
    with open_warehouse(tmp_path / "rated.duckdb", like=rated_file) as warehouse:
        yield warehouse


@pytest.fixture
def rate(rated, truth):
    """Gives reviews stars or own ratings made from the true ones, and returns review_ratings and feature_ratings."""

    def after(assignment=None, where="true", **options):
        if assignment:
            rated.database.execute(
                f"update internal.counted_reviews as counted set {assignment} from truth"
                f" where truth.review_id = counted.review_id and ({where})",
                truth=truth,
            )
        rated.run(VOTES, RANKING, RATINGS, **options)
        return [rated.database.select(f"from {name} order by all") for name in ("review_ratings", "feature_ratings")]

    return after
