"""A refresh, and its summary."""

from dataclasses import dataclass, replace
from typing import cast

from reviewdb.analysis.themes import new_alerts
from reviewdb.options import RefreshOptions
from reviewdb.pipeline.freshness import Freshness, note_refresh
from reviewdb.pipeline.stages import STAGES, run_stages
from reviewdb.storage.database import Database


@dataclass(frozen=True)
class RefreshSummary:
    """What a refresh did, and what the warehouse holds after it."""

    changed: bool
    labeller: str
    # Distinct texts that this refresh had to read.
    labelled: int
    reviews: int
    not_english: int
    # Reviews whose text is in none of the labeller's languages. Only their stars count.
    unread: int
    # Copies and near copies of another review of the same product, which cast no vote.
    copies: int
    # Reviews outside the date window, and those with no date where there is a window.
    outside_window: int
    sentences: int
    opinions: int
    comparisons: int
    products: int
    ranked: int
    domains: dict[str, str]
    # A sentence for each alert that the refresh before did not raise.
    new_alerts: tuple[str, ...] = ()


def is_fresh(database: Database, options: RefreshOptions) -> bool:
    return not Freshness(database, STAGES, options).outdated()


def refresh(database: Database, options: RefreshOptions) -> RefreshSummary:
    database.remember("labeller", options.labeller)
    database.remember("estimator", options.estimator)
    results = run_stages(database, STAGES, options)
    note_refresh(database)
    summary = summarise(database, changed=True, labelled=cast(int, results.get("labelling", 0)))
    return replace(summary, new_alerts=tuple(new_alerts(database)))


def summarise(database: Database, *, changed: bool, labelled: int) -> RefreshSummary:
    counts = database.frame("api/counts").row(0, named=True)
    chosen = dict(database.select("select category, domain from category_domains order by category").iter_rows())
    return RefreshSummary(changed, database.setting("labeller", "model"), labelled, domains=chosen, **counts)
