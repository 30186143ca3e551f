"""Adding and removing reviews."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from reviewdb.api.base import AnyPath
from reviewdb.api.reports import Reports
from reviewdb.extraction import domains
from reviewdb.loading import storing
from reviewdb.loading.inputs import ReadOptions, Source
from reviewdb.loading.storing import LoadSummary
from reviewdb.options import RefreshOptions
from reviewdb.pipeline.stages import UP_TO_PRODUCTS, run_stages
from reviewdb.storage.database import Database


class Loading(Reports):
    def load(
        self,
        reviews: Source | None = None,
        products: Source | None = None,
        domain: AnyPath | None = None,
        **options: Unpack[ReadOptions],
    ) -> LoadSummary:
        """Add reviews and products from paths or frames, creating the warehouse if need be."""
        with self._changing() as database:
            summary = self._load(database, reviews, products, domain, options)
            run_stages(database, UP_TO_PRODUCTS, RefreshOptions())
            return replace(summary, copies=_count(database, "copies"))

    def remove(self, *, reviews: Sequence[str] = (), products: Sequence[str] = ()) -> int:
        """Erase reviews, and products with their reviews, by id, and refresh. Returns how many reviews went."""
        with self._changing() as database:
            before = _count(database)
            storing.remove(database, reviews=reviews, products=products)
            run_stages(database, UP_TO_PRODUCTS, RefreshOptions())
            self._refresh_as_before(database)
            removed = before - _count(database)
            self._file.erase_deleted(database)
        self._rewrite_reports()
        return removed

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
        summary = storing.load(database, reviews, products, progress=count, **options)
        if chosen:
            run_stages(database, UP_TO_PRODUCTS, RefreshOptions())
            domains.choose_domain(database, chosen, database.frame("api/loaded_categories")["category"])
        return summary


def _count(database: Database, relation: str = "internal.counted_reviews") -> int:
    return database.select(f"select count(*) from {relation}").item()
