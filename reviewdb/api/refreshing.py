"""Bringing the results up to date."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, Unpack

from reviewdb.api.base import AnyPath, Day
from reviewdb.api.loading import Loading, ReadOptions
from reviewdb.extraction import domains
from reviewdb.labelling import rules
from reviewdb.loading.catalogue.mine import choose_mine
from reviewdb.loading.inputs import Source
from reviewdb.loading.storing import LoadSummary
from reviewdb.pipeline import freshness
from reviewdb.pipeline import refresh as refreshing
from reviewdb.pipeline.refresh import RefreshSummary
from reviewdb.pipeline.stages import UP_TO_PRODUCTS, run_stages
from reviewdb.storage import schema


class Refreshing(Loading):
    def refresh(
        self,
        *,
        domain: AnyPath | None = None,
        labeller: str | None = None,
        estimator: str | None = None,
        since: Day = None,
        until: Day = None,
    ) -> RefreshSummary:
        """Label what is new, and rank. Every choice but the date window is remembered."""
        with self._file.reading() as database:
            options = self._refresh_options(database, since, until, labeller, estimator)
            if domain is None and refreshing.is_fresh(database, options):
                return refreshing.summarise(database, changed=False, labelled=0)
        with self._changing() as database:
            if domain is not None:
                domains.choose_domain(database, domains.read_domain(domain))
            return refreshing.refresh(database, options)

    def build(
        self,
        reviews: Source,
        products: Source | None = None,
        domain: AnyPath | None = None,
        *,
        labeller: str | None = None,
        estimator: str | None = None,
        since: Day = None,
        until: Day = None,
        mine: Sequence[str] | None = None,
        **options: Unpack[ReadOptions],
    ) -> tuple[LoadSummary, RefreshSummary]:
        """Load and refresh as one change."""
        with self._changing() as database:
            refresh_options = self._refresh_options(database, since, until, labeller, estimator)
            loaded = self._load(database, reviews, products, domain, options)
            if mine is not None:
                run_stages(database, UP_TO_PRODUCTS, refresh_options)
                choose_mine(database, mine)
            refreshed = refreshing.refresh(database, refresh_options)
            return replace(loaded, copies=refreshed.copies), refreshed

    def load_word_lists(
        self,
        *,
        positive: AnyPath | None = None,
        negative: AnyPath | None = None,
        negations: AnyPath | None = None,
        comparatives: AnyPath | None = None,
    ) -> dict[str, int]:
        """Replace the rules labeller's word lists with files of one entry a line. Returns the entries in each."""
        with self._changing() as database:
            return rules.load_word_lists(
                database, positive=positive, negative=negative, negations=negations, comparatives=comparatives
            )

    def awaits_refresh(self) -> bool:
        """Whether anything was loaded or chosen since the last refresh."""
        with self._file.reading() as database:
            return freshness.has_changed_since_refresh(database)

    def status(self) -> dict[str, Any]:
        """What the warehouse holds, and whether it needs a refresh."""
        with self._file.reading() as database:
            held = asdict(refreshing.summarise(database, changed=False, labelled=0))
            latest = database.frame("api/status").row(0, named=True)
            options = self._refresh_options(database, latest["since"], latest["until"])
            return {
                "path": str(self.path),
                "format_version": schema.format_of(database),
                "needs_refresh": not refreshing.is_fresh(database, options),
                **{key: value for key, value in held.items() if key not in ("changed", "labelled", "new_alerts")},
                **latest,
            }
