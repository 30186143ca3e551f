"""The files of a whole report."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from reviewdb.reporting import links
from reviewdb.reporting.contents import Contents
from reviewdb.reporting.downloads import CELL_COLUMNS, download, downloads_by, feature_table
from reviewdb.reporting.heat_map import HeatMap
from reviewdb.reporting.rendering import Renderer
from reviewdb.reporting.reuse import INPUTS_FILE, Reuse
from reviewdb.reporting.rows import Row, grouped, rows_of
from reviewdb.reporting.sentences import Sentences

ASSETS = ("style.css", "custom.css", "report.js", "heat_map.js")

Files = Iterator[tuple[str, str]]
_TOP, _INSIDE = links.Links(), links.Links("../")


def site_files(
    contents: Contents, renderer: Renderer, out: Path, existing: dict[str, str]
) -> Iterator[tuple[str, bytes | None]]:
    """Each file's path within the report, and its content, or None to keep one of the `existing` files."""
    sentences = Sentences(contents.steps)
    files = sentences.files()
    is_kept = pl.col("name").is_in(list(existing))
    contents.fetch_texts(files.filter(~is_kept)["product_no"].unique())
    shared = renderer.version() + renderer.page("base.html", links=_INSIDE)
    reuse = Reuse(contents.steps.frame("page_digests"), shared, out, existing)
    for name, text in _pages(contents, renderer, reuse.outdated):
        reuse.note(name, content := text.encode())
        yield name, content
    yield INPUTS_FILE, reuse.listing()
    yield from ((name, None) for name in (*reuse.kept, *files.filter(is_kept)["name"]))
    yield from sentences.contents(files.filter(~is_kept))


def _pages(contents: Contents, renderer: Renderer, outdated: pl.DataFrame) -> Files:
    for name in ASSETS:
        yield f"assets/{name}", renderer.asset(name)
    yield from _front_pages(contents, renderer)
    for category in contents.categories:
        yield from _category_pages(contents, renderer, category)
    for values in contents.product_pages(outdated["product_no"]):
        yield f"{_TOP.product(values['product'].slug)}", renderer.page("product.html", links=_INSIDE, **values)
    for values in contents.theme_pages(set(outdated["theme_id"])):
        yield f"{_TOP.theme(values['theme'].theme_id)}", renderer.page("theme.html", links=_INSIDE, **values)


def _front_pages(contents: Contents, renderer: Renderer) -> Files:
    if contents.mine:
        pages = contents.owner_pages()
        yield "index.html", renderer.page("owner.html", links=_TOP, **next(pages))
        for values in pages:
            yield f"{_TOP.owner(values['products'][0].slug)}", renderer.page("owner.html", links=_INSIDE, **values)
    moves = contents.moves()
    news = {"moves": rows_of(moves.head(10)), "moved": len(moves), "surprises": moves["is_surprise"].sum()}
    yield "overview.html" if contents.mine else "index.html", renderer.page("overview.html", links=_TOP, **news)
    yield "method.html", renderer.page("method.html", links=_TOP)
    yield "assets/moves.csv", download(moves.drop("label", "anchor", "slug"))
    yield "assets/features.csv", download(feature_table(contents.features, contents.leaders))
    if len(contents.categories) > 1:
        for page, count, categories in _paged(contents.categories):
            html = renderer.page("categories.html", links=_INSIDE, listed=categories, page=page, pages=count)
            yield f"{_TOP.categories(page)}", html
    if contents.scope.brand:
        values, table = contents.brand()
        yield "brand.html", renderer.page("brand.html", links=_TOP, csv="assets/brand.csv", **values)
        yield "assets/brand.csv", download(table)


def _category_pages(contents: Contents, renderer: Renderer, category: Row) -> Files:
    cells, features = contents.cells(category), contents.features[category.category]
    heat_map = HeatMap(cells, features)
    parts = heat_map.parts()
    # A category too large for its page keeps its data beside it, to be loaded when the reader first asks.
    part_files = [f"{category.slug}.{number}.js" for number in range(len(parts))] if len(parts) > 1 else []
    for name, part in zip(part_files, parts, strict=False):
        yield f"categories/{name}", f"reviewdb.receive({json.dumps(part, separators=(',', ':'))});\n"
    html = renderer.page(
        "category.html",
        links=_INSIDE,
        category=category,
        drawn=heat_map.drawn(),
        products=parts[0] if len(parts) == 1 else [],
        part_files=part_files,
        total=len(heat_map.products),
        csv=f"{category.slug}.csv",
    )
    yield f"{_TOP.category(category.slug)}", html
    yield f"categories/{category.slug}.csv", download(heat_map.table())
    if contents.themes[category.category]:
        yield f"{_TOP.themes(category.slug)}", renderer.page("themes.html", links=_INSIDE, category=category)

    cells = cells.sort("place")
    boards = grouped(rows_of(cells), "feature")
    ranked = cells.drop_nulls("rank").select("feature", "product_id", "name", "brand", "price", *CELL_COLUMNS)
    tables = downloads_by("feature", ranked)
    for feature in features:
        csv = f"{category.slug}.{feature.anchor}.csv"
        yield f"categories/{csv}", tables[feature.feature]
        values = contents.feature(feature) | {"category": category, "csv": csv}
        for page, count, rows in _paged(boards[feature.feature]):
            html = renderer.page("feature.html", links=_INSIDE, rows=rows, page=page, pages=count, **values)
            yield f"{_TOP.feature(category.slug, feature.anchor, page)}", html


def _paged(rows: list[Row]) -> Iterator[tuple[int, int, list[Row]]]:
    size = links.ROWS_A_PAGE
    pages = max(1, math.ceil(len(rows) / size))
    for page in range(pages):
        yield page + 1, pages, rows[page * size : (page + 1) * size]
