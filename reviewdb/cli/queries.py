"""The commands that answer a query or label a text."""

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
    labeller: Annotated[shared.LabellerName, typer.Option(help="The model, or the paper's rules.")] = (
        shared.LabellerName.model
    ),
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Show what reviewdb makes of a text."""
    show(reviewdb.explain(text, domain=domain, labeller=labeller), output_format)
