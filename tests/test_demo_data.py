import polars as pl

from reviewdb import demo

REVIEWS = pl.read_csv(demo.REVIEWS, try_parse_dates=True)
PRODUCTS = pl.read_csv(demo.PRODUCTS)


def test_reviews_are_distinct_and_marked_as_made_up():
    assert REVIEWS["review_id"].n_unique() == REVIEWS["text"].n_unique() == len(REVIEWS) >= 300
    assert set(REVIEWS["source"]) == {"made-up demo"}
    assert set(REVIEWS["rating"]) == {1, 2, 3, 4, 5}
    assert set(REVIEWS["date"].dt.year()) == {2025, 2026}


def test_every_listing_is_reviewed_and_colours_share_a_name():
    assert set(REVIEWS["product_id"]) == set(PRODUCTS["product_id"])
    assert PRODUCTS["name"].str.replace(r" \(\w+\)$", "").n_unique() == 10 < len(PRODUCTS)


def test_one_fault_appears_in_the_last_weeks_and_in_one_version():
    freezing = REVIEWS.filter(pl.col("product_id").str.starts_with("quenby"), pl.col("text").str.contains("freez"))
    assert len(freezing) >= 8
    assert set(freezing["version"]) == {2.0}
    assert (REVIEWS["date"].max() - freezing["date"].min()).days <= 28
