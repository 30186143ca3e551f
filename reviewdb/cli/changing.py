"""The commands that build or change a warehouse or its report."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reviewdb.cli import shared
from reviewdb.cli.output import say, say_loaded, say_refreshed, show
from reviewdb.cli.shared import DEFAULT_DB, DEFAULT_OUT, app, opened
from reviewdb.errors import ReviewdbError

if TYPE_CHECKING:
    from reviewdb.api.warehouse import ReadOptions

_FILES_HELP = "Reviews: CSV, TSV, JSON, JSON Lines, Parquet or xlsx files, folders or globs."
Products = Annotated[list[str] | None, typer.Option("--products", metavar="FILE", help="Names, prices, categories.")]
Map = Annotated[list[str] | None, typer.Option("--map", metavar="FIELD=COLUMN", help="Which column holds a field.")]
DateFormat = Annotated[str | None, typer.Option("--date-format", help="How dates are written, such as %d/%m/%Y.")]
RatingScale = Annotated[float | None, typer.Option("--rating-scale", help="The top of the rating scale, such as 10.")]
Product = Annotated[str | None, typer.Option("--product", help="The one product that the file is about.")]
Keep = Annotated[list[str] | None, typer.Option("--keep", metavar="COLUMN", help="Store this column too.")]
WordList = Annotated[Path | None, typer.Option(help="A file of one entry a line.")]


def _read_options(
    columns: Map, date_format: DateFormat, rating_scale: RatingScale, product: Product, keep: Keep
) -> "ReadOptions":
    return {
        "columns": shared.pairs(columns or [], "--map text=body") or None,
        "date_format": date_format,
        "rating_scale": rating_scale,
        "product": product,
        "keep": keep or (),
    }


@app.command()
def demo(
    folder: Annotated[Path, typer.Option(help="Where to put the demo's warehouse and report.")] = Path("reviewdb-demo"),
) -> None:
    """Build a warehouse and a report from made-up reviews of made-up cameras."""
    from reviewdb import demo as data

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ReviewdbError(f"Cannot make {folder} ({error.strerror}): choose another --folder.") from None
    say("The demo's reviews and products are made up.")
    with opened(folder / "demo.duckdb") as warehouse:
        loaded, refreshed = warehouse.build(data.REVIEWS, data.PRODUCTS, data.DOMAIN)
        ranking, page = warehouse.rank("battery"), warehouse.report(folder / "report")
    say_loaded(loaded)
    say_refreshed(refreshed)
    say("Best battery, with the 90% interval of each rank:")
    show(ranking.select("rank", "rank_low", "rank_high", "name", "price", "score", "mentions"))
    print(f"Report: {page.resolve()}")


@app.command()
def build(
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
    columns: Map = None,
    date_format: DateFormat = None,
    rating_scale: RatingScale = None,
    product: Product = None,
    keep: Keep = None,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Load, refresh and report."""
    options = _read_options(columns, date_format, rating_scale, product, keep)
    with opened(db, threads, memory_limit, scheduler) as warehouse:
        if not no_report:
            from reviewdb.reporting import check_destination

            check_destination(out)
        loaded, refreshed = warehouse.build(
            files, products, domain, labeller=labeller, estimator=estimator, since=since, until=until, **options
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
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE...]", help=_FILES_HELP)] = None,
    products: Products = None,
    domain: shared.Domain = None,
    db: shared.Db = DEFAULT_DB,
    columns: Map = None,
    date_format: DateFormat = None,
    rating_scale: RatingScale = None,
    product: Product = None,
    keep: Keep = None,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
) -> None:
    """Add reviews or products to the warehouse. Run refresh to rank them."""
    options = _read_options(columns, date_format, rating_scale, product, keep)
    with opened(db, threads, memory_limit) as warehouse:
        loaded = warehouse.load(files, products, domain, **options)
    say_loaded(loaded)


@app.command()
def refresh(
    db: shared.Db = DEFAULT_DB,
    domain: shared.Domain = None,
    labeller: shared.Labeller = None,
    estimator: shared.Estimator = None,
    since: shared.Since = None,
    until: shared.Until = None,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Label what is new, and rank."""
    with opened(db, threads, memory_limit, scheduler) as warehouse:
        refreshed = warehouse.refresh(domain=domain, labeller=labeller, estimator=estimator, since=since, until=until)
    say_refreshed(refreshed)


@app.command()
def report(
    db: shared.Db = DEFAULT_DB,
    out: shared.Out = DEFAULT_OUT,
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
            out, brand=brand, category=category, single_file=single_file, product=product, templates=templates
        )
    say(f"Report: {page}")


@app.command()
def remove(
    review: Annotated[list[str] | None, typer.Option(metavar="ID", help="A review to remove.")] = None,
    product: Annotated[list[str] | None, typer.Option(metavar="ID", help="A product, with its reviews.")] = None,
    db: shared.Db = DEFAULT_DB,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
) -> None:
    """Remove reviews or products, and rank again without them."""
    if not review and not product:
        raise ReviewdbError("Say what to remove, with --review ID or --product ID.")
    with opened(db, threads, memory_limit) as warehouse:
        removed = warehouse.remove(reviews=review or (), products=product or ())
    say(f"Removed {removed:,} reviews.")


@app.command()
def words(
    positive: WordList = None,
    negative: WordList = None,
    negations: WordList = None,
    comparatives: WordList = None,
    db: shared.Db = DEFAULT_DB,
) -> None:
    """Give the rules labeller your own word lists."""
    with opened(db) as warehouse:
        counts = warehouse.load_word_lists(
            positive=positive, negative=negative, negations=negations, comparatives=comparatives
        )
    say("Loaded " + ", ".join(f"{count:,} {name}" for name, count in counts.items()) + ".")
    say("They apply from the next `reviewdb refresh --labeller rules`.")
