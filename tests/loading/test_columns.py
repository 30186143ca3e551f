"""Which column is which, and what the warehouse remembers of the user's answers."""

import json
import os
from pathlib import Path

import polars as pl
import pytest

from tests.support.inputs import LONG

pytest_plugins = ["tests.support.inputs"]

TEXTS = ["Good", "Bad", "Fine", "Dim"]
PEOPLE = ["Ann Lee", "Bo Roy", "Cy Day", "Di Fox"]


def taken(summary):
    return list(summary.columns.values())[-1]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"sku": list("aabb"), "name": PEOPLE}, {"product_id": "sku", "author": "name"}),
        ({"sku": list("abcd"), "name": PEOPLE}, {"product_id": "sku", "author": "name"}),
        ({"id": list("aabb"), "name": list("AABB")}, {"product_id": "id", "name": "name"}),
        ({"id": list("abcd"), "name": ["Ax X1", "Ax X2", "Bx 5D", "Bx 6D"]}, {"review_id": "id", "name": "name"}),
        ({"asin": list("aabb"), "Title": list("AABB")}, {"product_id": "asin", "name": "Title"}),
        ({"hotel": list("aabb"), "title": ["Nice"] * 4}, {"name": "hotel", "title": "title"}),
        ({"sku": list("aabb"), "company": list("WXYZ"), "source": ["a@example.com"] * 4}, {"product_id": "sku"}),
    ],
)
def test_contents_settle_names_that_have_two_meanings(store, columns, expected):
    assert taken(store.load({"Review Body": TEXTS, **columns})) == {"text": "Review Body", **expected}


@pytest.mark.parametrize(
    ("columns", "advice"),
    [
        ({"sku": ["p"], "body": ["a"], "comment": ["b"]}, "'body', 'comment' could each be the text"),
        ({"sku": ["p"], "pros": [LONG], "cons": [LONG]}, "'pros', 'cons' could each be the text"),
        ({"sku": ["p"], "reply": [LONG]}, "--map text=COLUMN"),
        ({"sku": ["p", "q"], "description": [LONG] * 2}, "--products"),
        ({"text": TEXTS, "name": PEOPLE}, "--map author=name"),
        ({"text": TEXTS, "our_item_ref": list("aabb")}, "'our_item_ref' may say which product"),
        ({"text": TEXTS}, "--product NAME"),
        ({"text": list("abcdefgh"), "sku": ["p"] * 8, "review_id": ["x"] * 8}, "--map review_id="),
    ],
)
def test_a_real_ambiguity_names_the_option_that_settles_it(store, columns, advice):
    assert advice in store.refusal(columns)


def test_wrong_options_are_refused(store):
    reviews = {"sku": ["p", "q"], "text": ["a", "b"]}
    assert "'txet' for --map among 'sku', 'text'" in store.refusal(reviews, columns={"text": "txet"})
    assert "no field 'colour'" in store.refusal(reviews, columns={"colour": "sku"})
    assert "--keep" in store.refusal(reviews, keep=["votes"])
    assert "2 products" in store.refusal(reviews, product="Ax")
    assert "--rating-scale" in store.refusal(reviews, rating_scale=0)


def test_nested_reviews_take_their_product_from_around_them(store):
    review = {"id": "r1", "title": "Wow", "body": "Good", "author": {"name": "Ann"}, "replies": [{"body": "Thanks"}]}
    products = [{"id": "p", "title": "Ax", "rating": 4.2, "description": LONG, "reviews": [review]}]
    products.append({"id": "q", "title": "Bx", "reviews": []})
    summary = store.load(store.file("a.json", json.dumps({"products": products})))
    assert store.reviews("input_id, listing_id, title, text, rating") == [("r1", "p", "Wow", "Good", None)]
    assert (store.facts(), summary.read) == ([("p", "Ax")], 1)


def test_no_list_of_reviews_is_passed_over(store):
    store.load(store.file("a.json", json.dumps({"product": "Ax", "reviews": ["Good", "Bad"]})))
    keyed = store.file("b.json", json.dumps({"Bx": [{"text": "Fine"}], "Cx": [{"text": "Dim"}]}))
    assert "'product or list'" in store.refusal(keyed)
    store.load(keyed, columns={"product_id": "product or list"})
    assert store.reviews() == [("Ax", "Bad"), ("Ax", "Good"), ("Bx", "Fine"), ("Cx", "Dim")]


def test_people_stay_out_of_the_warehouse(store):
    private = {"reviewer_name": ["Ann Lee"], "email": ["ann@example.com"], "ip_address": ["192.0.2.7"]}
    store.load({"sku": ["p"], "text": ["Good"], "Helpful Votes": [3], **private}, keep=["helpful_votes"])
    tables = store.rows("select database_name, schema_name, table_name from duckdb_tables()")
    everything = str([store.rows('from "{}".{}.{}'.format(*table)) for table in tables])
    assert not [value for (value,) in private.values() if value in everything]
    assert store.reviews("kept") == [({"Helpful Votes": "3"},)]


