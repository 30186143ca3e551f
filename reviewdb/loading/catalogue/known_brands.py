"""The brands of brands.toml, by the key of each way to write them."""

import tomllib
from collections.abc import Container, Sequence
from pathlib import Path

from reviewdb.loading.catalogue.titles import squash

_LISTS = tomllib.loads(Path(__file__).with_name("brands.toml").read_text(encoding="utf-8"))
_MOST_WORDS = 5


def _names(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",")]


def _by_key(table: str) -> dict[str, str]:
    return {squash(name): brand for brand, listed in _LISTS[table].items() for name in _names(listed)}


SPELLINGS = _by_key("spellings")
LINES = _by_key("lines")
MAKERS = {squash(name): name for name in _names(_LISTS["makers"])} | SPELLINGS
CHAINS = {squash(name): name for name in _names(_LISTS["chains"])}
BRANDS = MAKERS | CHAINS | LINES
SELLERS = {squash(name) for name in _names(_LISTS["sellers"])}


def leading_brand(keys: Sequence[str], brands: Container[str]) -> tuple[str, int]:
    """The key of the longest brand that these squashed words begin with, and its length in words."""
    for length in range(min(len(keys), _MOST_WORDS), 0, -1):
        if keys[0] and keys[length - 1] and (key := "".join(keys[:length])) in brands:
            return key, length
    return "", 0
