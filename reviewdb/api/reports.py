"""Reports and exports."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict, Unpack

from reviewdb.api.base import AnyPath, Base
from reviewdb.errors import ReviewdbError
from reviewdb.loading.catalogue.mine import choose_mine
from reviewdb.storage.database import Database


class ReportOptions(TypedDict, total=False):
    """What a report covers, and how it looks; see docs/report.md."""

    brand: str | None
    product: str | None
    category: str | None
    single_file: bool
    templates: AnyPath | None


class Reports(Base):
    def report(
        self, out: AnyPath = "report", *, mine: Sequence[str] | None = None, **options: Unpack[ReportOptions]
    ) -> Path:
        """Write the HTML report, and return the path of its first page. `mine` is remembered."""
        from reviewdb import reporting

        if mine is not None:
            self._choose_mine([mine] if isinstance(mine, str) else mine)
        with self._reporting("Writing the report") as database:
            page = reporting.write_report(database, Path(out).expanduser(), **options)
        reporting.remember_place(self.path, page if options.get("single_file") else page.parent, options)
        return page

    def export(self, path: AnyPath, *, category: str | None = None) -> Path:
        """Write an Excel workbook of the problems, alerts, praise, rankings and quotes, and return its path."""
        from reviewdb import reporting

        with self._reporting("Writing the workbook") as database:
            written = reporting.write_workbook(database, Path(path).expanduser(), category=category)
        reporting.remember_place(self.path, written, {"category": category})
        return written

    def _rewrite_reports(self) -> None:
        """Write each earlier report and workbook again, or else delete it, so that none keeps a removed review."""
        from reviewdb import reporting

        kept = []
        for place, options in reporting.remembered_places(self.path).items():
            write = self.export if place.suffix.lower() == ".xlsx" and place.is_file() else self.report
            try:
                write(place, **options)
            except ReviewdbError:
                try:
                    reporting.erase(place)
                except ReviewdbError:
                    kept.append(str(place))
        if kept:
            raise ReviewdbError(
                f"The reviews are removed, but may still be quoted in {', '.join(kept)}, "
                "which has been edited or cannot be written to: delete it yourself."
            )

    def _choose_mine(self, names: Sequence[str]) -> None:
        with self._ranked() as database:
            if set(database.select("select name from internal.mine")["name"]) == set(names):
                return
        # It changes no result, so the warehouse needs no refresh afterwards.
        with self._file.editing() as database:
            choose_mine(database, names)

    @contextmanager
    def _reporting(self, title: str) -> Iterator[Database]:
        with self._ranked() as database:
            self._progress(title, 0, None)
            self._file.spare_memory(database)
            yield database
