"""Adding and removing reviews."""

from collections.abc import Mapping, Sequence
from typing import TypedDict, Unpack

from reviewdb.api.base import AnyPath, Base
from reviewdb.extraction import domains
from reviewdb.loading import inputs
from reviewdb.loading.inputs import LoadSummary, Source
from reviewdb.options import RefreshOptions
from reviewdb.pipeline.stages import UP_TO_PRODUCTS, run_stages
from reviewdb.storage.database import Database


class ReadOptions(TypedDict, total=False):
    """How to read reviews whose layout is ambiguous; see docs/input.md."""

    columns: Mapping[str, str] | None
    date_format: str | None
    rating_scale: float | None
    product: str | None
    keep: Sequence[str]


class Loading(Base):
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

    def remove(self, *, reviews: Sequence[str] = (), products: Sequence[str] = ()) -> int:
        """Remove reviews, and products with their reviews, by id, and refresh. Returns how many reviews went."""
        with self._changing() as database:
            removed = inputs.remove(database, reviews=_listed(reviews), products=_listed(products))
            run_stages(database, UP_TO_PRODUCTS, RefreshOptions())
            self._refresh_as_before(database)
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
        summary = inputs.load(database, reviews, products, progress=count, **options)
        run_stages(database, UP_TO_PRODUCTS, RefreshOptions())
        if chosen:
            domains.choose_domain(database, chosen, database.frame("api/loaded_categories")["category"])
        return summary


def _listed(ids: Sequence[str]) -> list[str]:
    return [ids] if isinstance(ids, str) else [str(each) for each in ids]
