"""Writing a report replaces only a report."""

from pathlib import Path

import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.reporting import check_destination, destination
from reviewdb.reporting.destination import MANIFEST, erase, write_file

FIRST = {"index.html": "one", "products/a.html": "a", "products/b.html": "b", "categories/c.html": "c"}
SECOND = {"index.html": "two", "products/a.html": "A", "products/d.html": "d"}


def write_folder(out, files):
    destination.write_folder(out, lambda existing: ((name, text and text.encode()) for name, text in files))


def held(folder):
    files = {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}
    files.pop(MANIFEST, None)
    return files


def test_stale_pages_go_and_other_files_stay(tmp_path):
    (tmp_path / "reviews.duckdb").write_text("mine")
    write_folder(tmp_path, FIRST.items())
    (tmp_path / "products/notes.html").write_text("mine")
    write_folder(tmp_path, SECOND.items())
    assert held(tmp_path) == SECOND | {"reviews.duckdb": "mine", "products/notes.html": "mine"}
    assert not (tmp_path / "categories").exists()


def test_unchanged_and_kept_files_are_not_written_again(tmp_path):
    write_folder(tmp_path, FIRST.items())
    before = {name: (tmp_path / name).stat().st_ino for name in FIRST}
    write_folder(tmp_path, (FIRST | {"index.html": "two", "products/a.html": None}).items())
    assert held(tmp_path) == FIRST | {"index.html": "two"}
    assert [name for name in FIRST if (tmp_path / name).stat().st_ino != before[name]] == ["index.html"]


def test_erasing_keeps_and_names_an_edited_file(tmp_path):
    write_folder(tmp_path, FIRST.items())
    (tmp_path / "products/b.html").write_text("mine")
    with pytest.raises(ReviewdbError, match=r"b\.html"):
        erase(tmp_path)
    assert held(tmp_path) == {"products/b.html": "mine"}


@pytest.mark.parametrize("name", ["index.html", "products/b.html", "products/d.html"])
def test_an_edited_or_foreign_file_is_never_replaced(tmp_path, name):
    write_folder(tmp_path, FIRST.items())
    (tmp_path / name).write_text("mine")
    with pytest.raises(ReviewdbError, match="is kept"):
        write_folder(tmp_path, SECOND.items())
    assert held(tmp_path) == FIRST | {name: "mine"}


def test_refusals_come_before_any_work(tmp_path):
    (tmp_path / "index.html").write_text("my site")
    for out in (tmp_path, tmp_path / "index.html", tmp_path / "index.html" / "inner", tmp_path / "new.html"):
        with pytest.raises(ReviewdbError, match="--out"):
            check_destination(out)
    check_destination(tmp_path / "new" / "report")
    assert held(tmp_path) == {"index.html": "my site"}


def test_a_failure_while_rendering_leaves_the_old_report(tmp_path):
    def failing():
        yield "index.html", "two"
        raise KeyboardInterrupt

    write_folder(tmp_path, FIRST.items())
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, failing())
    assert held(tmp_path) == FIRST


def test_an_interrupted_swap_is_finished_by_the_next_run(tmp_path, monkeypatch):
    def replace(source, target, real=Path.replace):
        if target.name == "d.html":
            raise OSError(28, "No space left on device")
        return real(source, target)

    write_folder(tmp_path, FIRST.items())
    with monkeypatch.context() as patch, pytest.raises(ReviewdbError, match="No space"):
        patch.setattr(Path, "replace", replace)
        write_folder(tmp_path, SECOND.items())
    write_folder(tmp_path, SECOND.items())
    assert held(tmp_path) == SECOND


def test_nothing_outside_the_folder_is_touched(tmp_path):
    out, outside = tmp_path / "report", tmp_path / "outside"
    write_folder(outside, FIRST.items())
    write_folder(out, FIRST.items())
    with (out / MANIFEST).open("a") as manifest:
        manifest.write((outside / MANIFEST).read_text().replace(" ", " products/../../outside/"))
    write_folder(out, SECOND.items())
    (out / "categories").symlink_to(outside / "categories")
    with pytest.raises(ReviewdbError):
        write_folder(out, FIRST.items())
    assert held(outside) == FIRST


def test_a_single_file_replaces_only_its_own_kind(tmp_path):
    path = tmp_path / "page.html"
    write_file(path, b"one")
    write_file(path, b"two")
    assert path.read_text().startswith("two")
    path.write_text("mine" + path.read_text())
    with pytest.raises(ReviewdbError, match="is kept"):
        write_file(path, b"three")
    assert path.read_text().startswith("minetwo")
    assert list(tmp_path.iterdir()) == [path]
