"""Every sentence behind a count, as data that a page loads when the reader asks.

A product's sentences are numbered from 0, and a list is a run of them. File n holds the n-th SENTENCES_IN_FILE.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

import polars as pl

from reviewdb.reporting.rows import rows_of
from reviewdb.storage.stages import Steps

# At 400 characters each, they stay under 1 MB.
SENTENCES_IN_FILE = 1_500
_FILES_IN_BATCH = 400


class Sentences:
    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self.run = cache(self._run)

    def files(self) -> Iterator[tuple[str, str]]:
        """Each file's name and text."""
        listed = self._steps.frame("sentence_files", sentences_in_file=SENTENCES_IN_FILE)
        for batch in listed.iter_slices(_FILES_IN_BATCH):
            files = rows_of(batch)
            start, end = files[0], files[-1]
            rows = self._rows(start.product_no, start.first, end.product_no, end.first + SENTENCES_IN_FILE - 1)
            parts = rows.group_by("product_no", part=pl.col("place") // SENTENCES_IN_FILE, maintain_order=True)
            for file, (_, part, text) in zip(files, parts.agg(pl.col("json").str.join(",")).iter_rows(), strict=True):
                yield f"{file.file}.{part}.js", f"reviewdb.receive([{text}]);\n"

    def _run(self, product_no: int, first: int, count: int) -> list[Any]:
        """One list, for a single file to hold."""
        return [json.loads(row) for row in self._rows(product_no, first, product_no, first + count - 1)["json"]]

    def _rows(self, first: int, first_place: int, last: int, last_place: int) -> pl.DataFrame:
        bounds = {"first": first, "first_place": first_place, "last": last, "last_place": last_place}
        return self._steps.frame("sentence_rows", **bounds).sort("product_no", "place")
