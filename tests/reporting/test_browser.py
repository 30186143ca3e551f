"""The report in a headless browser, opened from disk.

It is Debian's chromium, unless REVIEWDB_BROWSER=firefox-esr. That needs Playwright 1.57: version 1.66 sends Firefox
ESR 153 a command that it lacks.
"""

import io
import os
import random
import re
import shutil
import time
from contextlib import suppress

import pytest

from tests.reporting.sites import AWKWARD_NAMES, CAMERAS, MODELS
from tests.support.report import Page, category_page, checked_pages, csv_rows, only, product_page

playwright = pytest.importorskip("playwright.sync_api", reason="the test extra is not installed")
axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="the test extra is not installed")
expect = playwright.expect
# The machine may be busy.
expect.set_options(timeout=30_000)

PROGRAM = os.environ.get("REVIEWDB_BROWSER", "chromium")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESKTOP, PHONE = 1280, 390
NAMES = "#heat-map tbody th a:not(.shortcut)"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which(PROGRAM)
    if not program:
        pytest.skip(f"{PROGRAM} is not on PATH")
    with playwright.sync_playwright() as driver:
        if "firefox" in PROGRAM:
            yield driver.firefox.launch(channel="moz-firefox", executable_path=program)
        else:
            yield driver.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def watched_tab(browser):
    tab, faults = browser.new_page(), []
    tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("request", lambda request: request.url.startswith(("file:", "data:", "blob:")) or faults.append(request.url))
    return tab, faults


@pytest.fixture
def page(watched_tab):
    """A tab that fails its test on any console error, missing file or request beyond the disk."""
    tab, faults = watched_tab
    faults.clear()
    tab.goto("about:blank")
    resize(tab, DESKTOP)
    yield tab
    assert faults == []


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 800})


def choose(page, choices):
    page.evaluate("hash => new Promise(done => { onhashchange = () => done(); location.hash = hash; })", choices)


def shown(page):
    cells = "rows => rows.map(row => [Number(row.cells[0].textContent), row.querySelector('th a').textContent])"
    return [tuple(row) for row in page.eval_on_selector_all("#heat-map tbody tr", cells)]


def ranked_by(site, weights, **options):
    return site.warehouse.sql(
        "select rank, name from rank_by(?::map(varchar, double), ?, ?, ?) order by rank, product_id",
        [f"{{{', '.join(f'{key}={value}' for key, value in weights.items())}}}"]
        + [options.get(name) for name in ("category", "min_price", "max_price")],
    ).rows()


def is_seen(locator):
    """Whether the middle of the element is on the screen, with nothing over it."""
    return locator.evaluate(
        """each => {
            const box = each.getBoundingClientRect();
            return each.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
        }"""
    )


def holds_after_going_back(page, steps, condition):
    """It polls, because Playwright does not notice when Firefox restores a page from its history."""
    page.evaluate(f"setTimeout(() => history.go(-{steps}))")
    for _ in range(300):
        with suppress(playwright.Error):
            if page.evaluate(condition):
                return True
        time.sleep(0.1)
    return False


def kinds_of_page(demo):
    root, theme_id = demo.root, demo.warehouse.sql("select theme_id from problems('Z18') where priority = 1").item()
    compared = "&".join(f"compare={product_page(root, name).stem}" for name in ("oriva-z40", "oriva-z18", "quenby-q6"))
    paths = [root / f"{name}.html" for name in ("index", "overview", "brand", f"themes/{theme_id}")]
    paths += [product_page(root, "oriva-z18"), only(root, "categories/*.overall.html")]
    return [*(path.as_uri() for path in paths), f"{category_page(root).as_uri()}#w.battery=2&{compared}"]


