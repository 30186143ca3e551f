"""The quotes, lists, trends and segments of topics. A topic is a product's feature or theme, or a category's theme."""

from collections import defaultdict
from functools import cached_property

import polars as pl

from reviewdb.reporting.rows import Row, grouped, rows_of
from reviewdb.storage.stages import Steps


class Topics:
    """Each part is read when a page first asks for it, for all the given rows' topics at once."""

    def __init__(self, steps: Steps, rows: list[Row]) -> None:
        self._steps = steps
        self._chosen = pl.DataFrame({"topic_no": [row.topic_no for row in rows]}, {"topic_no": pl.Int32})

    @cached_property
    def quotes(self) -> defaultdict[tuple[int, str], list[Row]]:
        return grouped(self._rows("quotes"), "topic_no", "kind")

    @cached_property
    def lists(self) -> dict[tuple[int, str], Row]:
        """Where all of a topic's sentences of one kind are."""
        return {(row.topic_no, row.kind): row for row in self._rows("lists")}

    @cached_property
    def tallies(self) -> defaultdict[int, list[Row]]:
        return grouped(self._rows("tallies"), "topic_no")

    @cached_property
    def trends(self) -> dict[int, Row]:
        return {row.topic_no: row for row in self._rows("trends")}

    @cached_property
    def points(self) -> defaultdict[int, list[Row]]:
        return grouped(self._rows("points"), "topic_no")

    @cached_property
    def segments(self) -> defaultdict[int, list[Row]]:
        return grouped(self._rows("segments"), "topic_no")

    def _rows(self, part: str) -> list[Row]:
        return rows_of(self._steps.frame(f"topic_{part}", chosen=self._chosen))
