"""What the report's pages say, against the warehouse's public tables and macros."""

import base64
import re
import shutil

import pytest

import reviewdb
from reviewdb.errors import ReviewdbError
from reviewdb.reporting import rendering
from reviewdb.reporting.destination import MANIFEST
from tests.reporting.sites import AWKWARD_BRAND, AWKWARD_CATEGORY, AWKWARD_NAMES, CONTACTS, FORMULA, MARKUP
from tests.support.report import Page, checked_pages, csv_rows, holders, only, product_page


@pytest.mark.parametrize("name", ["demo", "windowed", "shop", "awkward", "one_product", "nothing_ranked"])
def test_every_page_is_whole_and_every_link_holds(request, name):
    pages = checked_pages(request.getfixturevalue(name).root)
    assert {"reviews are made up" in page.text for page in pages.values()} == {name in ("demo", "windowed")}
    assert not any("The data has changed" in page.text for page in pages.values())


def test_the_owners_page_lists_the_problems_and_alerts(demo):
    page = Page(demo.root / "index.html")
    expected = demo.warehouse.sql("select label, reviews, stars_lost from problems('Z18') order by priority limit 5")
    assert [label.lower() for label in page.texts("#fix th b")] == expected["label"].str.to_lowercase().to_list()
    rows = page.rows("#fix tbody tr")
    assert [int(row[1]) for row in rows] == expected["reviews"].to_list()
    assert float(rows[0][3]) == pytest.approx(expected["stars_lost"][0], abs=0.005)
    alerts = demo.warehouse.sql("select alerts.reviews from alerts semi join my_products using (product_id)")
    assert len(alerts) and sorted(page.texts("#alerts p b")) == sorted(
        f"{count} reviews" for count in alerts["reviews"]
    )
    assert "version 1.1" in page.texts("#segments")[0]
    assert "first refresh" in page.texts("#changes")[0]


def test_each_claim_of_a_summary_leads_to_its_sentences(demo):
    page = Page(product_page(demo.root, "oriva-z18"))
    claims = [link.attrs["href"] for link in page.tree.css(".say a[href*='theme']")]
    assert len(claims) >= 3
    for claim in claims:
        said = demo.warehouse.sql(
            "select list(text) as texts from theme_mentions join sentences using (review_id, sentence_no) "
            "where theme_id = ? and theme_mentions.product_id in (select product_id from my_products) "
            "group by review_id",
            [int(claim.rpartition("-")[2])],
        )["texts"].to_list()
        listed = page.sentences(page.tree.css_first(f"{claim} button"))
        assert len(listed) == len(said) and all(set(texts) & set(listed) for texts in said)


def test_a_theme_has_its_timeline_segments_and_products(demo):
    theme_id, reviews = demo.warehouse.sql(
        "select theme_id, themes.reviews from problems('Z18') join themes using (theme_id) where priority = 1"
    ).row(0)
    page = Page(demo.root / f"themes/{theme_id}.html")
    assert f"in {reviews} reviews" in page.text
    assert page.texts(".themes th b")[0] == "Oriva Z18"
    assert len(page.tree.css(".trend circle")) >= 3
    assert any(row[0] == "Oriva Z18, version 1.1 ▲ more" for row in page.rows(".index tbody tr"))


def test_the_mark_is_the_phrase_of_the_opinion(demo):
    page = Page(product_page(demo.root, "oriva-z40"))
    phrases = demo.warehouse.sql(
        "select text, list(text[phrase_start + 1:phrase_end]) from opinions "
        "join sentences using (review_id, sentence_no) "
        "where feature = 'battery' and opinions.polarity = 1 and phrase_start is not null group by text"
    )
    phrases, quotes = dict(phrases.rows()), page.tree.css("#on-battery .praise q")
    assert quotes and all(
        any(phrase in quote.css_first("mark").text() for phrase in phrases[quote.text()]) for quote in quotes
    )


def test_a_product_shows_its_largest_complaints_whatever_their_ranks(shop):
    page = Page(product_page(shop.root, "acme-sx260-hs"))
    expected = shop.warehouse.sql(
        "select feature, negative from nodes where product_id = 'sx' and feature <> 'overall' order by 2 desc"
    ).rows()
    shown = [heading.lower().split()[:2] for heading in page.texts(".summary.complaint h3")]
    assert shown == [[feature, str(count)] for feature, count in expected]


