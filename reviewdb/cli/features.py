"""The command that proposes features."""

from typing import Annotated

import typer

from reviewdb.cli import shared
from reviewdb.cli.output import Format, show
from reviewdb.cli.shared import DEFAULT_DB, app


@app.command()
def features(
    missed: Annotated[bool, typer.Option("--missed", help="List what the domain in use misses instead.")] = False,
    category: shared.Category = None,
    top: Annotated[int, typer.Option(min=1, help="Features to propose.")] = 15,
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Propose a domain from the reviews, as TOML to edit and pass to --domain."""
    if missed:
        show(shared.answering(db).missed_words(category=category), output_format)
    else:
        typer.echo(shared.answering(db).propose_domain(category=category, top=top).encode(), nl=False)