def test_each_kind_of_page_and_each_state_fits_both_widths(page, demo, windowed, shop, one_product, nothing_ranked):
    states = [
        (windowed.root / "index.html", "a different range of dates"),
        (windowed.root / "overview.html", "only reviews written on or after 1 Jan 2026"),
        (one_product.root / "index.html", "What to fix first"),
        (nothing_ranked.root / "index.html", "Nothing is ranked"),
        (category_page(nothing_ranked.root), "Nothing here is ranked"),
        (shop.root / "index.html", "The best in each category"),
        (shop.root / "categories/page.1.html", "Leader overall"),
        (only(demo.root, "themes/*cameras*.html"), "What keeps coming up"),
    ]
    for address, said in [(each, "made up") for each in kinds_of_page(demo)] + [(a.as_uri(), b) for a, b in states]:
        page.goto(address)
        for width in (PHONE, DESKTOP):
            resize(page, width)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, address
        assert said in page.inner_text("main")


def test_no_serious_accessibility_finding_in_light_on_a_desktop_or_dark_on_a_phone(page, demo):
    for number, address in enumerate(kinds_of_page(demo)):
        page.emulate_media(color_scheme="dark" if number % 2 else "light")
        resize(page, PHONE if number % 2 else DESKTOP)
        page.goto(address)
        # Preloading would have axe itself fetch the style sheets, which a page on disk may not do.
        options = {"resultTypes": ["violations"], "preload": False, "runOnly": ["wcag2a", "wcag2aa"]}
        findings = axe.Axe().run(page, options=options).response["violations"]
        assert not [(each["id"], each["nodes"][0]["html"]) for each in findings], address


def test_sliders_and_prices_rank_as_the_macro_does_and_stay_in_the_address(page, demo):
    page.goto(category_page(demo.root).as_uri())
    assert shown(page) == ranked_by(demo, {"overall": 1})
    for name in ("Battery", "Battery", "Lens"):
        page.get_by_role("slider", name=name).press("ArrowRight")
    page.get_by_label("Price up to").fill("500")
    expected = ranked_by(demo, {"battery": 2, "lens": 1}, max_price=500)
    assert 1 < len(expected) < 10
    assert shown(page) == expected
    page.locator(".skip").press("Enter")
    page.reload()
    assert shown(page) == expected

    chance, features = (
        random.Random(0),
        demo.warehouse.sql("select distinct feature from rankings order by 1")["feature"],
    )
    for _ in range(3):
        weights = {each: chance.randint(1, 5) for each in chance.sample(list(features), 2)}
        choose(page, "min=150&" + "&".join(f"w.{name}={value}" for name, value in weights.items()))
        assert shown(page) == ranked_by(demo, weights, min_price=150)
    page.get_by_role("button", name="Reset").click()
    assert shown(page) == ranked_by(demo, {"overall": 1})


def test_over_600_products_are_ranked_searched_filtered_and_downloaded(page, shop):
    page.goto(category_page(shop.root, "cameras").as_uri() + "#w.battery=1&w.lens=5")
    expect(page.locator("#status")).to_contain_text(f"Showing 50 of {CAMERAS}")
    expected = ranked_by(shop, {"battery": 1, "lens": 5}, category="cameras")
    assert shown(page) == expected[:50]
    # The best lens, but no word on its battery.
    page.get_by_label("Search").fill("e1 echo")
    expect(page.locator("#heat-map tbody tr", has_text="Echo E1")).to_contain_text(
        "too few reviews on battery", ignore_case=True
    )
    assert "Echo E1" not in dict(expected[:50]).values()
    for typed, name in zip(("SX260HS", "mx1", "CRV", "F150"), MODELS.values(), strict=True):
        page.get_by_label("Search").fill(typed)
        expect(page.locator(NAMES)).to_have_text([name])

    page.get_by_label("Search").fill("MX1")
    page.get_by_label("Price up to").fill("110")
    expect(page.locator("#hidden-matches")).to_have_text("Bolt MX-1 matches, but is left out: it has no price.")
    page.get_by_label("Include those with no price").check()
    expect(page.locator(NAMES)).to_have_text(["Bolt MX-1"])

    choose(page, "w.lens=3&max=110")
    page.evaluate(
        "() => { URL.createObjectURL = (file) => { window.file = file; return ''; };"
        " HTMLAnchorElement.prototype.click = () => {}; }"
    )
    page.locator("#heat-map .download").click()
    rows = csv_rows(page.evaluate("file.text()"))
    assert "score_lens (weight 3)" in rows[0]
    assert [(int(row["rank"]), row["name"]) for row in rows] == ranked_by(
        shop, {"lens": 3}, max_price=110, category="cameras"
    )