def test_a_trend_pools_its_periods_and_gives_their_counts(shop):
    page = Page(product_page(shop.root, "acme-sx260-hs"))
    before, after = shop.warehouse.sql(
        "select round(100 * avg(contains(text, 'lens is great')::integer))::integer from reviews "
        "where product_id = 'sx' group by year(date) > 2021 order by year(min(date))"
    ).to_series()
    (said,) = page.texts("#on-lens .spark")
    assert re.fullmatch(f"Worse: {before}% praise in 100 reviews up to .*202[12], then {after}% in 153", said)
    assert page.texts("#on-flash .spark")[0].startswith("No clear change")


def test_a_brand_shows_its_best_rival_and_the_gap(shop):
    rows = {row[0].lower(): row[1:5] for row in Page(shop.root / "brand.html").rows(".versus tbody tr")}
    own, rival, best = shop.warehouse.sql(
        "select round(100 * score)::integer, best_rival, round(100 * best_rival_score)::integer "
        "from brand_vs_rivals('Bolt') where feature = 'lens'"
    ).row(0)
    assert best > own + 20
    assert rows["lens"] == [str(own), rival, str(best), f"−{best - own}"]


def test_a_brands_comparisons_are_listed_with_their_sentences(demo):
    page = Page(demo.root / "brand.html")
    expected = demo.warehouse.sql(
        "select direct_wins, direct_losses from brand_vs_rivals('Oriva') where feature = 'overall'"
    ).row(0)
    assert sum(expected) > 0 and page.rows(".versus tbody tr")[0][-2] == "{}–{}".format(*expected)
    tallies = demo.warehouse.sql(
        "select if(winner_brand = 'Oriva', loser_brand, winner_brand) as rival, "
        "count(distinct (review_id, sentence_no)) filter (winner_brand = 'Oriva'), "
        "count(distinct (review_id, sentence_no)) filter (loser_brand = 'Oriva') "
        "from brand_comparisons where 'Oriva' in (winner_brand, loser_brand) group by rival"
    ).rows()
    assert set(page.texts("h4:has(+ .tally)")) == {"{} {} for, {} against".format(*row) for row in tallies}


def test_every_product_is_on_a_features_pages_and_an_arrow_is_only_as_firm_as_its_tally(shop, demo):
    pages = [Page(path) for path in shop.root.glob("categories/cameras-*.flash*.html")]
    unranked = shop.warehouse.sql(
        "select count(*) from unranked where feature = 'flash' and category = 'cameras'"
    ).item()
    assert sum(len(page.tree.css("#not-ranked li")) for page in pages) == unranked > 600
    assert all(f"{unranked} are not ranked" in page.text for page in pages)

    arrows = Page(only(demo.root, "categories/*.overall.html")).tree.css(".arrow")
    is_weak = {arrow.css_first("text").text(): "weak" in arrow.attrs["class"] for arrow in arrows}
    assert set(is_weak.values()) == {True, False}
    assert all(weak for tally, weak in is_weak.items() if sum(map(int, tally.split("–"))) <= 2)


def test_the_overview_explains_its_columns_and_its_csv_has_them(shop):
    page = Page(shop.root / "index.html")
    headings = page.texts(".fold[open] thead th")
    rows = csv_rows((shop.root / "assets/features.csv").read_text(encoding="utf-8"))
    columns = " · ".join(rows[0]).lower()
    assert all(heading.lower() in columns for heading in headings)
    assert {"Share of talk", "Importance", "Effect on stars"} <= set(headings) & set(page.texts(".key b"))
    assert [row["Feature"] for row in rows if row["Category"] == "cameras"] == page.texts(".fold[open] tbody th")
    assert "Unnamed listing 12345" in page.texts(".winners a") and "give it no name" in page.text
    assert len(page.tree.css(".card q")) == 2 and all("review" in each for each in page.texts(".winners dd"))


def test_a_card_counts_no_more_reviews_than_its_product_has(demo):
    reviews = dict(
        demo.warehouse.sql("select name, count(*) from reviews join products using (product_id) group by 1").rows()
    )
    cards = Page(demo.root / "overview.html").tree.css(".card")
    assert len(cards) > 3
    for card in cards:
        assert int(re.search(r"(\d+) reviews? judge", card.text())[1]) <= reviews[card.css_first(".card-name").text()]


