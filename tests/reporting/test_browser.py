"""The report in headless Chromium, opened from disk."""

import os
import random
import shutil

import pytest

import reviewdb
from reviewdb.reporting import heat_map, site
from tests.support.report import AWKWARD_NAMES, MARKUP, awkward_warehouse, built, checked_pages

playwright = pytest.importorskip("playwright.sync_api", reason="the test extra is not installed")
axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="the test extra is not installed")
expect = playwright.expect

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
NAMES = "#heat-map tbody th a"
SHOWN = "rows => rows.map(row => [Number(row.cells[0].textContent), row.querySelector('th a').textContent])"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if not program:
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """A tab that fails its test on any console error, missing file or request beyond the disk."""
    tab, faults = browser.new_page(), []
    tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("requestfailed", lambda request: faults.append(request.url))
    tab.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    yield tab
    tab.close()
    assert faults == []


@pytest.fixture(scope="module")
def root(demo_file, tmp_path_factory):
    return reviewdb.open(demo_file).report(tmp_path_factory.mktemp("report"), brand="Oriva").parent


def category_of(root):
    return next(path for path in root.glob("categories/*.html") if len(path.suffixes) == 1).as_uri()


def shown(page):
    return [tuple(row) for row in page.eval_on_selector_all("#heat-map tbody tr", SHOWN)]


def ranked_by(warehouse, weights, **prices):
    return warehouse.rank(weights, **prices).select("rank", "name").rows()


def test_sliders_and_prices_rank_as_the_macro_does_and_stay_in_the_address(page, root, demo_file):
    warehouse = reviewdb.open(demo_file)
    page.goto(category_of(root))
    assert shown(page) == ranked_by(warehouse, {"overall": 1})
    for _ in range(3):
        page.get_by_role("slider", name="Battery").press("ArrowRight")
    page.get_by_label("Price up to").fill("500")
    expected = ranked_by(warehouse, {"overall": 1, "battery": 3}, max_price=500)
    assert 1 < len(expected) < 10
    assert shown(page) == expected
    page.reload()
    assert shown(page) == expected
    page.get_by_role("button", name="Reset").click()
    assert shown(page) == ranked_by(warehouse, {"overall": 1})

    chance, features = random.Random(0), warehouse.sql("select distinct feature from rankings order by 1")["feature"]
    for _ in range(4):
        weights = {"overall": 0} | {each: chance.randint(1, 5) for each in chance.sample(list(features), 2)}
        address = "min=100&" + "&".join(f"w.{name}={value}" for name, value in weights.items())
        page.evaluate("hash => new Promise(done => { onhashchange = () => done(); location.hash = hash; })", address)
        assert shown(page) == ranked_by(warehouse, weights, min_price=100)


def test_sort_search_and_compare(page, root, demo_file):
    warehouse = reviewdb.open(demo_file)
    page.goto(category_of(root))
    page.get_by_role("button", name="Battery").click()
    best = warehouse.sql("select name from top_products('battery')")["name"].to_list()
    assert page.locator(NAMES).all_text_contents()[: len(best)] == best
    for _ in range(2):
        page.get_by_role("button", name="Price").click()
    dearest = warehouse.sql("select name from products order by price desc limit 1").item()
    expect(page.locator(NAMES).first).to_have_text(dearest)

    page.get_by_label("Search").fill("z40 ORIVA")
    expect(page.locator(NAMES)).to_have_text(["Oriva Z40"])
    page.get_by_label("Compare Oriva Z40").check()
    page.get_by_label("Search").fill("")
    for name in ("Quenby Q6", "Tessaro R3", "Halvik H90"):
        page.get_by_label(f"Compare {name}").check()
    expect(page.get_by_label("Compare Tessaro R7")).to_be_disabled()
    page.reload()
    expect(page.locator("#side-by-side thead a")).to_have_text(["Oriva Z40", "Quenby Q6", "Tessaro R3", "Halvik H90"])
    score = warehouse.sql("select round(100 * score)::integer from strengths('Z40') where feature = 'battery'").item()
    expect(page.locator("#side-by-side tr", has_text="Battery").locator("a").first).to_have_text(str(score))


