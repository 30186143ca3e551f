"""A refresh redoes only what changed, and ends where a build from scratch would."""

import random

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import reviewdb
from reviewdb import demo
from reviewdb.labelling import stage as labelling
from reviewdb.storage import stages

REVIEWS = pl.read_csv(demo.REVIEWS, infer_schema=False)
PRODUCTS = pl.read_csv(demo.PRODUCTS, infer_schema=False)
HISTORY = {"refreshes", "ranking_history", "ranking_moves"}
# A theme keeps the id and the wordings that it was first found with.
THEMES = {"themes", "theme_mentions", "product_themes", "alerts"}


def contents(warehouse):
    with duckdb.connect(warehouse.path, read_only=True) as client:
        names = {name for (name,) in client.sql("show tables").fetchall()}
        return {name: client.sql(f"from {name} order by all").pl() for name in names - HISTORY}


def assert_same(got, expected, but=()):
    for name in expected.keys() - set(but):
        try:
            assert_frame_equal(got[name], expected[name])
        except AssertionError as error:
            raise AssertionError(name) from error


@pytest.mark.parametrize("seed", range(2))
def test_any_sequence_of_changes_equals_a_build_from_scratch(seed, tmp_path):
    rng = random.Random(seed)
    # A merged product's id depends on which listing came first, so every listing stands alone here.
    products = PRODUCTS.with_columns(group="product_id")
    first = reviews = REVIEWS.sample(120, seed=seed)
    domain, labeller = "cameras", "model"
    warehouse = reviewdb.open(tmp_path / "changed.duckdb")
    warehouse.build(reviews, products, domain)
    changes = ["add", "edit", "remove review", "remove product", "rename", "domain", "labeller"]
    for change in rng.sample(changes, len(changes))[: 7 - 2 * seed]:
        if change == "add":
            added = REVIEWS.join(products, on="product_id", how="semi").join(first, on="review_id", how="anti")
            added = added.sort("review_id").sample(60, seed=rng.randrange(1000))
            warehouse.load(added)
            reviews = pl.concat([reviews, added], how="vertical_relaxed")
        elif change == "edit":
            edited = reviews.sample(15, seed=seed).with_columns(
                text=REVIEWS["text"].sample(15, seed=seed + 1), rating=1
            )
            warehouse.load(edited)
            reviews = pl.concat([reviews, edited], how="vertical_relaxed").unique("review_id", keep="last")
        elif change == "remove review":
            gone = rng.sample(sorted(reviews["review_id"]), 10)
            assert warehouse.remove(reviews=gone) == 10
            reviews = reviews.filter(~pl.col("review_id").is_in(gone))
        elif change == "remove product":
            gone = rng.choice(sorted(reviews["product_id"]))
            warehouse.remove(products=[gone])
            reviews, products = (frame.filter(pl.col("product_id") != gone) for frame in (reviews, products))
        elif change == "rename":
            products = products.with_columns(name=products["name"].shuffle(seed))
            warehouse.load(products=products)
        elif change == "domain":
            domain = "phones"
            warehouse.refresh(domain=domain)
        else:
            labeller = "rules"
            warehouse.refresh(labeller=labeller)
        if rng.random() < 0.5:
            warehouse.refresh()
    warehouse.refresh()

    scratch = reviewdb.open(tmp_path / "scratch.duckdb")
    scratch.build(reviews.sample(fraction=1, shuffle=True, seed=seed), products, domain, labeller=labeller)
    got, expected = contents(warehouse), contents(scratch)
    assert len(expected["rankings"]) > 20
    assert_same(got, expected, but=THEMES)


def test_batches_and_threads_do_not_change_the_result(tmp_path, monkeypatch):
    products = PRODUCTS.with_columns(category=pl.when(pl.col("brand") < "P").then(pl.lit("a")).otherwise(pl.lit("b")))
    shelves = {"a": "cameras", "b": "phones"}

    def built(name, threads):
        warehouse = reviewdb.open(tmp_path / name, threads=threads)
        for category, domain in shelves.items():
            shelf = products.filter(category=category)
            warehouse.load(REVIEWS.join(shelf, on="product_id", how="semi"), shelf, domain)
        assert warehouse.refresh().domains == shelves
        return contents(warehouse)

    whole = built("whole.duckdb", threads=1)
    monkeypatch.setattr(labelling, "BATCH_BYTES", 20_000)
    monkeypatch.setattr(labelling, "BATCHES_A_TRANSACTION", 2)
    monkeypatch.setattr(stages, "TEXTS_IN_BATCH", 70)
    assert len(whole["comparisons"]) > 5
    assert_same(built("batched.duckdb", threads=3), whole)


def test_only_new_and_edited_reviews_are_labelled(demo_copy):
    changed = REVIEWS.head(2).with_columns(
        review_id=pl.Series([REVIEWS["review_id"][0], "new"]), text=pl.Series(["Dim screen.", "Superb zoom."])
    )
    loaded, refreshed = demo_copy.build(pl.concat([REVIEWS.tail(-1), changed]))
    assert (loaded.loaded, loaded.edited, refreshed.labelled) == (2, 1, 2)


def test_a_new_domain_or_catalogue_labels_nothing_again(demo_copy):
    assert demo_copy.refresh(domain="phones").labelled == 0
    assert set(demo_copy.status()["domains"].values()) == {"phones"}
    demo_copy.load(products=pl.DataFrame({"product_id": ["new"], "name": ["Newco N1"]}))
    assert demo_copy.status()["needs_refresh"]
    assert demo_copy.refresh().labelled == 0
    assert not demo_copy.status()["needs_refresh"]


def test_a_refresh_with_nothing_new_writes_nothing(demo_copy):
    before = demo_copy.path.stat()
    assert not demo_copy.refresh().changed
    assert demo_copy.path.stat().st_mtime_ns == before.st_mtime_ns


def test_the_labeller_is_remembered_and_the_window_is_not(demo_copy):
    middle = demo_copy.sql("select median(date)::date from reviews").item()
    windowed = demo_copy.refresh(labeller="rules", since=middle)
    assert windowed.outside_window == demo_copy.sql("select count(*) from reviews where date < ?", [middle]).item()
    whole = demo_copy.refresh()
    assert (whole.changed, whole.labeller, whole.labelled, whole.outside_window) == (True, "rules", 0, 0)


def test_in_a_language_that_is_not_read_only_the_stars_count(tmp_path):
    texts = ["La batería es muy mala.", "Bateria jest bardzo słaba i nie polecam tego aparatu nikomu."]
    reviews = pl.DataFrame({"review_id": ["es", "pl"], "product_id": "a", "text": texts, "rating": 1})
    warehouse = reviewdb.open(tmp_path / "w.duckdb")
    _, summary = warehouse.build(reviews, domain="cameras")
    assert (summary.reviews, summary.not_english, summary.unread) == (2, 2, 1)
    assert warehouse.sql("select language, is_english from reviews order by all").rows() == [
        ("es", False),
        (None, False),
    ]
    votes = warehouse.sql("select review_id, feature from votes order by all").rows()
    assert votes == [("es", "battery"), ("es", "overall"), ("pl", "overall")]


def test_a_second_category_does_not_take_over_the_first_ones_domain(demo_copy):
    televisions = pl.DataFrame({"product_id": ["tv"], "category": ["televisions"], "text": ["The remote is awful."]})
    _, summary = demo_copy.build(televisions, domain="tvs")
    assert sorted(summary.domains.values()) == ["cameras", "tvs"]
