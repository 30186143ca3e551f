"""What the report's pages say."""

import base64
import csv
import io
import json
from datetime import date

import pytest

import reviewdb
from reviewdb.errors import ReviewdbError
from reviewdb.reporting import rendering
from tests.support.report import (
    AWKWARD_BRAND,
    AWKWARD_CATEGORY,
    AWKWARD_NAMES,
    MARKUP,
    Page,
    awkward_warehouse,
    built,
    checked_pages,
)


@pytest.fixture(scope="module")
def demo_report(demo_file, tmp_path_factory):
    return reviewdb.open(demo_file).report(tmp_path_factory.mktemp("report")).parent


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return awkward_warehouse(tmp_path_factory.mktemp("awkward"))


def only(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def listed_sentences(path):
    return json.loads(path.read_text(encoding="utf-8").removeprefix("reviewdb.receive(").removesuffix(");\n"))


def test_every_page_of_the_demo_is_whole_and_says_that_it_is_made_up(demo_report):
    pages = checked_pages(demo_report)
    assert len(pages) > 30
    assert all("reviews are made up" in page.text for page in pages.values())


def test_the_same_warehouse_gives_the_same_files(demo_file, demo_report, tmp_path):
    reviewdb.open(demo_file, threads=1).report(tmp_path)
    manifest = "assets/report-files.txt"
    assert (tmp_path / manifest).read_text() == (demo_report / manifest).read_text()


def test_downloads_hold_the_rankings(demo_file, demo_report):
    warehouse = reviewdb.open(demo_file)
    expected = warehouse.sql("select product_id, rank, rank_high, score from top_products('battery', n := 99)").rows()
    rows = csv_rows(only(demo_report, "categories/*.battery.csv").read_text(encoding="utf-8"))
    assert [
        (row["product_id"], int(row["rank"]), int(row["rank_high"]), float(row["score"])) for row in rows
    ] == expected

    address = next(each for each in Page(only(demo_report, "products/oriva-z40-*.html")).addresses if "csv" in each)
    rows = csv_rows(base64.b64decode(address.partition(",")[2]).decode())
    expected = warehouse.sql("select feature, rank::varchar from strengths('Oriva Z40')").rows()
    assert {row["feature"]: row["rank"] or None for row in rows} == dict(expected)


@pytest.mark.parametrize("feature", ["battery", "optical", "picture"])
def test_the_listed_sentences_are_those_that_were_counted(demo_file, demo_report, feature):
    warehouse = reviewdb.open(demo_file)
    lists = listed_sentences(only(demo_report, "products/oriva-z40-*.js"))
    why = warehouse.sql("select kind, detail from why('Oriva Z40', ?)", [feature]).rows()
    counts = warehouse.sql(
        "select positive, negative from nodes natural join products where name = 'Oriva Z40' and feature = ?",
        [feature],
    ).row(0)
    for kind, count in zip(("praise", "complaint"), counts, strict=True):
        sentences = [sentence[0] for sentence in lists.get(f"{feature} {kind}", [])]
        assert len(sentences) == count
        assert all((kind, sentence) in why for sentence in sentences)
    for kind, named in (("win", "beats"), ("loss", "loses to")):
        sentences = [sentence[0] for sentence in lists.get(f"{feature} {kind}", [])]
        assert sorted(sentences) == sorted(detail for each, detail in why if each == named)


def test_informative_reviews_are_the_macros(demo_file, tmp_path):
    texts = [
        "The battery is great. The battery lasts a week. The charger is fast. Spare batteries are cheap.",
        "The battery is good.",
        "The battery is bad. The lens is sharp.",
    ]
    warehouse = built(tmp_path, {"product_id": ["one"] * 3, "text": texts})
    excerpt = warehouse.sql("select excerpt from informative_reviews('one', 'battery', 1)").item()
    assert " … " in excerpt
    assert excerpt in Page(only(warehouse.report(tmp_path / "report").parent, "products/*.html")).text


def test_quotes_are_short_marked_and_unlike_each_other(tmp_path):
    texts = [
        "The battery life is really great on this camera.",
        "The battery life is really great on this camera!!",
        "Battery life is really great on this little camera.",
        "Two weeks in Peru proved the battery is excellent.",
        "My kids say that its charger is wonderful.",
        "The battery is great, " + "and then we walked on " * 20 + "home.",
        "The flash is not very good indoors.",
    ]
    warehouse = built(tmp_path, {"product_id": ["one"] * len(texts), "text": texts})
    page = Page(only(warehouse.report(tmp_path / "report").parent, "products/*.html"))
    assert len(set(page.quotes) & set(texts[:3])) == 1
    assert set(page.quotes) - set(texts[:3]) == {texts[3], texts[4], texts[6]}
    assert {"battery is excellent", "flash is not very good"} <= set(page.marks)


def test_the_date_window_holds_for_counts_and_quotes_and_changes_are_told(tmp_path):
    reviews = {
        "product_id": ["a", "a", "b", "b"],
        "text": ["Great vintage battery.", "Awful battery now.", "Awful vintage battery.", "Great battery now."],
        "date": [date(2020, 1, 1), date(2024, 1, 1)] * 2,
    }
    warehouse = built(tmp_path, reviews, until="2021-01-01")
    warehouse.refresh(since="2023-01-01")
    first = warehouse.report(tmp_path / "report")
    checked_pages(first.parent)
    assert not [path for path in first.parent.rglob("*.*") if "vintage" in path.read_text(encoding="utf-8")]
    text = Page(first).text
    assert "on 2 customer reviews" in text
    assert "only reviews written on or after 1 Jan 2023" in text
    assert "b goes from 2 to 1 on Battery" in text


def test_awkward_text_stays_text(awkward, tmp_path):
    root = awkward.report(tmp_path / "inner" / "report", brand=AWKWARD_BRAND).parent
    pages = checked_pages(root)
    assert [path.name for path in tmp_path.iterdir()] == ["inner"]
    assert not any(page.tags & {"img", "u"} for page in pages.values())
    assert not any("<script>window" in path.read_text(encoding="utf-8") for path in pages)
    names = [path.name for path in root.glob("products/*.html")]
    assert len({name.lower() for name in names}) == len(AWKWARD_NAMES)
    assert all(name.isascii() and len(name) < 60 for name in names)
    text = Page(only(root, "categories/*.battery.html")).text
    assert all(name[:100] in text for name in [*AWKWARD_NAMES.values(), MARKUP, AWKWARD_CATEGORY[1:]])
    cells = [cell for path in root.rglob("*.csv") for row in csv_rows(path.read_text("utf-8")) for cell in row.values()]
    assert '\'=HYPERLINK("x")' in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]