def test_a_rank_leads_to_its_sentences(page, root, demo_file):
    warehouse = reviewdb.open(demo_file)
    page.goto((root / "index.html").as_uri())
    page.get_by_role("link", name="Battery", exact=True).click()
    page.locator(".board tbody a").first.click()
    name = warehouse.sql("select name from top_products('battery', 1)").item()
    expect(page.locator("h1")).to_have_text(name)
    praise = set(warehouse.sql("select detail from why(?, 'battery') where kind = 'praise'", [name])["detail"])
    quotes = page.locator(":target .praise q")
    expect(quotes.first).to_be_in_viewport()
    few = quotes.all_text_contents()
    page.locator(":target [data-list='battery praise']").click()
    expect(page.get_by_role("button", name="Show fewer")).to_be_visible()
    assert set(few) < set(quotes.all_text_contents()) <= praise


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_pages_fit_the_screen_with_no_serious_accessibility_finding(page, root, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    products = sorted(root.glob("products/*.html"))
    paths = [root / "index.html", root / "brand.html", products[0], *root.glob("categories/*.picture.html")]
    compared = f"{category_of(root)}#compare={products[0].stem}&compare={products[1].stem}"
    for address in [*(path.as_uri() for path in paths), compared]:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
        # Preloading would have axe itself fetch the style sheets, which a page on disk may not do.
        findings = axe.Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        serious = [each for each in findings if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], each["nodes"][0]["html"]) for each in serious], address


def test_the_heat_map_is_the_same_without_scripts(browser, page, root):
    cells = "cells => cells.map(cell => [cell.className, cell.textContent, cell.querySelector('a')?.href])"
    with browser.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        for tab in (page, plain):
            tab.goto(category_of(root))
        assert plain.eval_on_selector_all(".heat td", cells) == page.eval_on_selector_all(".heat td", cells)
        expect(plain.locator("#choices")).to_be_hidden()
        expect(plain.locator(NAMES).first).to_be_visible()


def test_awkward_text_stays_text_in_single_files(page, tmp_path):
    warehouse = awkward_warehouse(tmp_path)
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(warehouse.report(tmp_path / "category.html", single_file=True).as_uri())
    assert {name[:100] for name in page.locator(NAMES).all_text_contents()} == {
        name[:100] for name in AWKWARD_NAMES.values()
    }
    assert page.evaluate("[window.hacked, document.documentElement.scrollWidth]") == [None, 360]
    page.goto(warehouse.report(tmp_path / "product.html", single_file=True, product="long").as_uri())
    page.locator("[data-list='battery praise']").click()
    expect(page.locator("#on-battery q", has_text=MARKUP).locator("mark")).to_have_text("battery")
    assert page.evaluate("[window.hacked, document.documentElement.scrollWidth]") == [None, 360]


def test_a_category_too_large_for_one_page(page, tmp_path, monkeypatch):
    """With REVIEWDB_REPORT_PRODUCTS=10000 this runs at full size; by default the limits shrink instead."""
    count = int(os.environ.get("REVIEWDB_REPORT_PRODUCTS", 0))
    if not count:
        count = 70
        monkeypatch.setattr(heat_map, "PART_PRODUCTS", 20)
        monkeypatch.setattr(heat_map, "DRAWN_PRODUCTS", 10)
        monkeypatch.setattr(site, "ROWS_A_PAGE", 30)
    chance = random.Random(0)
    reviews = [
        {"product_id": f"item-{number}", "text": " ".join(
            f"The {word} is {chance.choice(['great', 'awful'])}." for word in ("battery", "lens", "flash")
        ) + f" Order {number} {copy}."}
        for number in range(count)
        for copy in range(chance.randint(1, 4))
    ]  # fmt: skip
    warehouse = built(tmp_path, reviews)
    root = warehouse.report(tmp_path / "report").parent
    assert len(list(root.glob("products/*.html"))) == count
    checked_pages(root)
    checked_pages(warehouse.report(tmp_path / "one.html", single_file=True))
    assert max(path.stat().st_size for path in root.rglob("*.js")) <= 1_000_000

    page.goto(category_of(root))
    page.get_by_role("slider", name="Lens").press("End")
    expect(page.locator("#status")).to_contain_text(f"Showing 50 of {count:,}")
    assert shown(page) == ranked_by(warehouse, {"overall": 1, "lens": 5})[:50]
