"""A warehouse filled table by table, for the tests of products and links."""

import zlib

import duckdb
import polars as pl
import pytest

from reviewdb.loading import catalogue
from reviewdb.storage import schema
from reviewdb.storage.database import Database

TABLES = [
    "internal.listing_facts",
    "internal.postings",
    "internal.sentences",
    "internal.feature_mentions",
    "internal.product_mentions",
    "internal.linked_texts",
    "category_domains",
    "listings",
]


class Shop:
    def __init__(self, path):
        self.database = Database(duckdb.connect(path, config={"threads": 1}))
        schema.upgrade(self.database)

    def empty(self):
        for table in TABLES:
            self.rows(f"delete from {table}")
        return self

    def insert(self, table, rows):
        self.database.connection.register("new_rows", pl.DataFrame(rows, infer_schema_length=None).to_arrow())
        self.rows(f"insert into {table} by name from new_rows")

    def rows(self, query):
        return self.database.connection.execute(query).fetchall()

    def list(self, names, **facts):
        """Add listings, given as a mapping from id to name."""
        rows = [{"listing_id": key, "name": name, "from_products_file": True} | facts for key, name in names.items()]
        self.insert("internal.listing_facts", rows)

    def post(self, listing_id, reviews, **fields):
        """Add reviews, given as a mapping from id to text."""
        rows = [
            {"listing_id": listing_id, "input_id": key, "text_no": number_of(text), "text_hash": number_of(text)}
            | {"load_no": 1}
            | fields
            for key, text in reviews.items()
        ]
        self.insert("internal.postings", rows)

    def products(self):
        """Assign products, and return each as a set of listing ids."""
        catalogue.assign_products(self.database)
        return {frozenset(ids) for (ids,) in self.rows("select list(listing_id) from listings group by product_id")}


def number_of(text):
    return zlib.crc32(text.encode()) // 2


def groups(*products):
    return {frozenset(product.split()) for product in products}


@pytest.fixture(scope="module")
def shared_shop(tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("shop") / "shop.duckdb")
    yield shop
    shop.database.connection.close()


@pytest.fixture
def shop(shared_shop):
    return shared_shop.empty()
