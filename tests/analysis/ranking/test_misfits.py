"""Products that are not of their category's kind."""

import random
import shutil

import pytest

import reviewdb
from tests.support.warehouse import build

CAMERA_PARTS = ["battery", "lens", "zoom", "flash", "screen", "autofocus", "video", "picture quality"]
BOOK_PARTS = ["chapter", "author", "index", "writing", "book", "explanation"]
NAMES = {f"camera{number}": f"Maker{number} Z{number}0 Digital Camera" for number in range(6)} | {
    "faulty": "Quenby Q6 Digital Camera",
    "book": "Dana Orlo's Guide to Photography",
}


def made_up_reviews():
    draw = random.Random(1)

    def sentence(product):
        parts = {"book": BOOK_PARTS, "faulty": CAMERA_PARTS + ["battery"] * 8}.get(product, CAMERA_PARTS)
        verdicts = ["terrible", "poor"] if product == "faulty" else ["great", "excellent", "good", "poor"]
        return f"The {draw.choice(parts)} is {draw.choice(verdicts)}."

    return [
        {"product_id": product, "name": name, "text": f"{sentence(product)} {sentence(product)}", "rating": 4}
        | {"review_id": f"{product}-{number}"}
        for product, name in NAMES.items()
        for number in range(30)
    ]


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    return build(tmp_path_factory.mktemp("misfits") / "reviews.duckdb", made_up_reviews(), domain="cameras")


def test_a_book_is_set_aside_and_a_camera_with_one_great_fault_is_not(warehouse):
    assert warehouse.misfits()["product_id"].to_list() == ["book"]
    reasons = warehouse.sql("select distinct cause, reason from unranked where product_id = 'book'")
    assert reasons["cause"].to_list() == ["misfit"] and "another kind of product" in reasons["reason"].item()
    for table in ("rankings", "nodes", "paper_rankings", "feature_ratings"):
        assert "book" not in warehouse.sql(f"from {table}")["product_id"]
    with pytest.raises(reviewdb.ReviewdbError, match="misfits --keep"):
        warehouse.sql("from head_to_head('book', 'faulty')")


def test_a_slip_changes_nothing(warehouse):
    with pytest.raises(reviewdb.ReviewdbError, match='no product "nobody"'):
        warehouse.misfits(keep=["book", "nobody"])
    with pytest.raises(reviewdb.ReviewdbError, match="both kept and set aside"):
        warehouse.misfits(keep="book", set_aside="book")
    assert len(warehouse.misfits()) == 1


def test_the_user_overrules_it_either_way(warehouse, tmp_path):
    changed = reviewdb.open(shutil.copy(warehouse.path, tmp_path))
    found = changed.misfits(keep="book", set_aside="faulty")
    assert found.select("product_id", "reason").rows() == [("faulty", "you set it aside")]
    assert set(changed.rank()["product_id"]) == set(NAMES) - {"faulty"}
