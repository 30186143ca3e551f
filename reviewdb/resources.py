"""Where the SQL and the report templates are, and whether they have changed."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds both folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent

SQL_FOLDER = _ROOT / "sql"
REPORTS_FOLDER = _ROOT / "reports"


@cache
def sql_text(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return (SQL_FOLDER / f"{name}.sql").read_text(encoding="utf-8")


@cache
def source_digest(*parts: str) -> str:
    """A digest of the named parts' code, word lists and SQL; of every part if none is named.

    Stored beside a result, it tells a later release whether that result still holds.
    """
    contents = (content for folders, content in _sources() if not parts or folders.intersection(parts))
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


@cache
def _sources() -> list[tuple[set[str], bytes]]:
    """Each file's folders, without the numbers that order them, and its content."""
    return [
        ({folder.split("_")[-1] for folder in path.relative_to(root).parent.parts}, path.read_bytes())
        for root, suffixes in ((_PACKAGE, {".py", ".toml", ".txt"}), (SQL_FOLDER, {".sql"}))
        for path in sorted(path for path in root.rglob("*") if path.suffix in suffixes)
    ]
