"""The user's corrections of labels."""

import polars as pl

from reviewdb.api.base import Base
from reviewdb.errors import ReviewdbError
from reviewdb.extraction.opinions.corrections import add_corrections, list_corrections, undo_corrections
from reviewdb.loading.inputs import Source


class Corrections(Base):
    def correct(self, corrections: Source, *, undo: bool = False) -> pl.DataFrame:
        """Relabel or silence sentences, from a file or frame with `text`, `feature` and `polarity`, and refresh.

        Returns the corrections made, each with the number of `reviews` that have its sentence, or those undone.
        """
        with self._changing() as database:
            if not database.frame("api/status")["refreshes"].item():
                raise ReviewdbError(f"Nothing in {self.path} is labelled yet: run `reviewdb build` or `refresh` first.")
            if undo:
                undone = undo_corrections(database, corrections)
                self._refresh_as_before(database)
                return undone
            first = add_corrections(database, corrections)
            self._refresh_as_before(database)
            return list_corrections(database).filter(pl.col("correction_no") >= first)

    def corrections(self) -> pl.DataFrame:
        """The corrections in force, each with the number of `reviews` that have its sentence."""
        with self._querying() as database:
            return list_corrections(database)
