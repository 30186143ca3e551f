"""Each vendor's export gives back the reviews that it was filled with."""

import random
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from string import Template

import pytest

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

    parts = [
        first("text"),
        "pros" in given and f"Pros: {review['pros']}",
        "cons" in given and f"Cons: {review['cons']}",
    ]
    thumb = (5 if review["stars"] > 2 else 1) if given & {"thumb", "recommended"} else None
    dates = {"date", "moment", "seconds", "long_date", "us_date", "eu_date", "days_ago"}
    return {
        "text": "\n".join(filter(None, parts)),
        "title": first("title"),
        "product": first("product", "name"),
        "name": first("name"),
        "id": first("id"),
        "rating": review["stars"] if given & {"stars", "ten", "word"} else thumb,
        "date": review["date"] if given & dates else None,
        "food": review["food"] if given & {"food", "food_ten"} else None,
    } | {segment: first(segment) for segment in ("version", "variant", "country")}


STORED = """
select text, title, replace(listing_id, 'locations/', '') as product, name, input_id as id, rating, date,
    own_ratings['food'] as food, kept['version'] as version, kept['variant'] as variant, kept['country'] as country,
    kept, postings.source
from internal.postings join internal.texts using (text_no) join internal.listing_facts using (listing_id)
order by regexp_extract(text, '\\d+')::integer
"""


@pytest.mark.parametrize("file", EXPORTS)
def test_an_export_loads_with_no_needless_question(empty, file):
    export = EXPORTS[file]
    path = empty.file(file, written(file, export))
    for option in export.get("asks", {}):
        assert f"--{option.replace('_', '-').replace('columns', 'map')}" in empty.refusal(path)
    summary = empty.load(path, **export.get("asks", {}))
    assert (summary.loaded, summary.emptied, summary.layouts.get(str(path))) == (24, 0, export.get("layout"))
    given = set(Template(export["row"] + " " + export.get("around", "")).get_identifiers())
    stored = empty.database.select(STORED).to_dicts()
    assert "private" not in str(stored).lower()
    for row, review in zip(stored, REVIEWS, strict=True):
        # With no column for them, the product and the id are made by the loader.
        wanted = expected(review, given)
        wanted = {name: value for name, value in wanted.items() if value or name not in ("product", "name", "id")}
        assert {name: row[name] for name in wanted} == wanted
