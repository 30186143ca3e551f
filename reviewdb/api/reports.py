"""Reports and exports."""

from pathlib import Path
from typing import TypedDict, Unpack

from reviewdb.api.base import AnyPath, Base


class ReportOptions(TypedDict, total=False):
    """What a report covers, and how it looks; see docs/report.md."""

    brand: str | None
    product: str | None
    category: str | None
    single_file: bool
    templates: AnyPath | None


class Reports(Base):
    def report(self, out: AnyPath = "report", **options: Unpack[ReportOptions]) -> Path:
        """Write the HTML report, and return the path of its first page."""
        from reviewdb.reporting import write_report

        with self._ranked() as database:
            self._progress("Writing the report", 0, None)
            self._file.spare_memory(database)
            return write_report(database, Path(out), **options)
