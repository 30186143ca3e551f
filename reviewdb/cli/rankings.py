"""The commands about rankings."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reviewdb.cli import shared
from reviewdb.cli.output import Format, say, show, show_titled
from reviewdb.cli.shared import DEFAULT_DB, app, opened
from reviewdb.errors import ReviewdbError

if TYPE_CHECKING:
    import polars as pl


@app.command()
def rank(
    weights: Annotated[
        list[str] | None, typer.Argument(metavar="[FEATURE[=WEIGHT]...]", help="Such as battery=2 lens=1.")
    ] = None,
    category: shared.Category = None,
    min_price: Annotated[float | None, typer.Option(help="The lowest price.")] = None,
    max_price: Annotated[float | None, typer.Option(help="The highest price.")] = None,
    price_quartile: Annotated[int | None, typer.Option(min=1, max=4, help="From 1, the cheapest, to 4.")] = None,
    top: Annotated[int, typer.Option(min=0, help="Products to list in each category; 0 for all.")] = 20,
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Rank products overall, on one feature, or by your own weights."""
    try:
        numbers = {name: float(value) for name, value in shared.pairs(weights or [], "battery=2 lens=1", "1").items()}
    except ValueError:
        raise ReviewdbError("A weight must be a number, as in battery=2 lens=0.5.") from None
    ranking = shared.answering(db).rank(
        numbers,
        category=category,
        min_price=min_price,
        max_price=max_price,
        price_quartile=price_quartile,
        top=top or None,
    )
    if ranking.is_empty():
        say("No product that is discussed on those features passes the filters; a price filter needs a known price.")
    elif output_format is Format.table:
        ranking = _for_reading(ranking)
    show(ranking, output_format)


def _for_reading(ranking: "pl.DataFrame") -> "pl.DataFrame":
    """The flags as one note in words, and no column that is empty or the same throughout."""
    import polars as pl  # Here, so that `--help` does not wait for it.

    note = (
        pl.when("is_leader")
        .then(pl.lit("leader"))
        .when(pl.col("too_few").list.len() > 0)
        .then("too few reviews on " + pl.col("too_few").list.join(", "))
        .when(~pl.col("can_lead"))
        .then(pl.lit("too few reviews to lead"))
    )
    ranking = ranking.with_columns(note=note).drop("brand", "undiscussed", "too_few", "is_leader", "can_lead")
    if ranking["category"].n_unique() == 1:
        ranking = ranking.drop("category")
    return ranking.select(column for column in ranking if column.count())


@app.command()
def misfits(
    keep: Annotated[list[str] | None, typer.Option(metavar="PRODUCT", help="Rank it after all. Remembered.")] = None,
    set_aside: Annotated[list[str] | None, typer.Option(metavar="PRODUCT", help="Leave it out. Remembered.")] = None,
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
) -> None:
    """List the products that are set aside as not of their category's kind, or overrule that."""
    with opened(db, threads, memory_limit) as warehouse:
        found = warehouse.misfits(keep=keep or (), set_aside=set_aside or ())
    shared.say_if_stale(warehouse)
    if found.is_empty():
        say("No product is set aside.")
    show(found, output_format)


@app.command()
def evaluate(
    experts: Annotated[Path | None, typer.Option(metavar="FILE", help="An expert's ranks or scores.")] = None,
    paper: Annotated[bool, typer.Option("--paper", help="Reproduce the tables of Long et al. instead.")] = False,
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Measure the ranking, beside sorting by stars and the paper's pRank."""
    if paper and experts:
        raise ReviewdbError("The paper's tables use no experts: give --paper or --experts, not both.")
    with opened(db) as warehouse:
        tables = warehouse.paper_tables() if paper else {"": warehouse.evaluate(experts)}
    shared.say_if_stale(warehouse)
    if paper:
        show_titled(tables, output_format)
        return
    if tables[""].is_empty():
        say("Too little to measure: a check needs a category of five products with several reviews each.")
    show(tables[""], output_format)
