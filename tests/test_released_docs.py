"""The examples in the last release's manual still run."""

import re
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest

RELEASE = "f68a1f8"


def examples(page, language):
    shown = subprocess.run(["git", "show", f"{RELEASE}:docs/{page}"], cwd=Path(__file__).parent, capture_output=True)
    if shown.returncode:
        pytest.skip("needs a clone with the history")
    return re.findall(rf"```{language}\n(.*?)```", shown.stdout.decode(), re.DOTALL)


def test_the_released_queries_give_rows(demo_file):
    queries = [query for block in examples("cookbook.md", "sql") for query in block.split(";")[:-1]]
    assert len(queries) > 10
    with duckdb.connect(demo_file, read_only=True) as client:
        assert [query for query in queries if not client.sql(query).fetchall()] == []


def test_the_released_programs_run(demo_file, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(demo_file.parent, "reviewdb-demo")
    for example in examples("python.md", "python") + examples("operations.md", "python"):
        exec(example, {})
    assert capsys.readouterr().out.count("shape: (") == 6
