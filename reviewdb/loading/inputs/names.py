"""Column names, and what the files in data/ say of names and values."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

Kind = Literal["reviews", "products"]

DATA = Path(__file__).with_name("data")
VALUES = tomllib.loads((DATA / "values.toml").read_text(encoding="utf-8"))
_NAMES = tomllib.loads((DATA / "names.toml").read_text(encoding="utf-8"))
PRODUCT_FIELDS = ("product_id", "name", "brand", "category", "price", "parent_id")
FIELDS: dict[Kind, dict[str, list[str]]] = {
    "reviews": _NAMES["reviews"],
    "products": {field: _NAMES["reviews"][field] for field in PRODUCT_FIELDS} | _NAMES["products"],
}
_SCALE_IN_NAME = re.compile(
    r"(?i)(?:(?<=rating)|(?<=score)|(?<=stars))[\W_]*(?:(?:out[\W_]*)?of|[01][\W_]*(?:[-–_]|to))?[\W_]*(5|10|100)\W*$"
)


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """`reviewText`, `Review Text` and `review_text` have the same words. A scale or a note in brackets is no word."""
    name = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name[-200:]))
    name = re.sub(r"(?<=.)(\([^(]*\)|\[[^[]+\])\s*$", "", _SCALE_IN_NAME.sub("", name))
    return tuple(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    return "".join(words(name))


def inner_key(name: str) -> str:
    """The key of a nested column's own name, without the records that it lies in."""
    return key(re.split(r"[./](?=\w)", re.sub(r"\.label$", "", name))[-1])


def stated_scale(name: str) -> float | None:
    """10, for a column called `Rating (1-10)` or `score out of 10`."""
    match = _SCALE_IN_NAME.search(name)
    return float(match[1]) if match else None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{([a-z]+)\}", lambda part: f"(?:{_NAMES['parts'][part[1]]})", pattern))


def rank(kind: Kind, field: str, name: str) -> int | None:
    """How well a key suits a field: 0 is best, and None is not at all."""
    return next((rank for rank, each in enumerate(FIELDS[kind][field]) if _compiled(each).fullmatch(name)), None)


def is_vaguely(field: str, name: str) -> bool:
    return bool(_compiled(_NAMES["vague"][field]).fullmatch(key(name)))


def suggests(sign: str, name: str) -> bool:
    return bool(_compiled(_NAMES["signs"][sign]).search(key(name)))


def has_word(sign: str, name: str) -> bool:
    """Like `suggests`, but in a name of several words the sign must be one of them: "texture" is no "text"."""
    whole = _compiled(f"(?:{_NAMES['signs'][sign]})s?")
    return any(map(whole.fullmatch, words(name))) if words(name)[1:] else suggests(sign, name)


@lru_cache(maxsize=4096)
def is_known(kind: Kind, name: str) -> bool:
    return any(rank(kind, field, name) is not None for field in FIELDS[kind])


def find_column(wanted: str, columns: Sequence[str]) -> str | None:
    """The column that the user means, whatever its case, and with or without the records that it lies in."""
    spellings: tuple[Any, ...] = (str, key, inner_key)
    matches = ([each for each in columns if spell(each) in (wanted, key(wanted))] for spell in spellings)
    return next((found[0] for found in matches if len(found) == 1), None)


def listed(columns: Sequence[str]) -> str:
    shown = ", ".join(repr(column[:40]) for column in columns[:15])
    return shown + (f" and {len(columns) - 15} more" if len(columns) > 15 else "")


class Target:
    """What a reader looks for: it finds the header or the records by the usual names, and by those the user gave."""

    def __init__(self, kind: Kind, mappings: Sequence[Mapping[str, str]] = (), encoding: str | None = None) -> None:
        self.kind, self.encoding = kind, encoding
        self._given = {inner_key(column): field for each in mappings for field, column in each.items() if column}

    def header_score(self, cells: Iterable[str | None]) -> int:
        """How many of the cells are names that we know."""
        names = [{key(cell), inner_key(cell)} for cell in set(cells) if cell and len(cell) < 60]
        return sum(any(each in self._given or is_known(self.kind, each) for each in pair) for pair in names)

    def is_row(self, columns: Iterable[str]) -> bool:
        """Whether a record with these columns is what we came for: a review, or a product."""
        names = {spell(each) for each in columns if not suggests("reply", each) for spell in (key, inner_key)}
        names -= {"reviews", "description", "message", "likes", "dislikes"}

        def has(kind: Kind, *fields: str) -> bool:
            return any(
                self._given.get(n) == field or rank(kind, field, n) is not None for n in names for field in fields
            )

        is_review = has("reviews", "text", "cons")
        return is_review if self.kind == "reviews" else not is_review and has("products", "product_id", "name")
