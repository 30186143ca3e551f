"""Which product is best, and how far to trust that."""

from collections.abc import Mapping, Sequence

import polars as pl

from reviewdb.analysis.ranking.misfits import choose_misfits, remember_misfits
from reviewdb.api.base import Base
from reviewdb.errors import ReviewdbError
from reviewdb.evaluation import evaluate, paper_tables
from reviewdb.loading.inputs import Source


class Rankings(Base):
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

    def misfits(self, *, keep: str | Sequence[str] = (), set_aside: str | Sequence[str] = ()) -> pl.DataFrame:
        """The products that are set aside as not of their category's kind. `keep` and `set_aside` are remembered."""
        kept, aside = ([names] if isinstance(names, str) else names for names in (keep, set_aside))
        if kept or aside:
            with self._ranked() as database:
                choices = choose_misfits(database, kept, aside)
            with self._changing() as database:
                remember_misfits(database, choices)
                self._refresh_as_before(database)
        with self._ranked() as database:
            return database.frame("api/misfits")

    def evaluate(self, experts: Source | None = None) -> pl.DataFrame:
        """Measure the ranking beside sorting by stars and the paper's pRank; see docs/ranking.md."""
        with self._ranked() as database:
            return evaluate(database, experts, self._progress)

    def paper_tables(self) -> dict[str, pl.DataFrame]:
        """The tables and figures of Long et al., measured on this warehouse's feature ratings, by title."""
        with self._ranked() as database:
            self._progress("Cross-validating the paper's estimators", 0, None)
            tables = paper_tables(database)
        if not tables:
            raise ReviewdbError("The paper's tables need reviewers' own ratings: load rating_<feature> columns.")
        return tables
