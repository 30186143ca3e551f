"""The closed classes of words in word_classes.toml."""

import tomllib
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_suffix(".toml")


@cache
def word_class(name: str) -> frozenset[str]:
    words: str = tomllib.loads(FILE.read_text(encoding="utf-8"))[name]
    return frozenset(words.split())
