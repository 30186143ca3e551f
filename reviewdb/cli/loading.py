"""The commands that add or remove reviews."""

from typing import TYPE_CHECKING, Annotated, cast

import typer

from reviewdb.cli import shared
from reviewdb.cli.output import say
from reviewdb.cli.refreshing import say_refreshed
from reviewdb.cli.shared import DEFAULT_DB, DEFAULT_OUT, app, opened
from reviewdb.errors import ReviewdbError

if TYPE_CHECKING:
    from reviewdb.loading.inputs import ReadOptions
    from reviewdb.loading.storing import LoadSummary

_FILES_HELP = "Reviews: CSV, TSV, JSON, JSON Lines, XML, Parquet or xlsx files, folders or globs."
Products = Annotated[list[str] | None, typer.Option("--products", metavar="FILE", help="Names, prices, categories.")]
Map = Annotated[list[str] | None, typer.Option("--map", metavar="FIELD=COLUMN", help="Which column holds a field.")]
DateFormat = Annotated[str | None, typer.Option("--date-format", help="How dates are written, such as %d/%m/%Y.")]
RatingScale = Annotated[float | None, typer.Option("--rating-scale", help="The top of the rating scale, such as 10.")]
Product = Annotated[str | None, typer.Option("--product", help="The one product that the file is about.")]
Keep = Annotated[list[str] | None, typer.Option("--keep", metavar="COLUMN", help="Store this column too.")]
Shop = Annotated[str | None, typer.Option("--source", metavar="NAME", help="The shop or site that the files are from.")]
Category = Annotated[str | None, typer.Option("--category", metavar="NAME", help="For products that have none.")]
Scraped = Annotated[str | None, typer.Option("--scraped", metavar="DATE", help='What "2 months ago" counts from.')]
Encoding = Annotated[str | None, typer.Option("--encoding", help="The files' encoding, such as cp1251.")]
Layouts = Annotated[str | None, typer.Option("--layouts", metavar="FILE", help="Your own layouts, in TOML.")]
Restore = Annotated[bool, typer.Option("--restore", help="Load the reviews and products that you removed, too.")]


def _read_options(context: typer.Context) -> "ReadOptions":
    from reviewdb.loading.inputs import ReadOptions

    given = {name: context.params[name] for name in ReadOptions.__annotations__}
    return cast(ReadOptions, given | {"columns": shared.pairs(given["columns"] or [], "--map text=body")})


@app.command()
def build(
    context: typer.Context,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=_FILES_HELP)],
    products: Products = None,
    domain: shared.Domain = None,
    db: shared.Db = DEFAULT_DB,
    out: shared.Out = DEFAULT_OUT,
    no_report: Annotated[bool, typer.Option("--no-report", help="Write no report.")] = False,
    labeller: shared.Labeller = None,
    estimator: shared.Estimator = None,
    since: shared.Since = None,
    until: shared.Until = None,
    mine: shared.Mine = None,
    columns: Map = None,
    date_format: DateFormat = None,
    rating_scale: RatingScale = None,
    product: Product = None,
    keep: Keep = None,
    source: Shop = None,
    category: Category = None,
    scraped: Scraped = None,
    encoding: Encoding = None,
    layouts: Layouts = None,
    restore: Restore = False,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Load, refresh and report."""
    options = _read_options(context)
    with opened(db, threads, memory_limit, scheduler) as warehouse:
        if not no_report:
            from reviewdb.reporting import check_destination

            check_destination(out)
        loaded, refreshed = warehouse.build(
            files,
            products,
            domain,
            labeller=labeller,
            estimator=estimator,
            since=since,
            until=until,
            mine=mine,
            **options,
        )
    say_loaded(loaded)
    say_refreshed(refreshed)
    say(f"Warehouse: {db}")
    if not no_report:
        with opened(db, threads, memory_limit) as warehouse:
            page = warehouse.report(out)
        say(f"Report: {page}")


@app.command()
def load(
    context: typer.Context,
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE...]", help=_FILES_HELP)] = None,
    products: Products = None,
    domain: shared.Domain = None,
    db: shared.Db = DEFAULT_DB,
    columns: Map = None,
    date_format: DateFormat = None,
    rating_scale: RatingScale = None,
    product: Product = None,
    keep: Keep = None,
    source: Shop = None,
    category: Category = None,
    scraped: Scraped = None,
    encoding: Encoding = None,
    layouts: Layouts = None,
    restore: Restore = False,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
) -> None:
    """Add reviews or products to the warehouse. Run refresh to rank them."""
    options = _read_options(context)
    with opened(db, threads, memory_limit) as warehouse:
        loaded = warehouse.load(files, products, domain, **options)
    say_loaded(loaded)
    if loaded.copies:
        say(f'  {loaded.copies:,} reviews copy another\'s text, and cast no vote: reviewdb query "from copies"')


@app.command()
def remove(
    review: Annotated[list[str] | None, typer.Option(metavar="ID", help="A review to remove.")] = None,
    product: Annotated[list[str] | None, typer.Option(metavar="ID", help="A product, with its reviews.")] = None,
    db: shared.Db = DEFAULT_DB,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
) -> None:
    """Erase reviews or products for good, and rank again without them."""
    if not review and not product:
        raise ReviewdbError("Say what to remove, with --review ID or --product ID.")
    with opened(db, threads, memory_limit) as warehouse:
        removed = warehouse.remove(reviews=review or (), products=product or ())
    reviews, them = ("review", "it") if removed == 1 else ("reviews", "them")
    say(f"Removed {removed:,} {reviews}. Later loads leave {them} out, unless you give --restore.")


def _column_taken(field: str, column: str) -> str:
    if field == column:
        return field
    # A note in brackets stands in for the column where the whole file is one product.
    return f"{field} {column}" if column.startswith("(") else f"{field} from {column!r}"


def say_loaded(summary: "LoadSummary") -> None:
    for file, columns in summary.columns.items():
        taken = (_column_taken(field, column) for field, column in columns.items())
        layout = f" ({summary.layouts[file]})" if file in summary.layouts else ""
        say(f"{file}{layout}: {', '.join(taken)}")
    for note in summary.notes:
        say(f"{note}.")
    edited = f" ({summary.edited:,} edited)" if summary.edited else ""
    say(
        f"Read {summary.read:,} rows: {summary.loaded:,} loaded{edited}, "
        f"{summary.duplicates:,} duplicate, {summary.rejected:,} rejected."
    )
    if summary.rejected:
        reasons = ", ".join(f"{reason} ({rows:,})" for reason, rows in summary.reasons.items())
        say(f'  Left out: {reasons}. To see which: reviewdb query "from rejects"')
    if summary.emptied:
        say(f'  {summary.emptied:,} unreadable values were left empty: reviewdb query "from emptied_fields"')