@pytest.mark.parametrize("subject", [{"product": "Same"}, {"brand": AWKWARD_BRAND}, {"category": AWKWARD_CATEGORY}])
def test_a_single_file_needs_nothing_else(awkward, tmp_path, subject):
    path = awkward.report(tmp_path, single_file=True, **subject)
    assert list(tmp_path.iterdir()) == [path]
    (page,) = checked_pages(path).values()
    assert page.quotes and "How it works" in page.text and "img" not in page.tags


@pytest.mark.parametrize(
    ("reviews", "said"),
    [
        ({"product_id": ["only"], "text": ["The battery is great."]}, "Feature by feature"),
        ({"product_id": ["a", "b"], "text": ["It came on Monday.", "It is a box."]}, "Nothing is ranked"),
        ({"product_id": ["a", "b"], "text": ["It came.", "It is a box."], "rating": [5, 1]}, "No review mentions any"),
        ({"product_id": ["a", "b"], "text": ["Great lens.", "It is a box."], "category": ["x", "y"]}, "2 categories"),
    ],
)
def test_small_warehouses(tmp_path, reviews, said):
    warehouse = built(tmp_path, reviews)
    first = warehouse.report(tmp_path / "report")
    pages = checked_pages(first.parent)
    assert said in pages[first].text
    assert not any(word in page.text.split() for page in pages.values() for word in ("None", "nan", "inf"))


def test_a_report_of_one_category_holds_no_other(tmp_path):
    reviews = {"product_id": ["ours", "theirs"], "text": ["Great lens.", "Great secret lens."], "category": ["x", "y"]}
    warehouse = built(tmp_path, reviews)
    root = warehouse.report(tmp_path / "report", category="X").parent
    checked_pages(root)
    assert not [path for path in root.rglob("*.*") if "secret" in path.read_text(encoding="utf-8")]
    with pytest.raises(ReviewdbError, match="--product, --brand or --category"):
        warehouse.report(tmp_path / "one.html", single_file=True)


def test_a_load_without_a_refresh_is_owned_up_to(demo_copy, tmp_path):
    (tmp_path / "new.csv").write_text("product_id,text,category\nnew,Great lens.,Other\n")
    demo_copy.load(tmp_path / "new.csv")
    first = demo_copy.report(tmp_path / "report")
    assert "reviewdb refresh" in checked_pages(first.parent)[first].text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"brand": "Acme"}, "no brand .*Halvik"),
        ({"category": "Boats"}, "no category"),
        ({"product": "Z40"}, "--single-file"),
        ({"product": "Z99", "single_file": True}, "no product"),
        ({"product": "Z40", "brand": "Oriva", "single_file": True}, "not both"),
        ({"templates": "nowhere"}, "no folder nowhere"),
    ],
)
def test_mistakes_are_explained(demo_file, tmp_path, options, message):
    with pytest.raises(ReviewdbError, match=message):
        reviewdb.open(demo_file).report(tmp_path / "report", **options)
    assert not list(tmp_path.iterdir())


def test_own_templates_come_first_and_can_extend_ours(awkward, tmp_path):
    (tmp_path / "base.html").write_text('{% extends "built-in/base.html" %}{% block footer %}Acme Ltd{% endblock %}')
    (tmp_path / "custom.css").write_text(":root { --link: teal; }")
    first = awkward.report(tmp_path / "report", templates=tmp_path)
    assert all(page.text.endswith("Acme Ltd") for page in checked_pages(first.parent).values())
    assert "teal" in (first.parent / "assets/custom.css").read_text()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("ok\n{% if %}", r"method\.html, line 2"),
        ("{{ nonesuch }}", r"method\.html, line 1: 'nonesuch' is undefined"),
        ('{% extends "method.html" %}', "built-in/"),
        ('{% include "gone.html" %}', r"no template gone\.html"),
    ],
)
def test_a_broken_template_is_named(awkward, tmp_path, source, message):
    (tmp_path / "method.html").write_text(source)
    with pytest.raises(ReviewdbError, match=message):
        awkward.report(tmp_path / "report", templates=tmp_path)
    assert not (tmp_path / "report").exists()


def test_a_page_over_the_limit_shortens_its_lists(demo_file, tmp_path, monkeypatch):
    def written():
        return reviewdb.open(demo_file).report(tmp_path, single_file=True, product="Z40")

    path = written()
    quotes = Page(path).quotes
    limit = path.stat().st_size - 5000
    monkeypatch.setattr(rendering, "MAX_PAGE_BYTES", limit)
    path = written()
    assert path.stat().st_size < limit + 100
    assert set() < set(checked_pages(path)[path].quotes) < set(quotes)
