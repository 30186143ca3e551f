import csv
import io
import json
import signal
import subprocess
import sys
import time

import polars as pl
import pytest

from reviewdb import demo


def test_the_demo_ends_with_a_ranking_the_problems_and_the_reports_path(command, tmp_path):
    result = command("demo")
    assert result.returncode == 0, result.stderr
    *tables, last = result.stdout.splitlines()
    firsts = [line.split()[0] for line in tables if line.split()[0].isalnum()]
    assert firsts == ["rank", *"12345", "priority", *"123"]
    assert last == f"Report: {tmp_path / 'reviewdb-demo/report/index.html'}"
    for word in ("made up", "Read", "loaded", "duplicate", "rejected", "Labelled", "Ranked"):
        assert word in result.stderr
    assert "Warning" not in result.stderr


def test_the_three_steps_equal_a_build(command, demo_file, tmp_path):
    steps = [("load", demo.REVIEWS, "--products", demo.PRODUCTS, "--domain", "cameras"), ("refresh",), ("report",)]
    assert [(result.returncode, result.stdout) for result in (command(*step) for step in steps)] == [(0, "")] * 3
    assert (tmp_path / "report/index.html").exists()
    ours, built = (command("query", "from rankings", "--format", "csv", *db) for db in [(), ("--db", demo_file)])
    assert ours.stdout == built.stdout != ""


def test_rank_is_the_macro(command, demo_copy):
    printed = json.loads(command("rank", "battery=2", "lens", "--max-price", 500, "--format", "json").stdout)
    expected = demo_copy.sql("from rank_by({battery: 2, lens: 1}, max_price := 500)")
    assert [(row["product_id"], row["score"]) for row in printed] == expected.select("product_id", "score").rows() != []


def test_text_stays_text_in_a_spreadsheet_and_a_terminal(command, demo_copy):
    query = "select '=1+1' as formula, -3 as number, '[red]' || chr(27) || '[2J' as markup, [1, 2] as list"
    as_csv, as_table, as_json = (command("query", query, "--format", each).stdout for each in ("csv", "table", "json"))
    assert list(csv.reader(io.StringIO(as_csv)))[1] == ["'=1+1", "-3", "[red]\x1b[2J", "[1, 2]"]
    assert "[red] [2J" in as_table
    assert json.loads(as_json) == [{"formula": "=1+1", "number": -3, "markup": "[red]\x1b[2J", "list": [1, 2]}]


def test_label_shows_each_features_opinion(command):
    rows = json.loads(command("label", "Friendly staff, but the room was tiny.", "--format", "json").stdout)
    assert {(row["feature"], row["polarity"]) for row in rows} == {("staff", 1), ("rooms", -1)}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "empty.csv"], "empty.csv is empty"),
        (["build", "no_text.csv"], "--map text="),
        (["build", "good.csv", "--domain", "toasters"], "cameras"),
        (["build", "missing.csv"], "not found"),
        (["build", "good.csv", "--since", "last week"], "2026-12-31"),
        (["build", "good.csv", "--out", "good.csv"], "--out"),
        (["build", "good.csv", "--memory-limit", "lots"], "2GB"),
        (["query", "from nowhere"], "nowhere"),
        (["rank", "batery"], "choose from battery"),
        (["rank", "battery=high"], "must be a number"),
        (["remove", "--review", "nobody"], "nobody"),
        (["status", "--db", "other.duckdb"], "build one first"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(command, demo_copy, tmp_path, arguments, message):
    (tmp_path / "empty.csv").write_text("")
    (tmp_path / "no_text.csv").write_text("product_id,rating\na,5\n")
    (tmp_path / "good.csv").write_text("product_id,text\na,A sharp lens.\n")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    result = command(*arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.count("\n") == 1
    assert message in result.stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_every_kind_of_column_prints_on_any_code_page(command, demo_copy, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    result = command("query", "select interval 2 months as gap, timestamptz '2026-05-01 12:00Z' as at, '👍 fine' as x")
    assert (result.returncode, result.stderr) == (0, "")
    assert all(each in result.stdout for each in ("2 months", "2026-05-0", "? fine"))


def test_answers_say_when_reviews_await_a_refresh(command, demo_copy):
    assert command("rank").stderr == ""
    demo_copy.load(pl.DataFrame({"product_id": ["new"], "text": ["A sharp lens."]}))
    for arguments in [("rank",), ("query", "select 1"), ("features", "--missed"), ("misfits",), ("evaluate",)]:
        assert "reviewdb refresh" in command(*arguments).stderr, arguments
    # Keeping a product refreshes.
    kept = command("misfits", "--keep", "new", "--threads", 1)
    assert (kept.returncode, "reviewdb refresh" in kept.stderr) == (0, False)


def test_ctrl_c_ends_with_one_word(demo_copy, tmp_path):
    query = "copy (select 1) to 'started.csv'; select sum(hash(range)) from range(1e15::bigint)"
    program = [sys.executable, "-m", "reviewdb", "query", query]
    with subprocess.Popen(program, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as running:
        try:
            while running.poll() is None and not (tmp_path / "started.csv").exists():
                time.sleep(0.05)
            running.send_signal(signal.SIGINT)
            assert (running.communicate(timeout=20)[1].strip(), running.returncode) == ("Interrupted.", 130)
        finally:
            running.kill()
