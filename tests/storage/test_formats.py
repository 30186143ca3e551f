"""A warehouse of each released format opens whole. Each file is the made-up demo, as its last release wrote it."""

import lzma
import shutil
from pathlib import Path

import duckdb
import pytest

import reviewdb
from reviewdb.storage import schema

MINE = """
create table shortlist as select product_id, 'try in the shop' as note from products;
create view cheap as select name from products where price < 300;
create schema team;
create table team.notes as select 'ask about returns' as note;
"""


@pytest.mark.parametrize("version", range(1, schema.latest_format()))
def test_a_released_warehouse_opens_whole(version, tmp_path):
    old_file = tmp_path / "old.duckdb"
    old_file.write_bytes(lzma.decompress((Path(__file__).parents[1] / "formats" / f"{version}.duckdb.xz").read_bytes()))
    with duckdb.connect(old_file) as old:
        old.execute(MINE)
    warehouse = reviewdb.open(shutil.copy(old_file, tmp_path / "new.duckdb"))
    with duckdb.connect(old_file, read_only=True) as old:
        relations = old.sql(
            """
            select table_schema || '.' || table_name, string_agg('"' || column_name || '"', ', ')
            from information_schema.columns where table_schema <> 'internal' group by all
            """
        ).fetchall()
        queries = {name: f"select count(*), sum(hash({columns}))::varchar from {name}" for name, columns in relations}
        contents = {name: old.sql(query).fetchall() for name, query in queries.items()}
    assert len(contents) > 30

    def changed(*names):
        return [name for name in names if warehouse.sql(queries[name]).rows() != contents[name]]

    assert changed(*contents) == []
    assert warehouse.status()["format_version"] == schema.latest_format()
    assert warehouse.refresh().ranked >= 8
    assert changed("main.shortlist", "main.cheap", "team.notes", "main.listings") == []


def test_a_later_format_keeps_every_row(demo_copy, tmp_path, monkeypatch):
    rankings = demo_copy.sql("from rankings")
    later = shutil.copytree(schema.SQL_FOLDER, tmp_path / "sql")
    folder = later / "migrations" / f"{schema.latest_format() + 1:04}"
    folder.mkdir()
    (folder / "colour.sql").write_text("alter table products add column colour varchar default 'red';")
    # What a Mac leaves in a folder that it has shown.
    for stray in ("migrations/.DS_Store", "definitions/.DS_Store", "definitions/._views.sql"):
        (later / stray).write_bytes(b"\0\5\x16\7\xff")
    monkeypatch.setattr(schema, "SQL_FOLDER", later)
    assert demo_copy.sql("select distinct colour from products").item() == "red"
    assert demo_copy.status()["format_version"] == int(folder.name)
    assert demo_copy.sql("from rankings").equals(rankings)
