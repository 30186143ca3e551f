"""The demo."""

from pathlib import Path
from typing import Annotated

import typer

from reviewdb.cli.loading import say_loaded
from reviewdb.cli.output import say, show
from reviewdb.cli.refreshing import say_refreshed
from reviewdb.cli.shared import app, opened
from reviewdb.errors import ReviewdbError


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
        loaded, refreshed = warehouse.build(data.REVIEWS, data.PRODUCTS, data.DOMAIN, mine=[data.MINE])
        ranking, problems = warehouse.rank("battery", top=5), warehouse.problems(top=3)
        page = warehouse.report(folder / "report")
    say_loaded(loaded)
    say_refreshed(refreshed)
    say("Best battery, with the 90% interval of each rank:")
    show(ranking.select("rank", "rank_low", "rank_high", "name", "price", "score", "mentions"))
    say(f"What to fix first in the {data.MINE}:")
    show(problems.select("priority", "label", "reviews", "share", "share_elsewhere", "stars_lost"))
    print(f"Report: {page.resolve()}")