def test_downloads_hold_the_rankings(demo):
    expected = demo.warehouse.sql(
        "select product_id, rank::varchar, score from top_products('battery', n := 99)"
    ).rows()
    rows = csv_rows(only(demo.root, "categories/*.battery.csv").read_text(encoding="utf-8"))
    assert [(row["product_id"], row["rank"], float(row["score"])) for row in rows] == expected

    (address,) = [each for each in Page(product_page(demo.root, "oriva-z40")).addresses if "text/csv" in each]
    rows = csv_rows(base64.b64decode(address.partition(",")[2]).decode())
    expected = demo.warehouse.sql("select feature, rank::varchar from strengths('Oriva Z40')").rows()
    assert {row["feature"]: row["rank"] or None for row in rows} == dict(expected)


def test_the_listed_sentences_are_those_that_were_counted(shop):
    page = Page(product_page(shop.root, "acme-sx260-hs"))
    for feature in ("battery", "lens"):
        counts = shop.warehouse.sql(
            "select positive, negative from nodes where (product_id, feature) = ('sx', ?)", [feature]
        )
        for kind, word, count in zip(("praise", "complaint"), ("great", "awful"), counts.row(0), strict=True):
            button = page.tree.css_first(f"#on-{feature} .{kind} + button")
            assert page.sentences(button) == [f"The {feature} is {word}."] * count


def test_one_product_opens_on_its_owners_page_with_short_quotes_unlike_each_other(one_product):
    assert Page(one_product.root / "index.html").texts("h1, #fix > h2") == ["Solo", "What to fix first"]
    quotes = Page(product_page(one_product.root, "solo")).texts("#on-battery .praise q")
    assert len(quotes) == 3 and sum("really great" in quote for quote in quotes) == 1
    assert max(map(len, quotes)) < 60


def test_the_date_window_holds_for_counts_and_quotes_and_changes_are_told(windowed):
    warehouse, root = windowed
    old = warehouse.sql(
        "select sentences.text from sentences join reviews using (review_id) "
        "where regexp_full_match(sentences.text, ?) group by 1 having max(date) < '2026-01-01'",
        ["[A-Za-z ,.]{50,}"],
    )["text"]
    everything = "".join(path.read_text(encoding="utf-8") for path in root.rglob("*.*"))
    assert len(old) > 20 and not [text for text in old if text in everything]
    reviews = warehouse.sql("select count(*) from reviews where date >= '2026-01-01' and not is_copy").item()
    moves = warehouse.sql("select count(*) from ranking_moves").item()
    text = Page(root / "overview.html").text
    assert f"on {reviews} customer reviews" in text and f"{moves} ranks moved" in text
    assert "only reviews written on or after 1 Jan 2026" in text
    owner = Page(root / "index.html")
    assert "a different range of dates" in owner.text and re.search(r"(rose|fell) from \d+ to \d+", owner.text)
    assert len(owner.texts("#products tbody th")) == len(list(root.glob("products/*.owner.html"))) > 1


def test_awkward_text_stays_text_and_contacts_are_masked(awkward):
    root = awkward.root
    assert not any(Page(path).tree.css("img, u") for path in root.rglob("*.html"))
    assert all(path.suffix != ".html" for path in holders(root, "<script>window"))
    names = [path.name for path in root.glob("products/*.html")]
    assert len({name.lower() for name in names}) == len(AWKWARD_NAMES)
    assert all(name.isascii() and len(name) < 60 for name in names)
    text = Page(only(root, "categories/*.battery.html")).text
    assert all(name[:100] in text for name in [*AWKWARD_NAMES.values(), MARKUP, AWKWARD_CATEGORY[1:]])
    cells = [cell for path in root.rglob("*.csv") for row in csv_rows(path.read_text("utf-8")) for cell in row.values()]
    assert f"'{FORMULA}" in cells and not [cell for cell in cells if cell.startswith(("=", "@"))]
    assert holders(root, "so mail ••••") and not any(holders(root, contact) for contact in CONTACTS)


def test_a_single_file_on_a_brand_needs_nothing_else(awkward, tmp_path):
    path = awkward.warehouse.report(tmp_path, single_file=True, brand=AWKWARD_BRAND)
    assert list(tmp_path.iterdir()) == [path]
    page = checked_pages(path)[path]
    assert page.texts("q") and "How it works" in page.text


def test_a_report_of_one_category_holds_no_other(shop, tmp_path):
    shop.warehouse.report(tmp_path, category="Phones")
    checked_pages(tmp_path)
    assert holders(tmp_path, "12345") and not holders(tmp_path, "Acme")


