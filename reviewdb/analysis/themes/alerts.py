"""The stage that raises alerts, and their wording."""

from reviewdb.analysis.themes.stage import READ_REVIEWS
from reviewdb.options import RefreshOptions
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage, Steps


def raise_alerts(steps: Steps, options: RefreshOptions) -> None:
    steps.run("raised", until=options.until)
    steps.clear("alerts")
    steps.run("alerts")


def new_alerts(database: Database) -> list[str]:
    """A sentence for each alert that the last refresh was the first to raise, on the user's products if any."""
    alerts = database.frame("api/alerts", product=None, until=None).filter("is_new")
    return [
        f'{alert["name"]}: "{alert["label"]}" in {alert["reviews"]:,} reviews '
        + (f"with {alert['segment']}" if alert["segment"] else f"since {alert['started']}")
        + f", where {alert['expected']:,.1f} would be usual."
        for alert in alerts.iter_rows(named=True)
    ]


ALERTS = Stage(
    name="alerts",
    version=1,
    reads=(*READ_REVIEWS, "themes", "theme_mentions", "internal.sentences", "internal.texts"),
    writes=("alerts",),
    steps=("raised", "alerts"),
    settings=lambda database, options: options.until,
    run=raise_alerts,
)
