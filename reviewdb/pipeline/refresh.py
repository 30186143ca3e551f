"""A refresh: every stage after loading, in order, each doing only what is out of date."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import date
from functools import partial

from reviewdb.analysis import ratings, selection
from reviewdb.analysis.ranking.stage import rank_products
from reviewdb.extraction import domains, features, linking
from reviewdb.labelling.stage import label_texts, labeller_digest
from reviewdb.progress import Progress
from reviewdb.resources import source_digest
from reviewdb.storage.database import Database
from reviewdb.storage.helper import Job, apart_from, helper_of


@dataclass(frozen=True)
class RefreshSummary:
    """What a refresh did, and what the warehouse holds after it."""

    changed: bool
    labeller: str
    # Distinct texts that this refresh had to read.
    labelled: int
    reviews: int
    not_english: int
    # Reviews outside the date window, and those with no date where there is a window.
    outside_window: int
    sentences: int
    opinions: int
    comparisons: int
    products: int
    ranked: int
    domains: dict[str, str]


@dataclass(frozen=True)
class RefreshOptions:
    labeller: str | None = None
    since: date | None = None
    until: date | None = None
    threads: int | None = None
    estimator: str | None = None
    executor: Executor | None = None

    def labeller_for(self, database: Database) -> str:
        return self.labeller or database.setting("labeller", "model")

    def estimator_for(self, database: Database) -> str:
        return self.estimator or database.setting("estimator", "default")

    def state(self, database: Database) -> str:
        """All that a refresh's result depends on, apart from what was loaded."""
        labeller = labeller_digest(database, self.labeller_for(database))
        return f"{source_digest()} {labeller} {self.estimator_for(database)} {self.since} {self.until}"


def is_fresh(database: Database, options: RefreshOptions) -> bool:
    return database.setting("refreshed_state") == options.state(database)


def mark_stale(database: Database) -> None:
    database.remember("refreshed_state", None)


def find_labels(database: Database, options: RefreshOptions, progress: Progress, beside: Sequence[Job] = ()) -> int:
    """Bring `opinions` and `comparisons` up to date. Returns how many texts had to be read.

    The jobs `beside` start as soon as the features are matched.
    """
    labeller = options.labeller_for(database)
    labelled = label_texts(database, labeller, options.threads, options.executor, progress)
    database.remember("labeller", labeller)
    progress("Finding features and rivals", 0, None)
    domains.assign_domains(database)
    with helper_of(database) as meanwhile, apart_from(database) as here:
        wait_for_features = meanwhile(features.match_features)
        for job in beside:
            meanwhile(job)
        linking.link_products(here)
        wait_for_features()
        progress("Counting opinions", 0, None)
        linking.find_comparisons(here)
        features.find_opinions(here)
    return labelled


def refresh(database: Database, options: RefreshOptions, progress: Progress) -> RefreshSummary:
    labelled = find_labels(database, options, progress, beside=(ratings.score_texts, selection.select_reviews))
    estimator = options.estimator_for(database)
    progress("Ranking and rating", 0, None)
    with helper_of(database) as meanwhile:
        # Compressing the finished tables takes one core, so it is best not left to the end.
        meanwhile(lambda other: other.run("storage/checkpoint"))
        meanwhile(partial(ratings.estimate_ratings, estimator=estimator, since=options.since, until=options.until))
        # On any other thread, igraph would print a warning that does not apply.
        rank_products(database, options.labeller_for(database), options.since, options.until)
    database.remember("estimator", estimator)
    database.remember("refreshed_state", options.state(database))
    return summarise(database, changed=True, labelled=labelled)


def summarise(database: Database, *, changed: bool, labelled: int) -> RefreshSummary:
    counts = database.frame("api/counts").row(0, named=True)
    chosen = dict(database.frame("api/domains").iter_rows())
    return RefreshSummary(changed, database.setting("labeller", "model"), labelled, domains=chosen, **counts)