def test_the_next_report_rewrites_only_what_changed_and_equals_a_new_one(demo, tmp_path):
    warehouse, root = reviewdb.open(shutil.copy(demo.warehouse.path, tmp_path)), tmp_path / "report"
    shutil.copytree(demo.root, root)
    before = {path: path.stat().st_ino for path in root.rglob("*.js")}
    (tmp_path / "new.csv").write_text("product_id,text\nhalvik-t5-orange,The battery is superb in Tromsø.\n")
    warehouse.load(tmp_path / "new.csv")
    assert "The data has changed" in Page(warehouse.report(tmp_path / "owner.html", single_file=True)).text
    warehouse.refresh()
    warehouse.report(root, brand="Oriva")
    rewritten = [path.name for path in root.rglob("*.js") if before.get(path) != path.stat().st_ino]
    assert any(name.startswith("halvik-t5") for name in rewritten) and len(rewritten) < len(before) / 2
    reviewdb.open(warehouse.path, threads=1).report(tmp_path / "new", brand="Oriva")
    assert (root / MANIFEST).read_text() == (tmp_path / "new" / MANIFEST).read_text()


def test_only_pages_with_other_inputs_are_rendered_again(demo, tmp_path, monkeypatch):
    warehouse, root = reviewdb.open(shutil.copy(demo.warehouse.path, tmp_path)), tmp_path / "report"
    shutil.copytree(demo.root, root)

    def rendered(**options):
        found, page = [], rendering.Renderer.page
        with monkeypatch.context() as patch:
            patch.setattr(
                rendering.Renderer, "page", lambda *args, **values: found.append(args[1]) or page(*args, **values)
            )
            warehouse.report(root, **options)
        return found.count("product.html"), found.count("theme.html")

    products = len(list(root.glob(f"products/*-{'[0-9a-f]' * 10}.html")))
    assert rendered(brand="Oriva") == (0, 0)
    with warehouse._file.editing() as database:
        database.execute("update products set price = 1234 where name = 'Oriva Z18'")
    assert rendered(brand="Oriva") == (1, 0)
    assert "Price 1,234" in Page(product_page(root, "oriva-z18")).text
    # Every page links to the brand's.
    assert rendered()[0] == products


def test_a_removed_review_leaves_every_report_and_an_edited_one_is_named(one_product, tmp_path):
    warehouse = reviewdb.open(shutil.copy(one_product.warehouse.path, tmp_path))
    page, edited = warehouse.report(tmp_path / "out"), warehouse.report(tmp_path / "edited.html", single_file=True)
    edited.write_text("My notes")
    assert holders(page.parent, "Peru")
    with pytest.raises(ReviewdbError, match=r"are removed, but may still be quoted in \S*edited\.html,"):
        warehouse.remove(
            reviews=warehouse.sql("select review_id from reviews where text like '%Peru%'").to_series().to_list()
        )
    assert page.exists() and not holders(page.parent, "Peru")
    assert edited.read_text() == "My notes"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"brand": "Acme"}, "no brand .*Halvik"),
        ({"category": "Boats"}, "no category"),
        ({"mine": "Acme"}, "No product or brand"),
        ({"product": "Z40"}, "--single-file"),
        ({"product": "Z99", "single_file": True}, "no product"),
        ({"product": "Z40", "brand": "Oriva", "single_file": True}, "not both"),
        ({"templates": "nowhere"}, "no folder nowhere"),
    ],
)
def test_mistakes_are_explained(demo, tmp_path, options, message):
    with pytest.raises(ReviewdbError, match=message):
        demo.warehouse.report(tmp_path / "report", **options)
    assert not list(tmp_path.iterdir())


def test_own_templates_come_first_and_can_extend_ours(nothing_ranked, tmp_path):
    (tmp_path / "base.html").write_text('{% extends "built-in/base.html" %}{% block footer %}Acme Ltd{% endblock %}')
    (tmp_path / "custom.css").write_text(":root { --link: teal; }")
    first = nothing_ranked.warehouse.report(tmp_path / "report", templates=tmp_path)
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
def test_a_broken_template_is_named(tmp_path, source, message):
    (tmp_path / "method.html").write_text(source)
    with pytest.raises(ReviewdbError, match=message):
        rendering.Renderer(tmp_path).page("method.html")


def test_a_page_over_the_limit_shortens_its_lists(shop, tmp_path, monkeypatch):
    monkeypatch.setattr(rendering, "MAX_PAGE_BYTES", 80_000)
    path = shop.warehouse.report(tmp_path, single_file=True, product="SX260")
    assert path.stat().st_size < 80_100
    assert "this file holds" in checked_pages(path)[path].text
