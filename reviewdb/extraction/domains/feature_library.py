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
_LISTS = ("or_else", "needs", "words", "implied_by", "praise", "complaint")

Phrases = tuple[str, ...]


@dataclass(frozen=True)
class LibraryFeature:
    key: str
    # Its name as a feature of a domain, which is its key unless that suits too few kinds of product.
    name: str
    field: str
    label: str
    description: str
    part_of: str | None
    # The key for the same thing in another kind of product.
    same_as: str | None
    # The keys that it counts for in a domain that has neither it nor a broader one.
    or_else: Phrases
    about: str
    # Its words are often said of things that lack it, so it is chosen only where reviews name one of these.
    needs: Phrases
    words: Phrases
    implied_by: Phrases
    # Words that have the opposite polarity under another key, as "loud" has under volume and noise.
    praise: Phrases
    complaint: Phrases
    translations: dict[str, Phrases]


@cache
def library() -> dict[str, LibraryFeature]:
    return {
        key: LibraryFeature(
            key=key,
            name=entry.get("name", key),
            field=path.stem,
            label=entry["label"],
            description=entry["description"],
            part_of=entry.get("part_of"),
            same_as=entry.get("same_as"),
            about=entry.get("about", "product"),
            translations={language: tuple(entry.get(language, ())) for language in OTHER_LANGUAGES},
            **{name: tuple(entry.get(name, ())) for name in _LISTS},
        )
        for path in FILES
        for key, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


def broader(key: str) -> Iterator[str]:
    """The features that this one is part of, nearest first."""
    while parent := library()[key].part_of:
        yield (key := parent)


@cache
def synonyms(key: str) -> Phrases:
    return tuple(other for other, entry in library().items() if key == entry.same_as or other == library()[key].same_as)


@cache
def stand_ins(key: str) -> dict[str, bool]:
    """The keys that a key may count for, best first. True marks those that include it: itself, synonyms and wholes."""
    wholes = [key, *broader(key)]
    others = [other for whole in wholes for other in library()[whole].or_else]
    including, related = ([each for one in keys for each in (one, *synonyms(one))] for keys in (wholes, others))
    return {each: each in including for each in (*including, *related)}


@cache
def companions(key: str) -> frozenset[str]:
    """The keys that reviewers of the same kind of product would name: those that it needs, or else all in its file."""
    entry = library()[key]
    return frozenset(entry.needs or {other for other, each in library().items() if each.field == entry.field})


def with_stand_ins(features: dict[str, str]) -> dict[str, tuple[str, bool]]:
    """Extend a map from keys to features with the keys that count for one, and say if the feature includes each."""
    found = {}
    for key in (*features, *(key for key in library() if key not in features)):
        if taken := next((each for each in stand_ins(key) if each in features), None):
            found[key] = features[taken], stand_ins(key)[taken]
    return found


def seller_keys() -> list[str]:
    return [key for key, entry in library().items() if entry.about == "seller"]


@cache
def attribute_keys() -> frozenset[str]:
    """The features that many kinds of product have, and that are never a product themselves."""
    common = (key for key, entry in library().items() if entry.field in ("general", "shopping"))
    return frozenset({*common, "taste", "scent", "shade", "texture", "updates", "staff"})


def is_service(keys: Iterable[str]) -> bool:
    """Whether these features are mostly those of a service, for which delivery is part of what is reviewed."""
    fields = [library()[key].field for key in keys if library()[key].about != "seller"]
    return 2 * sum(field in _SERVICE_FIELDS for field in fields) > len(fields)
