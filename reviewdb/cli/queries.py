"""The commands that answer a query or label a text."""

from pathlib import Path
from typing import Annotated

import typer

import reviewdb
from reviewdb.cli import shared
from reviewdb.cli.output import Format, show
from reviewdb.cli.shared import DEFAULT_DB, app


@app.command()
def query(
    sql: Annotated[str, typer.Argument(metavar="SQL", help="Such as \"from top_products('battery')\".")],
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Run a read-only SQL query."""
    show(shared.answering(db).sql(sql), output_format)


@app.command()
def label(
    text: Annotated[str, typer.Argument(help="Any review text.")],
    domain: Annotated[str | None, typer.Option(metavar="NAME|FILE.toml", help="The features to look for.")] = None,
    labeller: Annotated[shared.LabellerName | None, typer.Option(help="The model, or the paper's rules.")] = None,
    db: Annotated[Path | None, typer.Option(help="Label as this warehouse does, with its domain.")] = None,
    category: Annotated[str | None, typer.Option(help="With --db: use this category's domain.")] = None,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Show what reviewdb makes of a text."""
    if db:
        reading = reviewdb.open(db).explain(text, category=category, domain=domain, labeller=labeller)
    elif category:
        raise reviewdb.ReviewdbError("A category belongs to a warehouse: name it with --db.")
    else:
        reading = reviewdb.explain(text, domain=domain, labeller=labeller or "model")
    show(reading, output_format)
