"""A change never blocks a reader, never half happens, and never loses anyone's work."""

import os
import random
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import polars as pl
import pytest

import reviewdb
from reviewdb import ReviewdbError
from reviewdb.storage.file import WarehouseFile

NEW_REVIEW = pl.DataFrame({"review_id": ["new"], "product_id": ["newcomer"], "text": ["The battery is superb."]})
COUNT = "select count(*) from reviews"


@contextmanager
def other_process(script, *arguments):
    """A Python process that has run `script` up to its first `input()`."""
    with subprocess.Popen(
        [sys.executable, "-u", "-c", script, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            yield process
        finally:
            process.kill()


CLIENT = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "reader")
connection.execute(sys.argv[3]).fetchall()
print("ready"); input()
print(connection.sql("select count(*) from reviews").fetchall()[0][0])
"""


def test_a_reader_in_another_process_keeps_its_snapshot(demo_copy):
    before = demo_copy.sql(COUNT).item()
    with other_process(CLIENT, demo_copy.path, "reader", "select 1") as reader:
        demo_copy.build(NEW_REVIEW)
        assert reader.communicate("\n")[0] == f"{before}\n"
    assert demo_copy.sql(COUNT).item() == before + 1


def test_a_reader_in_this_process_keeps_its_snapshot(demo_copy):
    before = demo_copy.sql(COUNT).item()
    with duckdb.connect(demo_copy.path, read_only=True) as reader:
        demo_copy.build(NEW_REVIEW)
        assert reader.sql(COUNT).fetchall() == [(before,)]
        assert demo_copy.sql(COUNT).item() == before + 1


def test_an_analysts_tables_and_views_survive(demo_copy):
    with duckdb.connect(demo_copy.path) as analyst:
        analyst.execute("create table notes as select 'keep me' as note; create view mine as from reviews")
    demo_copy.build(NEW_REVIEW)
    assert demo_copy.sql("from notes").item() == "keep me"
    assert demo_copy.sql("select count(*) from mine where review_id = 'new'").item() == 1


def test_a_writer_is_named_and_loses_nothing_even_if_it_dies(demo_copy):
    with other_process(CLIENT, demo_copy.path, "writer", "create table notes as select 42") as writer:
        with pytest.raises(ReviewdbError, match="open for writing"):
            demo_copy.build(NEW_REVIEW)
        writer.kill()
        writer.wait()
    assert Path(f"{demo_copy.path}.wal").exists()
    demo_copy.build(NEW_REVIEW)
    assert demo_copy.sql("from notes").item() == 42


def test_a_writer_in_this_process_is_named(demo_copy):
    with duckdb.connect(demo_copy.path), pytest.raises(ReviewdbError, match="open for writing"):
        demo_copy.load(NEW_REVIEW)


def test_a_writer_that_slips_in_during_a_change_keeps_its_work(demo_copy):
    write = "import duckdb, sys; duckdb.connect(sys.argv[1]).execute('create table notes as select 42').close()"
    with pytest.raises(ReviewdbError, match="Its work is kept"), WarehouseFile(demo_copy.path).editing():
        # Closing any handle on the file drops the lock that keeps writers out.
        demo_copy.path.open("rb").close()
        subprocess.run([sys.executable, "-c", write, demo_copy.path], check=True)
    assert demo_copy.sql("from notes").item() == 42


def test_a_second_change_is_told_to_wait(demo_copy, command):
    with WarehouseFile(demo_copy.path).editing() as first:
        first.remember("first", True)
        assert "wait for it" in command("refresh", "--since", "2020-01-01").stderr
        with pytest.raises(ReviewdbError, match="wait for it"):
            demo_copy.load(NEW_REVIEW)
    with WarehouseFile(demo_copy.path).reading() as database:
        assert database.setting("first")


def test_a_system_that_cannot_replace_an_open_file(demo_copy, monkeypatch):
    def refuse(*paths):
        raise PermissionError("The process cannot access the file")

    before = demo_copy.path.read_bytes()
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(ReviewdbError, match="close that program"):
        demo_copy.load(NEW_REVIEW)
    assert demo_copy.path.read_bytes() == before


FULL_DISK = """
import resource, signal, sys
from reviewdb.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop(1)),) * 2)
main()
"""


@pytest.mark.skipif(os.name == "nt", reason="needs a file size limit")
@pytest.mark.parametrize("room", [0.5, 1.0], ids=["while copying", "while writing"])
def test_a_full_disk_leaves_the_last_good_warehouse(demo_copy, tmp_path, room):
    before = demo_copy.path.read_bytes()
    NEW_REVIEW.write_csv(tmp_path / "new.csv")
    arguments = [str(int(len(before) * room)), "build", "new.csv", "--no-report"]
    result = subprocess.run([sys.executable, "-c", FULL_DISK, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "free space" in result.stderr
    assert "Traceback" not in result.stderr
    assert demo_copy.path.read_bytes() == before
    assert not list(tmp_path.glob("*.draft"))


ENDLESS_CHANGES = """
import sys
from pathlib import Path
from reviewdb.storage.file import WarehouseFile
print("ready")
while True:
    with WarehouseFile(Path(sys.argv[1])).editing() as database:
        count = database.setting("left", 0) + 1
        database.remember("left", count)
        database.connection.execute("checkpoint")
        database.remember("right", count)
    print(count)
