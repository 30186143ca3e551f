"""The manual's examples run, and its reference matches the warehouse."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest
import typer

from reviewdb import reference
from reviewdb.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OLDEST_PYTHON = os.environ.get("REVIEWDB_OLDEST_PYTHON")


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


COOKBOOK = [query.strip() for block in examples("docs/cookbook.md", "sql") for query in block.split(";")[:-1]]


@pytest.mark.parametrize("query", COOKBOOK, ids=lambda query: " ".join(query.split())[:40])
def test_the_cookbook_answers_from_a_plain_client(demo_file, query):
    with duckdb.connect(demo_file, read_only=True, config={"autoload_known_extensions": False}) as client:
        assert client.sql(query).fetchall()


def test_the_cookbook_uses_every_table_macro():
    macros = {each["name"] for each in reference.public_objects() if each["kind"] == "table macro"}
    assert {name for name in macros if not any(f"{name}(" in query for query in COOKBOOK)} == set()


COUNT_ROWS = """
import duckdb, json, sys
client = duckdb.connect(sys.argv[1], read_only=True, config={"autoinstall_known_extensions": False})
print(json.dumps([duckdb.__version__, [len(client.sql(query).fetchall()) for query in json.load(sys.stdin)]]))
"""


@pytest.mark.skipif(not OLDEST_PYTHON, reason="REVIEWDB_OLDEST_PYTHON names a Python that has DuckDB 1.4.2")
def test_duckdb_1_4_2_reads_every_relation_and_macro(demo_file):
    queries = COOKBOOK + [f"from {each['name']}" for each in reference.public_objects() if each["columns"]]
    result = subprocess.run(
        [OLDEST_PYTHON, "-c", COUNT_ROWS, demo_file], input=json.dumps(queries), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    version, counts = json.loads(result.stdout)
    assert version == "1.4.2"
    with duckdb.connect(demo_file, read_only=True) as client:
        assert counts == [len(client.sql(query).fetchall()) for query in queries]


def test_the_python_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in examples("docs/python.md", "python"):
        exec(example, {})
        assert "shape: (" in capsys.readouterr().out
    assert (tmp_path / "report/index.html").exists()


def test_an_analysts_own_database_attaches_the_warehouse(demo_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(demo_file.parent, "reviewdb-demo")
    exec(examples("docs/operations.md", "python")[0], {})
    with duckdb.connect("mine.duckdb") as mine:
        assert mine.sql("select rank from shortlist").fetchall() == [(1,), (2,), (3,)]


def test_every_public_object_and_column_has_a_comment():
    objects = reference.public_objects()
    assert {"reviews", "rankings", "why"} <= {each["name"] for each in objects}
    assert [each["name"] for each in objects if not each["comment"]] == []
    columns = [(each["name"], column) for each in objects for column in each["columns"] or []]
    assert [(name, column["name"]) for name, column in columns if not column["comment"]] == []


def test_the_sql_reference_is_up_to_date():
    assert (ROOT / "docs/sql-reference.md").read_text(encoding="utf-8") == reference.reference()


def test_the_readme_lists_every_command_and_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [name for name in typer.main.get_command(app).commands if f"reviewdb {name}" not in readme] == []
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
