"""The stage that raises alerts, and their wording."""

import polars as pl

from reviewdb.analysis.themes.stage import READ_REVIEWS
from reviewdb.options import RefreshOptions
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage, Steps


def raise_alerts(steps: Steps, options: RefreshOptions) -> None:
    steps.run("raised", until=options.until)
    steps.clear("alerts")
    steps.run("alerts")


def new_alerts(database: Database) -> list[str]:
    """A line for each theme on which the last refresh was the first to raise an alert."""
    alerts = database.frame("api/alerts", product=None, until=None).filter("is_new")
    return [_sentence(each) for each in alerts.partition_by("product_id", "theme_id")]


def _sentence(alerts: pl.DataFrame) -> str:
    """A rise and the segments that it is in are one piece of news."""
    first = alerts.sort(pl.col("segment").is_not_null(), maintain_order=True).row(0, named=True)
    where = f"with {first['segment']}" if first["segment"] else f"since {first['started']}"
    usual = f"{first['expected']:,.1f}" if first["expected"] >= 0.05 else "none"
    segments = [segment for segment in alerts["segment"].drop_nulls() if segment != first["segment"]]
    return (
        f'{first["name"]}: "{first["label"]}" in {first["reviews"]:,} reviews {where}, where {usual} would be usual.'
        + f" It stands out in {' and '.join(segments)}." * bool(segments)
    )


ALERTS = Stage(
    name="alerts",
    version=2,
    reads=(*READ_REVIEWS, "themes", "theme_mentions", "internal.sentences", "internal.texts"),
    writes=("alerts",),
    steps=("raised", "alerts"),
    settings=lambda database, options: options.until,
    run=raise_alerts,
)
