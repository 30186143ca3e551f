"""Puts a report on disk without harming anything else that is there."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reviewdb.errors import ReviewdbError

# Lists each file of the report with its digest, so a file that someone has edited or replaced is no longer ours.
MANIFEST = "assets/report-files.txt"
_DRAFT = ".reviewdb-draft"
_PAGES = ("index.html", "overview.html", "method.html", "brand.html")
_FOLDERS = ("assets", "categories", "products", "themes")
SEAL_BYTES = len("<!-- reviewdb 0123456789abcdef -->\n")


def names_a_page(out: Path) -> bool:
    return out.suffix.lower() in (".html", ".htm") and not out.is_dir()


def check_destination(out: Path) -> None:
    """Raise ReviewdbError if a report could not be written to the folder `out`."""
    with _explained(out):
        _own_files(out.expanduser())


def write_folder(out: Path, files: Callable[[dict[str, str]], Iterable[tuple[str, bytes | None]]]) -> None:
    """Replace the report in `out`. Given the old digests, `files` yields each path and content, or None to keep it.

    Files that are the same as before are left untouched, and a failure in making any changes nothing.
    """
    with _explained(out):
        old, draft = _own_files(out), out / _DRAFT
        is_new = not out.exists()
        shutil.rmtree(draft, ignore_errors=True)
        try:
            new = {}
            for name, content in files(old):
                new[name] = old[name] if content is None else digest_of(content)
                if content is not None and new[name] != old.get(name):
                    _store(draft / name, content)
            changed = [name for name in new if new[name] != old.get(name)]
            for name in new.keys() - old.keys():
                _require_free(out, name)
            # Both reports are listed while the files move, so the next run can finish an interrupted one.
            _write_manifest(out, [*old.items(), *new.items()])
            for folder in {(out / name).parent for name in changed}:
                folder.mkdir(parents=True, exist_ok=True)
            for name in changed:
                (draft / name).replace(out / name)
            for name in old.keys() - new.keys():
                (out / name).unlink(missing_ok=True)
                with suppress(OSError):
                    (out / name).parent.rmdir()
            _write_manifest(out, new.items())
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            if is_new:
                with suppress(OSError):
                    out.rmdir()


def write_file(path: Path, content: bytes) -> None:
    """Write a report of one file. It ends in the digest of the rest, which marks it as ours to replace."""
    with _explained(path):
        _require_own(path)
        draft = path.with_name(path.name + _DRAFT)
        try:
            _store(draft, content + _seal(content))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def erase(out: Path) -> None:
    """Delete a report's unedited files. Raises ReviewdbError if it had to keep any."""
    with _explained(out):
        if out.is_file():
            _require_own(out)
            out.unlink()
            return
        kept = []
        for name, digest in _listed_files(out):
            if digest:
                (out / name).unlink()
            else:
                kept.append(out / name)
        if kept:
            raise _in_the_way(kept[0])


def _require_own(path: Path) -> None:
    content = path.read_bytes() if path.exists() else b""
    body = content[:-SEAL_BYTES]
    if path.is_symlink() or (content and content != body + _seal(body)):
        raise _in_the_way(path)


def _listed_files(out: Path) -> Iterator[tuple[str, str | None]]:
    """The files of the manifest that are still there, each with its digest, or with None if it has been edited."""
    listed: dict[str, set[str]] = {}
    if (out / MANIFEST).exists():
        for line in (out / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines():
            digest, _, name = line.partition(" ")
            listed.setdefault(name, set()).add(digest)
    root = out.resolve()
    for name, digests in listed.items():
        path = root / name
        if (name in _PAGES or name.split("/")[0] in _FOLDERS) and path.is_file() and path.resolve() == path:
            digest = digest_of(path.read_bytes())
            yield name, digest if digest in digests else None


def _own_files(out: Path) -> dict[str, str]:
    """The files in `out` that an earlier report wrote, with their digests. Refuses a folder that is unsafe to use."""
    if names_a_page(out):
        raise ReviewdbError(f"A whole report is a folder, not {out}: name a folder with --out, or add --single-file.")
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    if not nearest.is_dir():
        raise ReviewdbError(f"{nearest} is a file, and a report needs a folder: choose another --out.")
    if not os.access(nearest, os.W_OK):
        raise ReviewdbError(f"The folder {nearest} cannot be written to: choose another --out.")
    for folder in (out / name for name in _FOLDERS):
        if folder.is_symlink() or folder.is_file():
            raise _in_the_way(folder)

    own = {}
    for name, digest in _listed_files(out):
        if digest is None:
            raise _in_the_way(out / name)
        own[name] = digest
    for name in _PAGES:
        if name not in own:
            _require_free(out, name)
    return own


def _require_free(out: Path, name: str) -> None:
    path = out / name
    if path.exists() or path.is_symlink():
        raise _in_the_way(path)
    if path.parent != out and (path.parent.is_symlink() or path.parent.is_file()):
        raise _in_the_way(path.parent)


def _in_the_way(path: Path) -> ReviewdbError:
    other = "name another file" if path.suffix.lower() == ".xlsx" else "choose another --out"
    return ReviewdbError(f"{path} is not from reviewdb, or has been edited, so it is kept: move it, or {other}.")


def _write_manifest(out: Path, entries: Iterable[tuple[str, str]]) -> None:
    _store(out / _DRAFT / MANIFEST, "".join(f"{digest} {name}\n" for name, digest in sorted(entries)).encode())
    (out / MANIFEST).parent.mkdir(exist_ok=True)
    (out / _DRAFT / MANIFEST).replace(out / MANIFEST)


def _store(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _seal(content: bytes) -> bytes:
    return f"<!-- reviewdb {digest_of(content)} -->\n".encode()


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


@contextmanager
def _explained(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ReviewdbError(f"Cannot write the report to {out} ({error.strerror}): choose another --out.") from error
