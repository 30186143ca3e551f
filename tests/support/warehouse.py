"""The one builder of the tests' warehouses."""

import functools
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import duckdb
import polars as pl
import pytest

import reviewdb
from reviewdb.errors import ReviewdbError
from reviewdb.loading import storing
from reviewdb.options import RefreshOptions
from reviewdb.storage import schema
from reviewdb.storage.database import Database

_FOLDER = tempfile.TemporaryDirectory(prefix="reviewdb-tests-")


@functools.cache
def _empty_file():
    path = Path(_FOLDER.name, "empty.duckdb")
    with duckdb.connect(path, config={"threads": 1, "storage_compatibility_version": "v1.4.0"}) as connection:
        schema.upgrade(Database(connection))
    return path


def build(path, reviews, products=None, domain=None, **options):
    """A warehouse built as a user builds one. Reviews and products may be dicts of columns or lists of rows."""
    warehouse = reviewdb.open(path)
    warehouse.build(_as_source(reviews), _as_source(products), domain, **options)
    return warehouse


def _as_source(given):
    is_table = isinstance(given, dict) or (isinstance(given, list) and given and isinstance(given[0], dict))
    return pl.DataFrame(given, infer_schema_length=None) if is_table else given


class OpenWarehouse:
    """A real file, open for writing, whose tables a test fills itself so that it can run one stage alone."""

    def __init__(self, path, connection):
        self.path, self.database = path, Database(connection)

    def rows(self, query, *values):
        return self.database.connection.execute(query, values).fetchall()

    def insert(self, table, rows):
        self.database.execute(f"insert into {table} by name from new_rows", new_rows=_as_source(rows))

    def file(self, name, content):
        """Write a file beside the warehouse."""
        path = self.path.parent / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, reviews, products=None, **options):
        """Run the load stage alone."""
        summary = storing.load(self.database, _as_source(reviews), _as_source(products), **options)
        assert summary.read == summary.loaded + summary.duplicates + summary.rejected
        return summary

    def refusal(self, reviews, products=None, **options):
        """The message of a load that must fail, and which then leaves nothing behind."""
        self.rows("begin")
        with pytest.raises(ReviewdbError) as raised:
            self.load(reviews, products, **options)
        self.rows("rollback")
        assert "\n" not in str(raised.value)
        return str(raised.value)

    def postings(self, columns="listing_id, text"):
        return self.rows(f"select {columns} from internal.postings join internal.texts using (text_no) order by all")

    def run(self, *stages, **options):
        """Run stages, whether or not they are out of date."""
        for stage in stages:
            with stage.open(self.database) as steps:
                stage.run(steps, RefreshOptions(**options))


@contextmanager
def open_warehouse(path, like=None):
    """A new warehouse: empty, or a copy of the file `like`."""
    shutil.copy(like or _empty_file(), path)
    with duckdb.connect(path, config={"threads": 1}) as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown").fetchall()
        yield OpenWarehouse(path, connection)
