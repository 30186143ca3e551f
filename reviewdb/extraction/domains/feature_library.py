"""The library: features that many kinds of product share, each written once. Its keys are the model's classes."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FILES = sorted(Path(__file__).with_name("library").glob("*.toml"))
OTHER_LANGUAGES = ("de", "es", "fr", "pt", "it", "nl")
# The files whose features belong to a service, and not to goods.
_SERVICE_FIELDS = ("shopping", "software", "hospitality", "services", "employers")

Phrases = tuple[str, ...]


@dataclass(frozen=True)
class LibraryFeature:
    key: str
    field: str
    label: str
    description: str
    part_of: str | None
    about: str
    words: Phrases
    implied_by: Phrases
    praise: Phrases
    complaint: Phrases
    translations: dict[str, Phrases]


@cache
def library() -> dict[str, LibraryFeature]:
    return {
        key: LibraryFeature(
            key=key,
            field=path.stem,
            label=entry["label"],
            description=entry["description"],
            part_of=entry.get("part_of"),
            about=entry.get("about", "product"),
            translations={language: tuple(entry.get(language, ())) for language in OTHER_LANGUAGES},
            **{name: tuple(entry.get(name, ())) for name in ("words", "implied_by", "praise", "complaint")},
        )
        for path in FILES
        for key, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


def broader(key: str) -> Iterator[str]:
    """The features that this one is part of, nearest first."""
    while parent := library()[key].part_of:
        yield (key := parent)


@cache
def _parts() -> list[tuple[str, str]]:
    return [(key, whole) for key in library() for whole in broader(key)]


def with_parts(features: dict[str, str]) -> dict[str, str]:
    """Extend a map from keys to features: a key that it lacks goes where its nearest broader key does."""
    inherited = {key: features[whole] for key, whole in reversed(_parts()) if whole in features}
    return features | {key: feature for key, feature in inherited.items() if key not in features}


def seller_keys() -> list[str]:
    return [key for key, entry in library().items() if entry.about == "seller"]


def is_service(keys: Iterable[str]) -> bool:
    """Whether these features are mostly those of a service, for which delivery is part of what is reviewed."""
    fields = [library()[key].field for key in keys if library()[key].about != "seller"]
    return 2 * sum(field in _SERVICE_FIELDS for field in fields) > len(fields)
