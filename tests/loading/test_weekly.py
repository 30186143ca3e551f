"""A warehouse that is loaded week after week ends where one build would."""

import random
from datetime import date, timedelta

import polars as pl
import pytest

from reviewdb.loading import STAGES
from tests.support.warehouse import open_warehouse

WORDS = ["lens", "zoom", "flash", "strap", "menu", "screen", "battery", "sensor", "grip", "focus", "video", "price"]
SPELLINGS = {
    "review_id": ["review_id", "Review No", "id"],
    "product_id": ["product_id", "SKU"],
    "text": ["text", "Review Body", "content"],
    "title": ["title", "headline"],
    "rating": ["rating", "Stars"],
    "date": ["date", "Written", "created_at"],
    "author": ["author", "Posted by"],
}


def corpus(count, seed=0):
    """Long texts, remarks that many people make, and stars alone."""
    chance = random.Random(seed)
    return [
        {
            "review_id": str(number + 1),
            "product_id": f"p{number % 3}",
            "text": chance.choice(
                [" ".join(f"{chance.choice(WORDS)}{number}" for _ in range(15))] * 3 + ["Great!", None]
            ),
            "title": chance.choice([f"Title {number}", None]),
            "rating": chance.randint(1, 5),
            "date": date(2025, 1, 1) + timedelta(days=number // 2),
            "author": f"user{number}",
        }
        for number in range(count)
    ]


def counted(warehouse, columns="product_id, title, text, rating, date"):
    warehouse.run(*STAGES)
    return warehouse.rows(f"select {columns} from reviews order by all")


def truth(reviews):
    rows = [(each["product_id"], each["title"], each["text"] or "", each["rating"], each["date"]) for each in reviews]
    return sorted(rows, key=str)


@pytest.mark.parametrize("seed", [12, 1, 2])
def test_overlapping_shuffled_renamed_loads_give_the_warehouse_of_one_build(empty, tmp_path, seed):
    chance, reviews = random.Random(seed), corpus(60, seed)
    has_ids = seed % 3 > 0
    # An older export has every review from before some were edited.
    edited = {each["review_id"] for each in chance.sample(reviews, 5 * (seed % 3 == 2))}
    older = [
        each | {"text": "Too early to say", "date": date(2024, 1, 1)} if each["review_id"] in edited else each
        for each in reviews
    ]
    hands = [reviews[:30], reviews[30:], chance.sample(reviews, 30), older]
    # Each of the last two lacks a column, which the first two supply. Only an id can show an edit.
    optional = ["title", "rating", "date"] + ["review_id"] * (not edited)
    absent = [None, None, chance.choice(optional), chance.choice(["author", "title"])]
    for hand, lacking in chance.sample(list(zip(hands, absent, strict=True)), 4):
        fields = [field for field in SPELLINGS if field != lacking and (has_ids or field != "review_id")]
        chance.shuffle(fields)
        frame = pl.DataFrame(chance.sample(hand, len(hand)), infer_schema_length=None)
        empty.load(frame.select(pl.col(field).alias(chance.choice(SPELLINGS[field])) for field in fields))
    assert sorted(counted(empty), key=str) == truth(reviews)
    with open_warehouse(tmp_path / "once.duckdb") as once:
        once.load(pl.DataFrame(reviews, infer_schema_length=None).drop(["review_id"] * (not has_ids)))
        assert counted(once, "*") == empty.rows("from reviews order by all")


def shop(source, text, **columns):
    ids = {"review_id": range(1000, 1010), "text": [f"{text} {number}" for number in range(10)]}
    return pl.DataFrame(ids).with_columns(
        source=pl.lit(source), **{name: pl.lit(each) for name, each in columns.items()}
    )


def test_two_shops_may_use_the_same_review_ids_for_one_sku(empty):
    empty.load([shop("A", "The battery is great", sku="SKU1"), shop("B", "The screen cracked", sku="SKU1")])
    assert counted(empty, "product_id, source") == [("SKU1", "A")] * 10 + [("SKU1", "B")] * 10


def test_two_shops_may_use_the_same_id_for_two_products(empty):
    kettles = shop("A", "It boils fast", product_id="101", product_name="Acme K1 Kettle")
    toasters = shop("B", "It burns toast", product_id="101", product_name="Zeta T9 Toaster")
    empty.load([kettles, toasters])
    assert counted(empty, "distinct product_id, text[:8]") == [("101", "It boils"), ("101@B", "It burns")]


def test_with_no_shop_named_a_reused_product_id_is_a_question(empty):
    empty.load(shop("A", "It boils fast", product_id="101", product_name="Acme K1 Kettle").drop("source"))
    toasters = shop("B", "It burns toast", product_id="101", product_name="Zeta T9 Toaster").drop("source")
    assert "--source" in empty.refusal(toasters)


def test_refiled_reviews_move_and_merge_nothing(empty):
    reviews = [each | {"review_id": "r" + each["review_id"]} for each in corpus(60)]
    refiled = [each | {"product_id": "p1"} if each in reviews[:27:3] else each for each in reviews]
    empty.load(reviews)
    empty.load(refiled)
    assert sorted(counted(empty), key=str) == truth(refiled)


def test_a_mended_map_changes_the_values_and_not_the_count(empty):
    reviews = corpus(30)
    frame = (
        pl.DataFrame(reviews, infer_schema_length=None).drop("review_id").with_columns(shipped=date(2020, 1, 1), box=2)
    )
    frame.write_csv(path := empty.path.with_name("a.csv"))
    empty.load(path, columns={"date": "shipped", "rating": "box"})
    empty.load(path, columns={"date": "date", "rating": "rating"})
    assert sorted(counted(empty), key=str) == truth(reviews)


def test_the_newer_version_wins_whatever_the_order(empty):
    header = "review_id,product_id,text,rating,date\n"
    february = empty.file("week10.csv", header + "r1,A,Update: great after the fix,5,2025-02-01")
    empty.load([february, empty.file("week9.csv", header + "r1,A,Terrible battery,1,2025-01-01")])
    assert empty.postings("text, rating") == [("Update: great after the fix", 5)]


def test_a_new_product_joins_the_category_of_the_others(empty):
    empty.load(corpus(6), {"product_id": ["p0", "p1", "p2"], "category": ["cameras"] * 3})
    empty.run(*STAGES)
    empty.load({"product_id": ["new"], "text": ["Good"]})
    empty.run(*STAGES)
    assert empty.rows("select category, count(*) from internal.listed_products group by all") == [("cameras", 4)]


def test_copies_and_near_copies_on_one_product_are_listed(empty):
    praise = (
        "Amazing camera, the battery life is excellent and the pictures are superb. Highly recommended to everyone!"
    )
    texts = [praise] * 10 + [f"{praise} Order {number}" for number in range(9)] + [praise.replace("superb", "great")]
    copies = [{"review_id": f"s{number:02}", "product_id": "p0", "text": text} for number, text in enumerate(texts)]
    empty.load([*corpus(30), *copies, {"review_id": "elsewhere", "product_id": "p1", "text": praise}])
    empty.run(*STAGES)
    assert empty.rows("select review_id, copy_of from copies order by all") == [
        (f"s{n:02}", "s00") for n in range(1, 20)
    ]


def test_titles_are_read_again_only_when_the_catalogue_changes(empty, monkeypatch):
    empty.load(corpus(6), {"product_id": ["p0", "p1", "p2"], "name": ["Ax X1 (Red)", "Ax X1 (Blue)", "Bx B2"]})
    empty.run(*STAGES)
    with monkeypatch.context() as patch:
        patch.delattr("reviewdb.loading.catalogue.listings.tokenise")
        empty.load(corpus(8))
        assert len(counted(empty)) == 8
    empty.load(None, {"product_id": ["p1"], "name": ["Cx C3"]})
    assert counted(empty, "distinct product_id") == [("p0",), ("p1",), ("p2",)]
