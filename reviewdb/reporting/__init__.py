"""The HTML report: a static site, or one file, that opens from disk and asks nothing of the network."""

from os import PathLike
from pathlib import Path

from reviewdb.errors import ReviewdbError
from reviewdb.reporting.contents import SENTENCES, Contents, Scope
from reviewdb.reporting.destination import check_destination, names_a_page, write_folder, write_page
from reviewdb.reporting.rendering import Renderer
from reviewdb.reporting.single_file import single_page
from reviewdb.reporting.site import site_files
from reviewdb.storage.database import Database

__all__ = ["check_destination", "write_report"]


def write_report(
    database: Database,
    out: Path,
    *,
    brand: str | None = None,
    single_file: bool = False,
    product: str | None = None,
    category: str | None = None,
    templates: str | PathLike[str] | None = None,
) -> Path:
    """Write the report, and return the path of its first page. The options are in docs/report.md."""
    out = out.expanduser()
    if product is not None and not single_file:
        raise ReviewdbError("A whole report has a page for every product: drop --product, or add --single-file.")
    if product is not None and brand is not None:
        raise ReviewdbError("A single file is about one thing: give --product or --brand, not both.")
    renderer = Renderer(templates)
    contents = Contents(database, _scope(database, product, brand, category))
    renderer.share(report=contents, brand=contents.scope.brand, single_file=single_file, most_sentences=SENTENCES)
    if single_file:
        name, html = single_page(contents, renderer)
        path = out if names_a_page(out) else out / f"{name}.html"
        write_page(path, html)
        return path
    write_folder(out, site_files(contents, renderer))
    return out / ("index.html" if brand is None else "brand.html")


def _scope(database: Database, product: str | None, brand: str | None, category: str | None) -> Scope:
    found = database.frame("report/names", product=product, brand=brand, category=category).row(0, named=True)
    if product is not None and found["category"] not in (None, found["product_category"]):
        raise ReviewdbError(f"{product!r} is in {found['product_category']!r}, not {category!r}: drop --category.")
    return Scope(found["product_category"] or found["category"], found["brand"], found["product_id"])
