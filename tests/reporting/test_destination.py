"""Writing a report replaces only a report."""

from pathlib import Path

import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.reporting import check_destination
from reviewdb.reporting.destination import MANIFEST, write_folder, write_page

FIRST = {"index.html": "one", "products/a.html": "a", "products/b.html": "b", "categories/c.html": "c"}
SECOND = {"index.html": "two", "products/a.html": "A", "products/d.html": "d"}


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
    write_page(path, "one")
    write_page(path, "two")
    assert path.read_text().startswith("two")
    path.write_text("mine" + path.read_text())
    with pytest.raises(ReviewdbError, match="is kept"):
        write_page(path, "three")
    assert path.read_text().startswith("minetwo")
    assert list(tmp_path.iterdir()) == [path]
