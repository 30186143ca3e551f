"""The library's features, and where their words occur in a sentence."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from reviewdb.labelling.tagger.layout import LANGUAGES
from reviewdb.training.examples import tokenised

LIBRARY = Path(__file__).parents[1] / "extraction" / "domains" / "library"
LONGEST_PHRASE = 5


class Match(NamedTuple):
    span: list[int]
    features: list[int]


class Library:
    def __init__(self) -> None:
        files = sorted(LIBRARY.glob("*.toml"))
        entries = {key: entry for file in files for key, entry in tomllib.loads(file.read_text("utf-8")).items()}
        self.features = ["overall", *sorted(entries)]
        listed = [
            (" ".join(choice), field, self.features.index(key))
            for key, entry in entries.items()
            for field in ("words", "implied_by", *LANGUAGES)
            for phrase in entry.get(field, [])
            for choice in product(*(word.split("|") for word in phrase.split()))
        ]
        self._phrases: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for (words, _), (_, field, feature) in zip(tokenised(row[0] for row in listed), listed, strict=True):
            self._phrases[(field if field in LANGUAGES else "en", *map(_stem, words))].add(feature)
        # By language, a few words that name each feature, with its key.
        self.nouns = {
            language: [
                (" ".join(word.split("|")[0] for word in phrase.split()), key)
                for key, entry in entries.items()
                for phrase in entry.get("words" if language == "en" else language, [])[:3]
                if "#" not in phrase
            ]
            for language in LANGUAGES
        }
        self._first_words = {phrase[1] for phrase in self._phrases}

    def matches(self, words: list[str], language: str) -> Iterator[Match]:
        """Leftmost, longest first."""
        stems, end = [_stem(word) for word in words], 0
        for start in (i for i, stem in enumerate(stems) if stem in self._first_words):
            for stop in range(min(start + LONGEST_PHRASE, len(stems)), start, -1):
                if start >= end and (found := self._phrases.get((language, *stems[start:stop]))):
                    yield Match(list(range(start, end := stop)), sorted(found))


def _stem(word: str) -> str:
    return "#" if word.isdigit() else word.lower().removesuffix("s") if len(word) > 3 else word.lower()
