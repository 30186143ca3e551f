"""The commands that write a report or a workbook."""

from pathlib import Path
from typing import Annotated

import typer

from reviewdb.cli import shared
from reviewdb.cli.output import say
from reviewdb.cli.shared import DEFAULT_DB, DEFAULT_OUT, app, opened


@app.command()
def report(
    db: shared.Db = DEFAULT_DB,
    out: shared.Out = DEFAULT_OUT,
    mine: shared.Mine = None,
    brand: Annotated[str | None, typer.Option(help="Set this brand against its competitors.")] = None,
    category: shared.Category = None,
    single_file: Annotated[bool, typer.Option("--single-file", help="Write one HTML file, to e-mail.")] = False,
    product: Annotated[str | None, typer.Option(help="The product that the single file is about.")] = None,
    templates: Annotated[Path | None, typer.Option(help="A folder of templates that override ours.")] = None,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
) -> None:
    """Write the HTML report."""
    with opened(db, threads, memory_limit) as warehouse:
        page = warehouse.report(
            out,
            mine=mine,
            brand=brand,
            category=category,
            single_file=single_file,
            product=product,
            templates=templates,
        )
    say(f"Report: {page}")


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE.xlsx", help="The workbook to write.")],
    db: shared.Db = DEFAULT_DB,
    category: shared.Category = None,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
) -> None:
    """Write an Excel workbook of the problems, alerts, rankings and quotes."""
    with opened(db, threads, memory_limit) as warehouse:
        path = warehouse.export(file, category=category)
    say(f"Workbook: {path}")
