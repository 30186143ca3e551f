"""The commands about what is wrong, and whether it is new."""

from typing import TYPE_CHECKING, Annotated

import typer

from reviewdb.cli import shared
from reviewdb.cli.output import Format, say, show
from reviewdb.cli.shared import DEFAULT_DB, app

if TYPE_CHECKING:
    import polars as pl

ALERTS_FOUND = 3

Product = Annotated[str | None, typer.Argument(metavar="[PRODUCT]", help="A name or an id. Your own by default.")]
Top = Annotated[int, typer.Option(min=0, help="How many to list; 0 for all.")]


@app.command()
def problems(
    product: Product = None,
    top: Top = 10,
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Say what to fix first."""
    found = shared.answering(db).problems(product, top=top or None)
    _show(found, output_format, "No complaint recurs in its reviews.")


@app.command()
def praise(
    product: Product = None,
    top: Top = 10,
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Say what reviewers love."""
    _show(shared.answering(db).praise(product, top=top or None), output_format, "No praise recurs in its reviews.")


@app.command()
def alerts(
    product: Product = None,
    check: Annotated[bool, typer.Option("--check", help="Exit with status 3 if there is any alert.")] = False,
    new: Annotated[
        bool, typer.Option("--new", help="Only those that the last refresh was the first to raise.")
    ] = False,
    until: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="As they stood on this day.")] = None,
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """List the complaints that are far above their usual share, lately or in one segment."""
    raised = shared.answering(db).alerts(product, until=until, new=new)
    if output_format is Format.table:
        raised = raised.drop("p_value", "quotes").with_columns(quote=raised["quotes"].list.first())
    # Cron mails whatever a job prints, so a check that finds nothing is silent.
    _show(raised, output_format, "" if check else "No alerts.")
    if check and len(raised):
        raise typer.Exit(ALERTS_FOUND)


@app.command()
def segments(
    product: Product = None,
    by: Annotated[str | None, typer.Option(metavar="DIMENSION", help="Such as version. All by default.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Also list the differences that could be chance.")] = False,
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Say which version, variant, country or language draws more complaints, or fewer."""
    found = shared.answering(db).segments(product, by)
    shown = found if every else found.filter("differs")
    _show(shown, output_format, "No segment differs by more than chance: --all lists them.")


@app.command()
def quotes(
    theme: Annotated[str, typer.Argument(help="Its id or its label.")],
    product: Annotated[str | None, typer.Argument(metavar="[PRODUCT]", help="Only this product's.")] = None,
    top: Top = 10,
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """List the most typical sentences of a theme."""
    found = shared.answering(db).quotes(theme, product, top=top or None)
    if output_format is Format.table:
        found = found.select("review_id", "date", "rating", "quote")
    _show(found, output_format, "No review of that product mentions it.")


def _show(found: "pl.DataFrame", output_format: Format, if_none: str) -> None:
    """A table to read leaves out the product's id, and the columns that are empty."""
    if output_format is not Format.table:
        show(found, output_format)
    elif len(found):
        found = found.drop("product_id", strict=False)
        show(found.select(column for column in found if column.count()))
    elif if_none:
        say(if_none)
