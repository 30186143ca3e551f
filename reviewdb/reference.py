"""Prints the SQL reference, from the comments in a new warehouse."""

from typing import Any

from jinja2 import Template

from reviewdb.resources import REPORTS_FOLDER
from reviewdb.storage import schema
from reviewdb.storage.file import connected


def public_objects() -> list[dict[str, Any]]:
    with connected() as database:
        schema.upgrade(database)
        return database.frame("reference/objects").to_dicts()


def reference() -> str:
    template = Template((REPORTS_FOLDER / "sql_reference.md.j2").read_text(encoding="utf-8"))
    return template.render(objects=public_objects())


if __name__ == "__main__":
    print(reference(), end="")
