"""The HTML report, which opens from disk and asks nothing of the network, and the Excel workbook."""

from functools import partial
from os import PathLike
from pathlib import Path

from reviewdb.errors import ReviewdbError
from reviewdb.reporting.contents import THIN, Contents, scope_of
from reviewdb.reporting.destination import check_destination, erase, names_a_page, write_file, write_folder
from reviewdb.reporting.places import remember_place, remembered_places
from reviewdb.reporting.rendering import Renderer
from reviewdb.reporting.sentences import SENTENCES_IN_FILE
from reviewdb.reporting.single_file import single_page
from reviewdb.reporting.site import site_files
from reviewdb.reporting.stage import STAGE
from reviewdb.storage.database import Database

__all__ = [
    "STAGE",
    "check_destination",
    "erase",
    "remember_place",
    "remembered_places",
    "write_report",
    "write_workbook",
]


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
    if product is not None and not single_file:
        raise ReviewdbError("A whole report has a page for every product: drop --product, or add --single-file.")
    if product is not None and brand is not None:
        raise ReviewdbError("A single file is about one thing: give --product or --brand, not both.")
    renderer = Renderer(templates)
    with STAGE.open(database) as steps:
        contents = Contents(steps, scope_of(steps, product, brand, category))
        renderer.share(report=contents, brand=contents.scope.brand, single_file=single_file)
        renderer.share(thin=THIN, sentences_in_file=SENTENCES_IN_FILE)
        if single_file:
            name, html = single_page(contents, renderer)
            path = out if names_a_page(out) else out / f"{name}.html"
            write_file(path, html.encode())
            return path
        write_folder(out, partial(site_files, contents, renderer, out))
    return out / ("index.html" if brand is None else "brand.html")


def write_workbook(database: Database, path: Path, *, category: str | None = None) -> Path:
    from reviewdb.reporting.workbook import workbook

    if path.suffix.lower() != ".xlsx" or path.is_dir():
        raise ReviewdbError(f"An export is an Excel workbook, not {path}: name a file that ends in .xlsx.")
    with STAGE.open(database) as steps:
        contents, renderer = Contents(steps, scope_of(steps, category=category)), Renderer(None)
        renderer.share(report=contents)
        write_file(path, workbook(contents, renderer))
    return path
