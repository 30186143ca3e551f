import os
import random
import zlib
from pathlib import Path

import igraph
import polars as pl
import pytest

from reviewdb.pipeline.stages import UP_TO_PRODUCTS
from tests.support.warehouse import OpenWarehouse, open_warehouse


class Listings(OpenWarehouse):
    def list(self, names, **facts):
        """Add listings, given as a mapping from id to name."""
        rows = [{"listing_id": key, "name": name, "from_products_file": True} | facts for key, name in names.items()]
        self.insert("internal.listing_facts", rows)

    def post(self, listing_id, reviews, **fields):
        """Add reviews, given as a mapping from id to text."""
        rows = [
            {"input_id": key, "text_no": number_of(text), "text_hash": number_of(text)} for key, text in reviews.items()
        ]
        self.insert("internal.postings", [row | {"listing_id": listing_id, "load_no": 1} | fields for row in rows])

    def products(self):
        """Assign products, and return each as a set of listing ids."""
        self.run(*UP_TO_PRODUCTS)
        return {frozenset(ids) for (ids,) in self.rows("select list(listing_id) from listings group by product_id")}


@pytest.fixture
def shop(tmp_path):
    with open_warehouse(tmp_path / "w.duckdb") as warehouse:
        yield Listings(warehouse.path, warehouse.database.connection)


def number_of(text):
    return zlib.crc32(text.encode()) // 2


def groups(*products):
    return {frozenset(product.split()) for product in products}


def reviews(prefix, count):
    return {f"{prefix}{number}": f"text {prefix}{number}" for number in range(count)}


def test_pooled_reviews_merge_even_different_models_and_count_once(shop):
    shop.list({"a": "Canon PowerShot S95", "b": "Canon PowerShot S100"})
    shop.post("a", reviews("r", 5))
    shop.post("b", reviews("r", 4))
    assert shop.products() == groups("a b")
    assert shop.rows("select count(*), min(product_id), max(product_id) from internal.counted_reviews") == [
        (5, "a", "a")
    ]
    assert shop.rows("select distinct merged_by from listings") == [("reviews",)]


def test_a_stray_review_does_not_chain_products(shop):
    shop.post("a", reviews("a", 6) | {"stray": "misfiled"})
    shop.post("b", reviews("b", 4) | {"stray": "misfiled"})
    shop.post("c", {"stray": "misfiled"})
    assert shop.products() == groups("a c", "b")
    assert shop.rows("select count(*), count(distinct review_id) from internal.counted_reviews") == [(11, 11)]


def test_a_group_merges_and_splits_before_all_else(shop):
    shop.list({"body": "Lumo Z5 (Black)", "red": "Lumo Z5 (Red)"})
    shop.list({"kit": "Lumo Z5 Kit"}, group="kits")
    shop.list({"other": "Vexa V2"}, group="Kits ")
    shop.post("body", reviews("r", 3))
    shop.post("kit", reviews("r", 3))
    assert shop.products() == groups("body red", "kit other")
    assert shop.rows("select count(*) from internal.counted_reviews") == [(3,)]


def test_listings_merge_with_their_parent_and_only_within_a_category(shop):
    shop.list({"a": None, "b": None}, parent_id="p", category="cameras")
    shop.list({"p": "Lumo Z5"}, category="Cameras")
    shop.list({"c": "Lumo Z5"}, parent_id="p", category="phones")
    assert shop.products() == groups("a b p", "c")
    assert shop.rows("select name, category from products order by all") == [
        ("Lumo Z5", "cameras"),
        ("Lumo Z5", "phones"),
    ]


def test_a_product_keeps_its_id_when_a_more_reviewed_colour_arrives(shop):
    shop.list({"silver": "Lumo Z5 (Silver)"}, price=300.0)
    shop.post("silver", reviews("s", 1))
    shop.products()
    shop.list({"black": "Lumo Z5 (Black)"}, price=280.0)
    shop.post("black", reviews("b", 9))
    shop.products()
    assert shop.rows("from products") == [("silver", "Lumo Z5", "Lumo", "all", 280.0)]


def test_the_same_id_with_other_text(shop):
    shop.list({"black": "Lumo Z5 (Black)", "red": "Lumo Z5 (Red)", "other": "Vexa V2"})
    shop.post("black", {"r1": "first"})
    shop.post("red", {"r1": "edited"}, load_no=2)
    shop.post("other", {"r1": "unrelated"})
    shop.products()
    counted = dict(shop.rows("select text_no, review_id from internal.counted_reviews"))
    assert counted.keys() == {number_of("edited"), number_of("unrelated")}
    assert len(set(counted.values())) == 2
    assert "r1" in counted.values()


