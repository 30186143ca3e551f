"""The commands that bring the results up to date."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import reviewdb
from reviewdb.cli import shared
from reviewdb.cli.output import say
from reviewdb.cli.shared import DEFAULT_DB, app, opened

if TYPE_CHECKING:
    from reviewdb.pipeline.refresh import RefreshSummary

MOST_ALERTS = 5

WordList = Annotated[Path | None, typer.Option(help="A file of one entry a line.")]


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


def say_refreshed(summary: "RefreshSummary") -> None:
    if not summary.changed:
        say("Nothing has changed since the last refresh.")
        return
    say(
        f"Labelled {summary.labelled:,} new texts with the {summary.labeller}. {summary.reviews:,} reviews give "
        f"{summary.sentences:,} sentences, {summary.opinions:,} opinions and {summary.comparisons:,} comparisons."
    )
    if summary.unread:
        say(f"  {summary.unread:,} reviews are in a language that it does not read, so only their stars count.")
    if summary.copies:
        say(f"  {summary.copies:,} reviews are copies of another, and cast no vote.")
    if summary.outside_window:
        say(f"  {summary.outside_window:,} reviews are outside the date window or have no date.")
    say(f"Ranked {summary.ranked:,} of {summary.products:,} products.")
    for domain in sorted(set(summary.domains.values()))[:10]:
        categories = [category for category, chosen in summary.domains.items() if chosen == domain]
        where = ", ".join(categories) if len(categories) <= 3 else f"{len(categories):,} categories"
        say(f"  Domain {domain}: {where}")
    for alert in summary.new_alerts[:MOST_ALERTS]:
        say(f"New alert: {alert}")
    if len(summary.new_alerts) > MOST_ALERTS:
        say(f"  `reviewdb alerts` lists all {len(summary.new_alerts):,} new ones.")
