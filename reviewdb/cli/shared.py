"""The Typer application, and the options that its commands share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import reviewdb
from reviewdb.cli.output import Format, progress_bar, say
from reviewdb.labelling.cluster import dask_executor

if TYPE_CHECKING:
    from reviewdb.api.warehouse import Warehouse

app = typer.Typer(
    help="Say which product is best at each feature, how sure that is, and which sentences say so.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class LabellerName(StrEnum):
    model = "model"
    rules = "rules"


DEFAULT_DB = Path("reviews.duckdb")
DEFAULT_OUT = Path("report")

Db = Annotated[Path, typer.Option("--db", help="The warehouse file.")]
Out = Annotated[Path, typer.Option("--out", help="Where to write the report.")]
OutputFormat = Annotated[Format, typer.Option("--format", help="How to print the result.")]
Category = Annotated[str | None, typer.Option("--category", help="Only this category.")]
Domain = Annotated[
    str | None, typer.Option("--domain", metavar="NAME|FILE.toml", help="The features to rank on. Remembered.")
]
Labeller = Annotated[
    LabellerName | None, typer.Option("--labeller", help="The model (at first) or the paper's rules. Remembered.")
]
Estimator = Annotated[
    str | None, typer.Option("--estimator", metavar="NAME", help="How to estimate ratings from text. Remembered.")
]
Since = Annotated[str | None, typer.Option("--since", metavar="YYYY-MM-DD", help="Rank reviews from this day on.")]
Until = Annotated[str | None, typer.Option("--until", metavar="YYYY-MM-DD", help="Rank reviews up to this day.")]
Mine = Annotated[
    list[str] | None, typer.Option("--mine", metavar="NAME", help="Your own product or brand. Repeatable; remembered.")
]
Threads = Annotated[int | None, typer.Option("--threads", min=1, help="Threads to use. All cores by default.")]
Scheduler = Annotated[str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Label on this Dask cluster.")]
MemoryLimit = Annotated[
    str | None, typer.Option("--memory-limit", metavar="SIZE", help="DuckDB's memory before it spills, such as 2GB.")
]


@contextmanager
def opened(
    db: Path, threads: int | None = None, memory_limit: str | None = None, scheduler: str | None = None
) -> Iterator["Warehouse"]:
    """The warehouse, with its progress on stderr."""
    if threads:
        # Polars reads this once, when it is first imported.
        os.environ["POLARS_MAX_THREADS"] = str(threads)
    with dask_executor(scheduler) if scheduler else nullcontext() as executor, progress_bar() as progress:
        yield reviewdb.open(db, threads=threads, memory_limit=memory_limit, executor=executor, progress=progress)


def answering(db: Path) -> "Warehouse":
    """The warehouse, for a command that reads its results."""
    warehouse = reviewdb.open(db)
    say_if_stale(warehouse)
    return warehouse


def say_if_stale(warehouse: "Warehouse") -> None:
    if warehouse.awaits_refresh():
        say("What was loaded since the last refresh is not in these results: run `reviewdb refresh`.")


def pairs(arguments: list[str], example: str, default: str | None = None) -> dict[str, str]:
    """Arguments of the form NAME=VALUE. With a default, NAME alone will do."""
    found = {}
    for argument in arguments:
        name, equals, value = argument.partition("=")
        if not name or not (equals or default) or name in found:
            raise reviewdb.ReviewdbError(f"Cannot read {argument!r}: give each name once, as in {example}.")
        found[name] = value if equals else str(default)
    return found
