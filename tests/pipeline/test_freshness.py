"""What an upgrade or a change makes out of date."""

import json
import os
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest

from reviewdb import demo
from reviewdb.pipeline import refresh
from reviewdb.pipeline.freshness import upstream
from reviewdb.pipeline.stages import STAGES
from tests.support.warehouse import build

RESULTS = Path(__file__).with_name("stage_results.json")


def upgrade(monkeypatch, name):
    stages = [replace(stage, version=stage.version + (stage.name == name)) for stage in STAGES]
    monkeypatch.setattr(refresh, "STAGES", stages)


@pytest.mark.parametrize("name", ["catalogue", "opinions", "ranking"])
def test_an_upgrade_that_changes_no_label_labels_nothing_again(demo_copy, monkeypatch, name):
    before = demo_copy.sql("from rankings order by all")
    upgrade(monkeypatch, name)
    assert demo_copy.status()["needs_refresh"]
    summary = demo_copy.refresh()
    assert (summary.changed, summary.labelled) == (True, 0)
    assert demo_copy.sql("from rankings order by all").equals(before)


def test_a_new_version_of_labelling_labels_everything_again(demo_copy, monkeypatch):
    before = demo_copy.sql("from opinions order by all")
    upgrade(monkeypatch, "labelling")
    assert demo_copy.refresh().labelled == demo_copy.sql("select count(*) from internal.texts").item()
    assert demo_copy.sql("from opinions order by all").equals(before)


def summary_of(warehouse, table):
    """The number of rows, and for each column a sum: of its numbers, or else of its values' lengths."""
    rows = warehouse.sql(f"from {table}")
    numbers = [name for name, kind in rows.schema.items() if kind.is_numeric() and "hash" not in name]
    texts = rows.select(pl.col(pl.String).str.len_chars().sum(), pl.col(pl.Boolean).sum(), pl.col(numbers).abs().sum())
    return {"rows": len(rows), **{column.name: round(float(column[0]), 3) for column in texts}}


def test_a_stage_whose_results_change_has_a_new_version(tmp_path):
    """After raising the version, record the new results by running this with REVIEWDB_RECORD=1.

    It labels by the rules, because the model's arithmetic differs a little between processors, and a digest of the
    model's files already stands for its labels.
    """
    warehouse = build(tmp_path / "w.duckdb", demo.REVIEWS, demo.PRODUCTS, demo.DOMAIN, labeller="rules")
    found = {}
    for position, stage in enumerate(STAGES):
        versions = {stage.name: stage.version}
        for source in upstream(stage, STAGES[:position]):
            versions |= found[source.name]["versions"]
        found[stage.name] = {
            "versions": versions,
            "tables": {each: summary_of(warehouse, each) for each in stage.writes},
        }
    recorded = json.loads(RESULTS.read_text())
    for name in found.keys() & recorded.keys():
        if found[name]["versions"] == recorded[name]["versions"]:
            for table, summary in found[name]["tables"].items():
                expected = pytest.approx(recorded[name]["tables"][table], rel=1e-4, abs=0.002)
                assert summary == expected, f"{table} has changed: raise the version of the stage {name}."
    if os.environ.get("REVIEWDB_RECORD"):
        RESULTS.write_text(
            "{\n" + ",\n".join(f'"{name}": {json.dumps(each)}' for name, each in found.items()) + "\n}\n"
        )
    else:
        assert {name: each["versions"] for name, each in found.items()} == {
            name: each["versions"] for name, each in recorded.items()
        }
