"""The Python API."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date, datetime
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack

import duckdb
import polars as pl

from reviewdb.analysis import ratings
from reviewdb.errors import ReviewdbError
from reviewdb.extraction import domains
from reviewdb.labelling import rules
from reviewdb.loading import catalogue, inputs
from reviewdb.loading.inputs import LoadSummary, Source
from reviewdb.pipeline import refresh as refreshing
from reviewdb.pipeline.refresh import RefreshOptions, RefreshSummary
from reviewdb.progress import Progress, silent
from reviewdb.storage import schema
from reviewdb.storage.database import Database
from reviewdb.storage.file import WarehouseFile

AnyPath = str | PathLike[str]
Day = date | str | None


class ReadOptions(TypedDict, total=False):
    """How to read reviews whose layout is ambiguous; see docs/input.md."""

    columns: Mapping[str, str] | None
    date_format: str | None
    rating_scale: float | None
    product: str | None
    keep: Sequence[str]


class ReportOptions(TypedDict, total=False):
    """What a report covers, and how it looks; see docs/report.md."""

    brand: str | None
    product: str | None
    category: str | None
    single_file: bool
    templates: AnyPath | None


class Warehouse:
    """A warehouse file. It is open only during each call, and each change is all or nothing."""

    def __init__(
        self,
        path: AnyPath = "reviews.duckdb",
        *,
        threads: int | None = None,
        memory_limit: str | None = None,
        executor: Executor | None = None,
        progress: Progress = silent,
    ) -> None:
        # Resolved, so that a change replaces the file behind a link and not the link.
        self.path = Path(path).expanduser().resolve()
        self._file = WarehouseFile(self.path, threads, memory_limit)
        self._executor = executor
        self._progress = progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """Nothing is held between calls."""

    def load(
        self,
        reviews: Source | None = None,
        products: Source | None = None,
        domain: AnyPath | None = None,
        **options: Unpack[ReadOptions],
    ) -> LoadSummary:
        """Add reviews and products from paths or frames, creating the warehouse if need be."""
        with self._changing() as database:
            return self._load(database, reviews, products, domain, options)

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
        options = self._refresh_options(since, until, labeller, estimator)
        with self._file.reading() as database:
            if domain is None and refreshing.is_fresh(database, options):
                return refreshing.summarise(database, changed=False, labelled=0)
        with self._changing() as database:
            if domain is not None:
                domains.choose_domain(database, domains.read_domain(domain))
            return refreshing.refresh(database, options, self._progress)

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
        **options: Unpack[ReadOptions],
    ) -> tuple[LoadSummary, RefreshSummary]:
        """Load and refresh as one change."""
        refresh_options = self._refresh_options(since, until, labeller, estimator)
        with self._changing() as database:
            loaded = self._load(database, reviews, products, domain, options)
            return loaded, refreshing.refresh(database, refresh_options, self._progress)

    def remove(self, *, reviews: Sequence[str] = (), products: Sequence[str] = ()) -> int:
        """Remove reviews, and products with their reviews, by id, and refresh. Returns how many reviews went."""
        with self._file.reading() as database:
            latest = database.frame("api/status").row(0, named=True)
        with self._changing() as database:
            removed = inputs.remove(database, reviews=_listed(reviews), products=_listed(products))
            catalogue.assign_products(database)
            if latest["refreshes"]:
                # Otherwise what was removed would go on being ranked and quoted.
                options = self._refresh_options(latest["since"], latest["until"])
                refreshing.refresh(database, options, self._progress)
            return removed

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

    def sql(self, query: str, parameters: Mapping[str, Any] | Sequence[Any] | None = None) -> pl.DataFrame:
        """Run a read-only query. `$name` or `?` stands for a parameter."""
        with self._querying() as database:
            result = database.connection.sql(query, params=parameters)
            return pl.DataFrame() if result is None else result.pl()

    def rank(
        self,
        weights: Mapping[str, float] | str = "overall",
        *,
        category: str | None = None,
        min_price: float | None = None,
        max_price: float | None = None,
        price_quartile: int | None = None,
        top: int | None = None,
    ) -> pl.DataFrame:
        """Rank on one feature, or on several by weight, as the macro `rank_by` does. `top` counts in each category."""
        weights = {weights: 1} if isinstance(weights, str) else weights or {"overall": 1}
        with self._ranked() as database:
            return database.frame(
                "api/rank",
                features=list(weights),
                weights=list(weights.values()),
                category=category,
                min_price=min_price,
                max_price=max_price,
                price_quartile=price_quartile,
                top=top,
            )

    def evaluate(self, experts: Source | None = None) -> pl.DataFrame:
        """Measure the ranking beside sorting by stars and the paper's pRank; see docs/ranking.md."""
        from reviewdb.evaluation import evaluate

        with self._ranked() as database:
            return evaluate(database, experts, self._progress)

    def paper_tables(self) -> dict[str, pl.DataFrame]:
        """The tables and figures of Long et al., measured on this warehouse's feature ratings, by title."""
        with self._ranked() as database:
            self._progress("Cross-validating the paper's estimators", 0, None)
            tables = ratings.paper_tables(database)
        if not tables:
            raise ReviewdbError("The paper's tables need reviewers' own ratings: load rating_<feature> columns.")
        return tables

    def propose_domain(self, *, category: str | None = None, top: int = 15) -> str:
        """A domain found in the reviews themselves, as TOML to edit and pass as `domain`."""
        from reviewdb.extraction import discovery

        with self._ranked() as database:
            return discovery.propose_domain(database, category=category, top=top)

    def missed_words(self, *, category: str | None = None) -> pl.DataFrame:
        """What reviewers give opinions on that the domain in use has no word for."""
        from reviewdb.extraction import discovery

        with self._ranked() as database:
            return discovery.missed_words(database, category=category)

    def report(self, out: AnyPath = "report", **options: Unpack[ReportOptions]) -> Path:
        """Write the HTML report, and return the path of its first page."""
        from reviewdb.reporting import write_report

        with self._ranked() as database:
            self._progress("Writing the report", 0, None)
            self._file.spare_memory(database)
            return write_report(database, Path(out), **options)

    def status(self) -> dict[str, Any]:
        """What the warehouse holds, and whether it needs a refresh."""
        with self._file.reading() as database:
            held = asdict(refreshing.summarise(database, changed=False, labelled=0))
            latest = database.frame("api/status").row(0, named=True)
            options = self._refresh_options(latest["since"], latest["until"])
            return {
                "path": str(self.path),
                "format_version": schema.format_of(database),
                "needs_refresh": not refreshing.is_fresh(database, options),
                **{key: value for key, value in held.items() if key not in ("changed", "labelled")},
                **latest,
            }

    def _load(
        self,
        database: Database,
        reviews: Source | None,
        products: Source | None,
        domain: AnyPath | None,
        options: ReadOptions,
    ) -> LoadSummary:
        chosen = None if domain is None else domains.read_domain(domain)
        read = 0

        def count(rows: int) -> None:
            nonlocal read
            read += rows
            self._progress("Loading", read, None)

        count(0)
        summary = inputs.load(database, reviews, products, progress=count, **options)
        catalogue.assign_products(database)
        if chosen:
            domains.choose_domain(database, chosen, database.frame("api/loaded_categories")["category"])
        return summary

    def _refresh_options(
        self, since: Day, until: Day, labeller: str | None = None, estimator: str | None = None
    ) -> RefreshOptions:
        if estimator is not None:
            ratings.check_estimator(estimator)
        return RefreshOptions(
            labeller, _day(since, "--since"), _day(until, "--until"), self._file.threads, estimator, self._executor
        )

    @contextmanager
    def _changing(self) -> Iterator[Database]:
        with self._file.editing() as database:
            rules.install_word_lists(database)
            refreshing.mark_stale(database)
            yield database

    @contextmanager
    def _querying(self) -> Iterator[Database]:
        with self._file.reading() as database:
            try:
                yield database
            except duckdb.Error as error:
                explanation = str(error).split("\n\nLINE ")[0].removeprefix("Invalid Input Error: ")
                raise ReviewdbError(" ".join(explanation.split())) from error

    @contextmanager
    def _ranked(self) -> Iterator[Database]:
        with self._querying() as database:
            if not database.frame("api/status")["refreshes"].item():
                raise ReviewdbError(f"Nothing in {self.path} is ranked yet: run `reviewdb refresh`.")
            yield database


def _listed(ids: Sequence[str]) -> list[str]:
    return [ids] if isinstance(ids, str) else [str(each) for each in ids]


def _day(day: Day, option: str) -> date | None:
    if not isinstance(day, str):
        return day.date() if isinstance(day, datetime) else day
    try:
        return date.fromisoformat(day)
    except ValueError:
        raise ReviewdbError(f"{option} {day!r} is not a date: write it as 2026-12-31.") from None
