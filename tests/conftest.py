import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import reviewdb
from reviewdb import demo
from tests.support.warehouse import open_warehouse


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    """The demo's warehouse, shared by every test that only reads it."""
    path = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    reviewdb.open(path).build(demo.REVIEWS, demo.PRODUCTS, demo.DOMAIN)
    return path


@pytest.fixture
def demo_copy(demo_file, tmp_path):
    """A demo warehouse that the test may change."""
    return reviewdb.open(shutil.copy(demo_file, tmp_path / "reviews.duckdb"))


@pytest.fixture
def empty(tmp_path):
    """An empty warehouse, open for writing."""
    with open_warehouse(tmp_path / "empty.duckdb") as warehouse:
        yield warehouse


@pytest.fixture
def command(tmp_path):
    """Runs the installed command line in the test's own folder."""

    def run(*arguments):
        program = Path(sys.executable).with_name("reviewdb")
        return subprocess.run([program, *map(str, arguments)], cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run
