"""The commands that only read."""

import json
from pathlib import Path
from typing import Annotated

import typer

import reviewdb
from reviewdb.cli import shared
from reviewdb.cli.output import Format, say, show, show_titled
from reviewdb.cli.shared import DEFAULT_DB, app, opened
from reviewdb.errors import ReviewdbError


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
    ranking = reviewdb.open(db).rank(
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
        ranking = ranking.with_columns(ranking["undiscussed"].list.join(", ").replace("", None))
        repeats = ["brand", *["category"] * (ranking["category"].n_unique() == 1)]
        ranking = ranking.select(column for column in ranking.drop(repeats) if column.count())
    show(ranking, output_format)


@app.command()
def query(
    sql: Annotated[str, typer.Argument(metavar="SQL", help="Such as \"from top_products('battery')\".")],
    db: shared.Db = DEFAULT_DB,
    output_format: shared.OutputFormat = Format.table,
) -> None:
    """Run a read-only SQL query."""
    show(reviewdb.open(db).sql(sql), output_format)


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
        show(reviewdb.open(db).missed_words(category=category), output_format)
    else:
        typer.echo(reviewdb.open(db).propose_domain(category=category, top=top).encode(), nl=False)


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
    if paper:
        show_titled(tables, output_format)
        return
    if tables[""].is_empty():
        say("Too little to measure: a check needs a category of five products with several reviews each.")
    show(tables[""], output_format)


@app.command()
def status(
    db: shared.Db = DEFAULT_DB,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Say what the warehouse holds, and whether it needs a refresh."""
    facts = reviewdb.open(db).status()
    if as_json:
        print(json.dumps(facts, default=str))
        return
    facts["domains"] = ", ".join(sorted(set(facts["domains"].values())))
    for name, value in facts.items():
        if value is not None:
            print(f"{name.replace('_', ' '):16}{value}")
