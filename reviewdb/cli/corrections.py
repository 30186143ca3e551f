"""The commands that correct labels."""

from pathlib import Path
from typing import Annotated

import typer

from reviewdb.cli import shared
from reviewdb.cli.output import Format, say, show
from reviewdb.cli.shared import DEFAULT_DB, app

_MOST_LISTED = 5


@app.command()
def correct(
    file: Annotated[Path, typer.Argument(metavar="FILE.csv", help="With the columns text, feature and polarity.")],
    undo: Annotated[bool, typer.Option("--undo", help="Take these corrections back.")] = False,
    db: shared.Db = DEFAULT_DB,
    threads: shared.Threads = None,
    memory_limit: shared.MemoryLimit = None,
) -> None:
    """Relabel or silence sentences, and refresh. Remembered."""
    with shared.opened(db, threads, memory_limit) as warehouse:
        changed = warehouse.correct(file, undo=undo)
    count = f"{len(changed):,} correction{'s' * (len(changed) != 1)}"
    unmatched = [] if undo else changed.filter(reviews=0)["text"].to_list()
    say(f"Undid {count}." if undo else f"Stored {count}, of which {len(changed) - len(unmatched):,} matched a review.")
    for text in unmatched[:_MOST_LISTED]:
        say(f"  No review has this as one whole sentence: {text}")
    if len(changed) > len(unmatched):
        say("The counts and ranks are up to date. Run `reviewdb report` to write the report again.")


@app.command()
def corrections(db: shared.Db = DEFAULT_DB, output_format: shared.OutputFormat = Format.table) -> None:
    """List the corrections in force."""
    show(shared.answering(db).corrections(), output_format)
