"""Fills the word-list tables, from the built-in lists or the user's files."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.storage.database import Database

ListPath = str | os.PathLike[str]

_LARGEST_FILE = 5_000_000
_LONGEST_ENTRY = 8


def install_word_lists(database: Database) -> None:
    """Bring each list that the user has not replaced up to this release."""
    installed = dict(database.select("select list, built_in_digest from internal.word_list_sources").rows())
    stale = {
        name: digest
        for name, (_, digest) in _built_in().items()
        if name not in installed or installed[name] not in (None, digest)
    }
    if stale:
        _replace(database, {name: _entries(_rows(_built_in()[name][0])) for name in stale}, stale)


def load_word_lists(
    database: Database,
    *,
    positive: ListPath | None = None,
    negative: ListPath | None = None,
    negations: ListPath | None = None,
    comparatives: ListPath | None = None,
) -> dict[str, int]:
    """Replace the given lists with the entries of text files, and return how many each now has."""
    paths = {"positive": positive, "negative": negative, "negations": negations, "comparatives": comparatives}
    lists = {name: _read(name, Path(path).expanduser()) for name, path in paths.items() if path is not None}
    install_word_lists(database)
    if lists:
        _replace(database, lists, {})
    return {name: len(words) for name, words in lists.items()}


def word_lists_digest(database: Database) -> str:
    """A value that changes whenever any list does."""
    return database.frame("rules/digest").item()


@cache
def _built_in() -> dict[str, tuple[str, str]]:
    texts = {path.stem: path.read_text(encoding="utf-8") for path in Path(__file__).with_name("lists").glob("*.txt")}
    return {name: (text, hashlib.sha256(text.encode()).hexdigest()) for name, text in texts.items()}


def _rows(text: str) -> list[list[str]]:
    """The cells of each line. Published lists have comments after ;, # or //, and <word> for a gap."""
    text = re.sub(r"(?m)^[ \t]*(?:#|;(?!-?[()])|pos tag ).*|//.*", "", text.lower()).replace("<word>", "_")
    rows = (re.split(r"[,\t]|;(?!-?[()])", line) for line in text.splitlines())
    cells = ([" ".join(cell.split()).strip('"“”') for cell in row] for row in rows)
    return [[cell for cell in row if cell] for row in cells if any(row)]


def _entries(rows: list[list[str]]) -> list[str]:
    return sorted({cell for row in rows for cell in row})


def _is_table(rows: list[list[str]]) -> bool:
    """Whether the words come with scores or labels, which would be loaded as words themselves."""
    scored = sum(bool(re.search(r"=|\s[-+]?[0-9.]+$", " ".join(row[:2]))) for row in rows)
    labels = [row[1] for row in rows if len(row) > 1]
    return max(scored, len(labels) - len(set(labels))) > len(rows) / 3


def _read(name: str, path: Path) -> list[str]:
    from charset_normalizer import from_bytes

    def refusal(cause: str) -> ReviewdbError:
        return ReviewdbError(f"The {name} list {path} {cause}. Give a text file with one word or phrase on each line.")

    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise refusal(f"cannot be read ({error.strerror})") from None
    if len(content) > _LARGEST_FILE:
        raise refusal(f"is over {_LARGEST_FILE // 10**6} MB")
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None or "\0" in str(decoded):
        raise refusal("is not text")
    rows = _rows(str(decoded))
    if not rows:
        raise refusal("has no words")
    if _is_table(rows):
        raise refusal("has scores or labels beside its words")
    entries = _entries(rows)
    if any(len(entry.split()) > _LONGEST_ENTRY for entry in entries):
        raise refusal(f"has an entry of more than {_LONGEST_ENTRY} words")
    return entries


def _replace(database: Database, lists: dict[str, list[str]], built_in_digests: dict[str, str]) -> None:
    new_lists = pl.DataFrame(
        {"list": list(lists), "word": list(lists.values()), "built_in_digest": map(built_in_digests.get, lists)},
        schema_overrides={"built_in_digest": pl.String},
    )
    database.run("rules/replace_lists", new_lists=new_lists.drop("word"), new_words=new_lists.explode("word"))
