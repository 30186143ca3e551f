"""Where the SQL and the report templates are."""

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
