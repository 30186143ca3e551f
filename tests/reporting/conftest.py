"""The reports that these tests share. Each is built once."""

import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

import reviewdb
from tests.reporting import sites
from tests.support.warehouse import build


class Site(NamedTuple):
    warehouse: reviewdb.Warehouse
    root: Path


def written(warehouse, **options):
    root = warehouse.path.with_name("report")
    warehouse.report(root, **options)
    return Site(warehouse, root)


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    def built(reviews, products=None, domain="cameras"):
        path = tmp_path_factory.mktemp("site") / "reviews.duckdb"
        return build(path, reviews, products, domain, labeller="rules")

    return built


@pytest.fixture(scope="package")
def demo(demo_file, tmp_path_factory):
    warehouse = reviewdb.open(shutil.copy(demo_file, tmp_path_factory.mktemp("site")))
    return written(warehouse, mine=["Oriva Z18"], brand="Oriva")


@pytest.fixture(scope="package")
def windowed(demo, tmp_path_factory):
    """The demo after a second refresh, with a date window, for the owner of a brand."""
    warehouse = reviewdb.open(shutil.copy(demo.warehouse.path, tmp_path_factory.mktemp("site")))
    warehouse.refresh(since="2026-01-01")
    return written(warehouse, mine=["Oriva"])


@pytest.fixture(scope="package")
def shop(built, tmp_path_factory):
    domain = tmp_path_factory.mktemp("domain") / "made-up.toml"
    domain.write_text(sites.FEATURES)
    return written(built(*sites.shop(), domain), brand="Bolt")


@pytest.fixture(scope="package")
def awkward(built):
    warehouse = built(*sites.awkward())
    # Set directly, because loading would tidy most of these names before the report saw them.
    with warehouse._file.editing() as database:
        for product_id, name in sites.AWKWARD_NAMES.items():
            database.connection.execute("update products set name = ? where product_id = ?", [name, product_id])
        database.connection.execute("update features set label = ? where feature = 'lens'", [sites.MARKUP])
    return written(warehouse, brand=sites.AWKWARD_BRAND)


@pytest.fixture(scope="package")
def one_product(built):
    texts = [
        "The battery life is really great on this camera.",
        "The battery life is really great on this camera!!",
        "Battery life is really great on this little camera.",
        "Two weeks in Peru proved the battery is excellent.",
        "My kids say that its charger is wonderful.",
        "The battery is great, " + "and then we walked on " * 20 + "home.",
        "The flash is not very good indoors.",
    ]
    return written(built({"product_id": ["Solo"] * len(texts), "text": texts}))


@pytest.fixture(scope="package")
def nothing_ranked(built):
    return written(built({"product_id": ["a", "b"], "text": ["It came on Monday.", "It is a box."]}))
