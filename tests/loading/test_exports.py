"""Each vendor's export gives back the reviews that it was filled with."""

import os
import random
import re
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from string import Template

import pytest

from reviewdb.errors import ReviewdbError

EXPORTS = tomllib.loads(Path(__file__).with_name("exports.toml").read_text(encoding="utf-8"))
PRODUCTS = [
    {"product": f"P{number}X", "name": name, "mean": mean, "count": 120 + number, "opened": f"201{number}-05-06"}
    for number, (name, mean) in enumerate([("Alder", 4.4), ("Birch", 3.9), ("Cedar", 4.1)])
]


def made_up_review(number):
    chance = random.Random(number)
    stars, food = chance.randint(1, 5), chance.randint(1, 5)
    day = datetime(2024, 3, 4, 10, tzinfo=UTC) + timedelta(days=number)
    return PRODUCTS[number % 3] | {
        "number": number,
        "id": f"r{number}x",
        "title": f"Heading {number}",
        "text": f"The screen was bright on day {number} of my trip",
        "pros": f"The view from room {number}",
        "cons": f"The shower in room {number}",
        "stars": stars,
        "ten": 2 * stars,
        "word": ["ONE", "TWO", "THREE", "FOUR", "FIVE"][stars - 1],
        "thumb": str(stars > 2).lower(),
        "recommended": "Recommended" if stars > 2 else "Not Recommended",
        "food": food,
        "food_ten": 2 * food,
        "date": day.date(),
        "moment": f"{day:%Y-%m-%dT%H:%M:%SZ}",
        "seconds": int(day.timestamp()),
        "long_date": f"{day:%B %d, %Y}",
        "us_date": f"{day:%m/%d/%Y}",
        "eu_date": f"{day:%d/%m/%Y}",
        "days_ago": (datetime(2026, 6, 15, 10, tzinfo=UTC) - day).days,
        "version": f"7.{number % 2}",
        "variant": chance.choice(["Red", "Blue"]),
        "country": chance.choice(["GB", "US"]),
        # None of these may be stored.
        "person": f"Person{number} Private",
        "email": f"private{number}@example.com",
        "town": f"Privateton {number % 4}",
        "reply": f"Thank you for telling us about this in private {number}",
        "url": f"https://example.com/private/{number}",
        "later": f"2026-01-{number + 1:02}T10:00:00Z",
        "today": "2026-06-15",
        "few": chance.randint(1, 5),
    }


REVIEWS = [made_up_review(number) for number in range(24)]


def written(file, export):
    around, is_json = Template(export.get("around", "$rows")), file.endswith(".json")

    def filled(reviews):
        rows = (",\n" if is_json and "around" in export else "\n").join(
            map(Template(export["row"]).substitute, reviews)
        )
        return around.substitute(reviews[0], rows=rows)

    is_by_product = "name" in around.get_identifiers()
    return f"[{','.join(filled(REVIEWS[start::3]) for start in range(3))}]" if is_by_product else filled(REVIEWS)


def expected(review, given):
    def first(*names):
        return next((review[name] for name in names if name in given), None)

    parts = [first("text"), *(f"{name.title()}: {review[name]}" for name in ("pros", "cons") if name in given)]
    thumb = (5 if review["stars"] > 2 else 1) if given & {"thumb", "recommended"} else None
    dates = {"date", "moment", "seconds", "long_date", "us_date", "eu_date", "days_ago"}
    return {
        "text": "\n".join(filter(None, parts)),
        "product_id": first("product"),
        "review_id": first("id"),
        "rating": review["stars"] if given & {"stars", "ten", "word"} else thumb,
        "date": review["date"] if given & dates else None,
        "rating_food": review["food"] if given & {"food", "food_ten"} else None,
    } | {field: first(field) for field in ("title", "name", "version", "variant", "country")}


@pytest.mark.parametrize("file", EXPORTS)
def test_an_export_is_read_with_no_needless_question(empty, read, file):
    export = EXPORTS[file]
    path = empty.file(file, written(file, export))
    for option in export.get("asks", {}):
        with pytest.raises(ReviewdbError, match="--" + option.replace("_", "-").replace("columns", "map")):
            read(path)
    reader, rows = read(path, **export.get("asks", {}))
    assert reader.layout.name == export.get("layout", "")
    given = set(Template(f"{export['row']} {export.get('around', '')}").get_identifiers())
    for row, review in zip(sorted(rows, key=lambda row: int(re.search(r"\d+", row["text"])[0])), REVIEWS, strict=True):
        wanted = expected(review, given)
        row["product_id"] = row["product_id"] and row["product_id"].removeprefix("locations/")
        assert {field: row.get(field) for field in wanted} == wanted
        # Only a hash of the author is stored.
        assert "private" not in str(row | {"author": None}).lower()


OLDER_EXPORTS = {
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
PRODUCTS_FILES = {
    "amazon_2018.json": "amazon_2018_meta.json",
    "amazon_2023.jsonl": "amazon_2023_meta.jsonl",
    "yelp_review.json": "yelp_business.json",
}


@pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the folder in REVIEWDB_DATA")
@pytest.mark.parametrize("name", OLDER_EXPORTS)
def test_real_exports_load_with_no_options(empty, name):
    folder = Path(os.environ["REVIEWDB_DATA"], "exports")
    summary = empty.load(folder / name, folder / PRODUCTS_FILES[name] if name in PRODUCTS_FILES else None)
    columns = summary.columns[str(folder / name)]
    product = columns.get("product_id") or columns["name"]
    assert (summary.read, columns["text"], product, columns["rating"]) == OLDER_EXPORTS[name]
    assert not empty.rows("from rejects where reason <> 'no product'")
    assert not empty.rows("from emptied_fields where field <> 'price'")