def test_products_join_by_whichever_id_or_name_the_reviews_use(store):
    store.load({"product_id": [71], "text": ["a"]}, {"sku": ["s1"], "id": [71], "title": ["Ax"]})
    store.load({"product_id": ["K-2"], "text": ["b"]}, {"code": ["K-2"], "name": ["Bx"]})
    store.load({"about": ["bx"], "text": ["c"]})
    store.load({"sku": ["s3"], "product_name": ["Cx"], "text": ["d"]}, {"name": ["Cx"], "price": ["$5"]})
    assert store.reviews() == [("71", "a"), ("K-2", "b"), ("K-2", "c"), ("s3", "d")]
    described = "select listing_id, name, price from internal.listing_facts where from_products_file order by all"
    assert store.rows(described) == [("71", "Ax", None), ("K-2", "Bx", None), ("s3", "Cx", 5)]


def test_a_later_products_file_erases_only_by_an_empty_cell(store):
    store.load(None, {"product_id": ["p"], "name": ["Ax"], "price": [5.0], "group": ["g"], "aliases": [["A", "A 1"]]})
    summary = store.load(None, store.file("p.csv", "product_id,price,group\np,$7,\n,$1,\n"))
    assert store.facts('name, price, "group", aliases') == [("Ax", 7, None, ["A", "A 1"])]
    assert (summary.listings, summary.rejected) == (1, 1)


def test_options_hold_for_next_weeks_file_and_no_other(store):
    header = "ref,body,comment,rating,date,votes\n"
    options = {"date_format": "%d/%m/%Y", "rating_scale": 10, "keep": ["votes"]}
    first = store.file("1.csv", header + "p,x,a,8,01/02/2024,3\n")
    store.load(first, columns={"text": "comment", "product_id": "ref"}, **options)
    store.load(store.file("2.csv", header + "p,x,b,4,03/04/2024,5\n"))
    store.load(store.file("3.csv", "extra," + header + "y,p,x,c,6,13/04/2024,1\n"))
    store.load(store.file("4.csv", "sku,body,rating\nq,d,4\n"))
    assert store.reviews("text, listing_id, rating, month(date), kept['votes']") == [
        ("a", "p", 4, 2, "3"),
        ("b", "p", 2, 4, "5"),
        ("c", "p", 3, 4, "1"),
        ("d", "q", 4, None, None),
    ]
    assert "--date-format" in store.refusal(store.file("5.csv", "sku,body,date\nq,e,03/04/2024\n"))


def test_last_weeks_product_holds_only_with_evidence(store):
    store.load(store.file("1.csv", f'name,review\nAnn,"{LONG}"\n'), product="Ax")
    store.load(store.file("1.csv", "name,review\nBo,Same path\n"))
    store.load(store.file("2.csv", f'name,review\nAnn,"{LONG}"\nCy,Shared review\n'))
    assert store.reviews("listing_id") == [("Ax",)] * 3
    assert "about 'Ax'" in store.refusal(store.file("3.csv", "name,review\nDi,Another product\n"))


def test_files_of_one_name_are_not_one_product(store):
    store.load([store.file("ax/reviews.csv", "review\nGood\n"), store.file("bx/reviews.csv", "review\nBad\n")])
    store.load(store.file("cx/reviews.csv", "review\nFine\n"))
    assert len(set(store.reviews("listing_id"))) == 3
    assert "--product" in store.refusal(store.file("dx/reviews.csv", "review\nDim\n"))


EXPORTS = {
    "amazon_2018.json": (60, "reviewText", "asin", "overall"),
    "amazon_2023.jsonl": (5, "text", "parent_asin", "rating"),
    "amazon_us.tsv": (400, "review_body", "product_id", "star_rating"),
    "apify.json": (30, "reviewDescription", "productAsin", "ratingScore"),
    "app_store.csv": (60, "review", "(all: app_store)", "rating"),
    "datafiniti.csv": (60, "reviews.text", "id", "reviews.rating"),
    "fine_food.csv": (60, "Text", "ProductId", "Score"),
    "google_play.csv": (56, "content", "appId", "score"),
    "judgeme.csv": (60, "body", "product_id", "rating"),
    "one_product.json": (30, "Reviews[].Content", "ProductInfo.ProductID", "Reviews[].Overall"),
    "trustpilot.xlsx": (60, "Review Text", "Name", "Rating"),
    "yelp_review.json": (40, "text", "business_id", "stars"),
}
PRODUCTS = {
    "amazon_2018.json": "amazon_2018_meta.json",
    "amazon_2023.jsonl": "amazon_2023_meta.jsonl",
    "yelp_review.json": "yelp_business.json",
}


@pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the folder in REVIEWDB_DATA")
@pytest.mark.parametrize(("name", "products"), [*dict.fromkeys(EXPORTS).items(), *PRODUCTS.items()])
def test_real_exports_load_with_no_options(store, name, products):
    folder = Path(os.environ["REVIEWDB_DATA"], "exports")
    summary = store.load(folder / name, products and folder / products)
    columns = taken(summary)
    assert (summary.read, columns["text"], columns.get("product_id") or columns["name"], columns["rating"]) == EXPORTS[
        name
    ]
    assert not store.rows("from rejects where reason <> 'no product'")
    assert not store.rows("from emptied_fields where field <> 'price'")


def test_a_frame_with_no_rows_loads_nothing(store):
    assert store.load(pl.DataFrame(schema={"product_id": pl.String, "text": pl.String})).read == 0