def test_colours_show_each_products_own_strengths(page, shop):
    page.goto(category_page(shop.root, "cameras").as_uri() + "#search=bolt")
    expect(page.locator(NAMES)).to_have_text(["Bolt MX-1"])
    expect(page.locator(".cell:has([href$='on-battery'])")).to_have_class(re.compile("tone-[12]"))
    expect(page.locator(".cell:has([href$='on-lens'])")).to_have_class(re.compile("tone-[45]"))


def test_side_by_side_by_keyboard_follows_the_weights(page, demo):
    page.goto(category_page(demo.root).as_uri() + "#w.battery=2")
    names = [name for _, name in shown(page)[:3]]
    page.get_by_label(f"Compare {names[0]}").focus()
    for key in ("Space", "ArrowDown", "Space", "ArrowDown", "Space", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#side-by-side")).to_be_focused()
    expect(page.locator("#side-by-side thead a")).to_have_text(names)
    rows = page.eval_on_selector_all(
        ".beside tbody tr:not([hidden])",
        "rows => rows.map(row => [row.cells[0].textContent, [...row.querySelectorAll('td')].map("
        "cell => [cell.querySelector('a').textContent, cell.querySelector('.tag:not([hidden])')?.textContent ?? ''])])",
    )
    scores = demo.warehouse.sql(
        "select round(100 * score)::integer::varchar from top_products('battery', 3)"
    ).to_series()
    assert [(title, [score for score, _ in cells]) for title, cells in rows[:2]] == [
        (title, scores.to_list()) for title in ("Your score", "Battery× 2")
    ]
    for _, cells in rows:
        numbers = [int(score) for score, _ in cells if score != "–"]
        for score, tag in cells:
            is_best = len(numbers) > 1 and score == str(max(numbers))
            assert ("head" in tag) == (is_best and numbers.count(max(numbers)) == 1)


def test_compare_with_others_and_back_keep_the_choices_and_the_place(page, shop):
    page.goto(category_page(shop.root, "cameras").as_uri() + "#w.lens=4")
    expect(page.locator("#status")).to_contain_text("× 4")
    page.locator(NAMES).nth(40).scroll_into_view_if_needed()
    name, place = page.locator(NAMES).nth(40).text_content(), page.evaluate("scrollY")
    page.locator(NAMES).nth(40).click()
    expect(page.locator("h1")).to_have_text(name)
    page.get_by_role("link", name="Compare with others").click()
    expect(page.get_by_label(f"Compare {name}", exact=True)).to_be_checked()
    expect(page.get_by_role("slider", name="lens")).to_have_value("4")
    assert place > 500
    assert holds_after_going_back(page, 2, f"location.hash === '#w.lens=4' && Math.abs(scrollY - {place}) < 5")

    page.goto((shop.root / "index.html").as_uri())
    page.locator("summary", has_text="Phones").click()
    page.locator(".fold").last.locator("tbody th a").first.click()
    expect(page.locator(".lead .eyebrow")).to_have_text("Phones")
    assert holds_after_going_back(page, 1, "document.querySelector('.fold:last-of-type[open] .matters') !== null")


def test_a_phone_keeps_names_in_view(page, demo):
    resize(page, PHONE)
    *_, feature, category = kinds_of_page(demo)
    page.goto(category)
    page.locator("#heat-map .scroll").scroll_into_view_if_needed()
    assert is_seen(page.locator(".heat thead .on"))
    for table in (".heat", ".beside", ".matters"):
        frame = page.locator(f".scroll:has({table})")
        frame.evaluate("frame => { frame.scrollIntoView(); frame.scrollTo(9999, 9999); }")
        assert frame.evaluate("frame => frame.scrollLeft") > 0
        assert is_seen(page.locator(f"{table} tbody tr:visible th").last), table
        assert is_seen(page.locator(f"{table} thead th").last), table
    page.goto(feature)
    page.locator("#comparisons .scroll").evaluate("frame => { frame.scrollIntoView(); frame.scrollTo(9999, 0); }")
    assert is_seen(page.locator(".graph li a").first)
    assert page.eval_on_selector_all(".graph li", "all => all.every(each => each.scrollWidth <= each.clientWidth)")


def test_a_rank_past_200_and_a_count_over_50_open_in_full(page, shop):
    name = shop.warehouse.sql("select name from top_products('lens', 999, 'cameras') order by rank desc limit 1").item()
    page.goto(product_page(shop.root, name.lower().replace(" ", "-")).as_uri())
    page.locator("#on-lens header a").click()
    expect(page.locator("tr:target")).to_contain_text(name)
    assert re.search(r"lens\.\d\.html#", page.url) and is_seen(page.locator("tr:target a"))

    count = shop.warehouse.sql("select positive from nodes where (product_id, feature) = ('sx', 'flash')").item()
    page.goto(product_page(shop.root, "acme-sx260-hs").as_uri())
    page.locator("#on-flash").get_by_role("button", name=f"Show all {count}").press("Enter")
    page.get_by_role("button", name=f"Show more ({count - 200} left)").press("Enter")
    expect(page.locator("#on-flash .praise q")).to_have_text(["The flash is great."] * count)


def test_a_rivals_tally_opens_in_full(page, demo):
    page.goto(only(demo.root, "categories/*.overall.html").as_uri())
    arrow = page.locator(".arrow:not(.weak)").first
    wins = int(arrow.locator("text").text_content().split("–")[0])
    arrow.press("Enter")
    page.locator(".pair:target button").first.press("Enter")
    expect(page.locator(".pair:target .win q")).to_have_count(wins)


def test_the_owners_page_is_one_file_whose_claims_lead_to_their_sentences(page, demo, tmp_path):
    path = demo.warehouse.report(tmp_path / "owner.html", single_file=True)
    checked_pages(path)
    page.goto(path.as_uri())
    page.locator(".say a").first.press("Enter")
    row = page.locator("tr:target")
    row.get_by_role("button").press("Enter")
    expect(row.locator("q")).to_have_count(int(row.locator(".score").text_content()))


@pytest.mark.skipif("firefox" in PROGRAM, reason="Playwright prints only with Chromium")
def test_in_print_the_owners_page_takes_two_sheets_and_the_heat_map_repeats_its_headings(page, demo, windowed, shop):
    pypdf = pytest.importorskip("pypdf", reason="the test extra is not installed")

    def sheets(path):
        page.goto(path.as_uri())
        return [sheet.extract_text() for sheet in pypdf.PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]

    for site in (demo, windowed):
        printed = sheets(site.root / "index.html")
        assert len(printed) <= 2 and "Since last time" in "".join(printed)
    of_products = [text for text in sheets(category_page(shop.root, "cameras")) if text.count("Item") > 10]
    assert len(of_products) > 1 and all("Product" in text and "Price" in text for text in of_products)


def test_the_heat_map_is_the_same_without_scripts(page, demo):
    page.goto(category_page(demo.root).as_uri())
    drawn = page.eval_on_selector_all(".heat .cell", "all => all.map(cell => [cell.className, cell.textContent])")
    written = Page(category_page(demo.root)).tree.css(".heat .cell")
    assert drawn == [[cell.attrs["class"], cell.text()] for cell in written]


def test_awkward_text_stays_text_in_single_files(page, awkward, tmp_path):
    resize(page, PHONE)
    page.goto(awkward.warehouse.report(tmp_path / "category.html", single_file=True).as_uri())
    names = page.locator(NAMES).all_text_contents()
    assert {name[:100] for name in names} == {name[:100] for name in AWKWARD_NAMES.values()}
    assert page.evaluate(f"!window.hacked && document.documentElement.scrollWidth <= {PHONE}")
    page.goto(only(awkward.root, "products/widewide*.html").as_uri())
    page.locator("#on-battery .praise + button").click()
    expect(page.locator("#on-battery q", has_text="</q></script >").locator("mark")).to_contain_text(
        re.compile("^battery")
    )
    assert page.evaluate(f"!window.hacked && document.documentElement.scrollWidth <= {PHONE}")
