"""The HTML report."""

from os import PathLike
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from reviewdb.errors import ReviewdbError
from reviewdb.report.destination import check_destination, write_folder
from reviewdb.resources import REPORTS_FOLDER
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
    """Write the report, and return the path of its first page."""
    if brand or single_file or product or category or templates:
        raise ReviewdbError("This report has no options yet: leave them out.")
    template = Environment(loader=FileSystemLoader(REPORTS_FOLDER), autoescape=True).get_template("overview.html")
    write_folder(out, [("index.html", template.render(leaders=database.frame("report/leaders").to_dicts()))])
    return out / "index.html"