def test_two_shops_may_use_one_id(shop):
    shop.list({"here": "Lumo Z5 (Black)", "there": "Lumo Z5 (Red)"})
    shop.post("here", {"5001": "one"}, source="this shop")
    shop.post("there", {"5001": "another"}, source="that shop")
    assert shop.products() == groups("here there")
    assert shop.rows("select count(distinct review_id) from internal.counted_reviews") == [(2,)]


def test_the_products_file_outranks_the_reviews_file_field_by_field(shop):
    shop.list({"a": "lumo camera"}, from_products_file=False, category="cameras", price=9.0)
    shop.list({"a": "Lumo Z5"}, price=250.0)
    shop.products()
    assert shop.rows("from products") == [("a", "Lumo Z5", "Lumo", "cameras", 250.0)]


def test_a_listing_with_no_category_takes_one_from_its_kin_or_the_warehouse(shop):
    shop.list({"a": "Lumo Z5", "b": "Vexa V2"}, category="cameras")
    shop.post("a", reviews("a", 3))
    shop.post("b", reviews("b", 3))
    shop.post("unlisted", reviews("u", 2))
    shop.post("copy", reviews("a", 2), load_no=2)
    assert shop.products() == groups("a copy", "b", "unlisted")
    assert shop.rows("select distinct category from products") == [("cameras",)]
    shop.list({"tv": "Orbi Q7"}, category="televisions")
    shop.products()
    assert shop.rows("select product_id from products where category = 'all'") == [("unlisted",)]


@pytest.mark.parametrize("seed", range(4))
def test_random_pools_match_connected_components(shop, seed):
    rng = random.Random(seed)
    carried = {}
    for product in range(12):
        pool = reviews(f"p{product}-", rng.randint(4, 12))
        for colour in range(rng.randint(1, 4)):
            carried[f"{product}-{colour}"] = dict(
                rng.sample(sorted(pool.items()), rng.randint(len(pool) - 1, len(pool)))
            )
    for listing_id in rng.sample(sorted(carried), len(carried)):
        shop.post(listing_id, carried[listing_id])
    graph = igraph.Graph.TupleList((listing_id, key) for listing_id, own in carried.items() for key in own)
    components = {frozenset(graph.vs[each]["name"]).intersection(carried) for each in graph.connected_components()}
    assert shop.products() == components
    ids = [key for (key,) in shop.rows("select review_id from internal.counted_reviews")]
    assert sorted(ids) == sorted({key for own in carried.values() for key in own})


@pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the public corpora")
@pytest.mark.parametrize(
    ("corpus", "fewest", "most"), [("cameras", 240, 290), ("cars", 370, 370), ("hotels", 484, 484)]
)
def test_public_catalogues(shop, corpus, fewest, most):
    listed = pl.read_parquet(Path(os.environ["REVIEWDB_DATA"], "corpora", corpus, "products.parquet")).drop_nulls(
        "name"
    )
    shop.insert(
        "internal.listing_facts", listed.select("name", "category", listing_id="product_id", from_products_file=True)
    )
    assert fewest <= len(shop.products()) <= most
    assert shop.rows("select name from products group by category, name having count(*) > 1") == []


def test_copies_found_load_by_load_are_those_of_one_load(empty, tmp_path):
    rng = random.Random(0)
    words = ["".join(rng.choices("abcdefghij", k=6)) for _ in range(500)]
    originals = [rng.sample(words, 20) for _ in range(6)]
    latest = {}
    for week in range(6):
        # Ids recur, so some rows are edits, which may date a copy before its original or give it another text.
        rows = [
            {"review_id": f"r{key}", "product_id": f"p{key % 2}", "rating": rng.randint(3, 5)}
            | {"date": f"2026-01-{rng.randint(10, 28)}", "updated": f"2026-03-0{week + 1}"}
            | {"text": " ".join(rng.choice(originals) + rng.sample(words, rng.randrange(5)))}
            for key in rng.sample(range(80), 20)
        ]
        latest |= {row["review_id"]: row for row in rows}
        empty.load(rows)
        empty.run(*UP_TO_PRODUCTS)
    counted = "select review_id, product_id, rating, date, is_copy, copy_of from internal.counted_reviews order by all"
    with open_warehouse(tmp_path / "once.duckdb") as once:
        once.load(list(latest.values()))
        once.run(*UP_TO_PRODUCTS)
        assert 20 < len(once.rows("from copies")) < len(latest)
        assert empty.rows(counted) == once.rows(counted)