"""


def test_kills_at_random_moments_lose_nothing(demo_copy):
    moments, reviews = random.Random(0), demo_copy.sql(COUNT).item()
    for _ in range(5):
        with other_process(ENDLESS_CHANGES, demo_copy.path) as process:
            finished = int(process.stdout.readline())
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(moments.uniform(0, 0.3))
        with WarehouseFile(demo_copy.path).reading() as database:
            assert database.setting("left") == database.setting("right") >= finished
    assert demo_copy.build(NEW_REVIEW)[1].reviews == reviews + 1


@pytest.mark.parametrize("kind", ["empty", "text", "another database", "newer format"])
def test_a_file_that_is_not_ours_is_refused_untouched(demo_copy, kind):
    path = demo_copy.path
    if kind == "newer format":
        with duckdb.connect(path) as connection:
            connection.execute("insert into internal.migrations values (999, now())")
    elif kind == "another database":
        path.unlink()
        duckdb.connect(path).execute("create table reviews as select 1").close()
    else:
        path.write_text("" if kind == "empty" else "product,text\n")
    before = path.read_bytes()
    message = "upgrade reviewdb" if kind == "newer format" else "not a reviewdb warehouse"
    for action in (demo_copy.refresh, demo_copy.status, lambda: demo_copy.load(NEW_REVIEW)):
        with pytest.raises(ReviewdbError, match=message):
            action()
    assert path.read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="needs links and file modes")
def test_a_change_keeps_the_files_link_and_permissions(demo_copy, tmp_path):
    demo_copy.path.chmod(0o600)
    link = tmp_path / "it's a link.duckdb"
    link.symlink_to(demo_copy.path)
    reviewdb.open(link).load(NEW_REVIEW)
    assert link.is_symlink()
    assert demo_copy.path.stat().st_mode & 0o777 == 0o600
    assert demo_copy.sql("select count(*) from reviews where review_id = 'new'").item() == 1


@pytest.mark.parametrize(("given", "most"), [(None, 1.5e9), ("300MB", 3e8)])
def test_a_change_spills_at_its_memory_limit(demo_copy, given, most):
    with WarehouseFile(demo_copy.path, threads=1, memory_limit=given).editing() as database:
        [(limit,)] = database.connection.sql("select parse_formatted_bytes(current_setting('memory_limit'))").fetchall()
    assert 0.9 * most < limit <= most


def test_queries_cannot_change_the_warehouse(demo_copy):
    with pytest.raises(ReviewdbError, match="read-only"):
        demo_copy.sql("delete from rankings")


def test_an_error_in_a_transaction_keeps_its_cause(empty):
    empty.rows("begin")
    with pytest.raises(duckdb.ConversionException):
        empty.database.execute(
            "create table numbers as select word::integer from words", words=pl.DataFrame({"word": ["a"]})
        )
