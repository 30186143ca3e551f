"""Each stage keeps to what it declares, by DuckDB's own parse of its SQL and by what a run changes."""

import json
import re

import duckdb
import pytest

from reviewdb import reporting
from reviewdb.loading import storing
from reviewdb.pipeline.stages import STAGES
from reviewdb.resources import SQL_FOLDER, sql_text
from tests.support.warehouse import open_warehouse

ALL_STAGES = (storing.LOAD, storing.REMOVE, *STAGES, reporting.STAGE)
each_stage = pytest.mark.parametrize("stage", ALL_STAGES, ids=lambda stage: stage.name)
each_stage_of_a_refresh = pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.name)


@pytest.fixture(scope="module")
def demo(demo_file, tmp_path_factory):
    with open_warehouse(tmp_path_factory.mktemp("stages") / "demo.duckdb", like=demo_file) as warehouse:
        yield warehouse


def qualified(schema, name):
    return name if schema in ("", "main", "temp", "recurring") else f"{schema}.{name}"


def tables(warehouse):
    return {qualified(*row) for row in warehouse.rows("select schema_name, table_name from duckdb_tables()")}


@pytest.fixture(scope="module")
def definitions(demo):
    views = demo.rows("select schema_name, view_name, sql from duckdb_views() where not internal")
    macros = demo.rows(
        "select schema_name, function_name, if(function_type = 'macro', 'select ', '') || macro_definition"
        " from duckdb_functions() where not internal"
    )
    return {qualified(schema, name): re.sub(r"^CREATE VIEW .*? AS ", "", sql) for schema, name, sql in views + macros}


def nodes(tree):
    if isinstance(tree, dict):
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from nodes(child)


def relations_read(sql, definitions):
    """The tables that a select reads, itself or through views and macros."""
    tree = json.loads(duckdb.execute("select json_serialize_sql(?)", [sql]).fetchall()[0][0])
    assert not tree["error"], tree
    local = {entry["key"] for node in nodes(tree) for entry in node.get("cte_map", {}).get("map", [])}
    named = {qualified(each.get("schema_name", ""), each["table_name"]) for each in nodes(tree) if "table_name" in each}
    called = {
        qualified(each.get("schema", ""), each["function_name"]) for each in nodes(tree) if "function_name" in each
    }
    named = (named - local - {""}) | (called & definitions.keys())
    return {
        table
        for name in named
        for table in (relations_read(definitions[name], definitions) if name in definitions else [name])
    }


def test_every_folder_is_a_stage():
    folders = {path.parent.name for path in (SQL_FOLDER / "stages").rglob("*.sql")}
    assert folders == {stage.name for stage in ALL_STAGES if stage.steps}


@each_stage
def test_each_file_is_a_listed_step_and_one_select(stage):
    assert sorted(path.stem for path in (SQL_FOLDER / "stages" / stage.name).rglob("*.sql")) == sorted(stage.steps)
    for step in stage.steps:
        statements = duckdb.extract_statements(sql_text(f"stages/{stage.name}/{step}"))
        assert [statement.type for statement in statements] == [duckdb.StatementType.SELECT], step


@each_stage
def test_steps_read_only_what_is_declared_or_made_before(stage, definitions):
    allowed = {*stage.reads, *stage.writes, *stage.frames}
    for step in stage.steps:
        assert relations_read(sql_text(f"stages/{stage.name}/{step}"), definitions) - allowed == set(), step
        allowed.add(step)


@each_stage_of_a_refresh
def test_no_stage_reads_what_a_later_one_writes(stage, demo):
    later = {table for each in STAGES[STAGES.index(stage) + 1 :] for table in each.writes}
    assert later & {*stage.reads, *stage.writes} == set()
    assert {*stage.reads, *stage.writes} - tables(demo) == set()
    assert set(stage.caches) <= set(stage.writes)


@each_stage_of_a_refresh
def test_a_stage_changes_only_what_it_declares(stage, demo):
    def contents():
        others = tables(demo) - {*stage.writes, "internal.settings"}
        return {table: demo.rows(f"select count(*), sum(hash(each)) from {table} as each") for table in others}

    before = contents()
    for table in stage.caches:
        demo.rows(f"delete from {table}")
    demo.run(stage)
    assert contents() == before
