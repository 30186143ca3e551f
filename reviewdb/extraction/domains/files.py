"""Reads and checks domain files."""

import math
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from itertools import product
from os import PathLike
from pathlib import Path
from typing import Any

from reviewdb.errors import ReviewdbError
from reviewdb.extraction.domains.feature_library import Phrases, library

BUILT_IN_FOLDER = Path(__file__).with_name("built_in")
MAX_FILE_BYTES = 1_000_000
MAX_PHRASE_WORDS = 8
MAX_PHRASES = 20_000

_DOMAIN_KEYS = ("name", "extends", "drop", "product", "ignore", "features", "themes")
_LISTS = ("words", "implied_by", "praise", "complaint")
_NEIGHBOURS = ("only_near", "not_near", "always_near")
_FEATURE_KEYS = ("label", "description", "library", "about", *_LISTS, *_NEIGHBOURS)


@dataclass(frozen=True)
class Feature:
    name: str
    label: str
    description: str | None = None
    # Keys of the library. With None, they are inferred from the name, the description and the words.
    library: Phrases | None = None
    about: str | None = None
    words: Phrases = ()
    implied_by: Phrases = ()
    praise: Phrases = ()
    complaint: Phrases = ()
    only_near: dict[str, Phrases] = field(default_factory=dict)
    not_near: dict[str, Phrases] = field(default_factory=dict)
    always_near: dict[str, Phrases] = field(default_factory=dict)
    # The phrases that came with a built-in domain. The model may overrule those, but not the user's.
    built_in_phrases: frozenset[str] = frozenset()

    @property
    def phrases(self) -> Phrases:
        return (*self.words, *self.implied_by, *self.only_near, *self.not_near, *self.always_near)


@dataclass(frozen=True)
class Domain:
    name: str
    features: dict[str, Feature] = field(default_factory=dict)
    product: Phrases = ()
    ignore: Phrases = ()
    themes: dict[str, Any] = field(default_factory=dict)
    # The text of a user's file. A built-in domain has none: it is read again from the installed release.
    source: str | None = None


class _Mistake(Exception):
    """What is wrong inside a file, before the file's name is put in front."""


@cache
def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN_FOLDER.glob("*.toml"))


def read_domain(name_or_path: str | PathLike[str]) -> Domain:
    """A built-in domain by its name, the whole library by the name `library`, or the domain in a TOML file."""
    if name_or_path == "library":
        return Domain("library", {entry.name: from_library(key) for key, entry in library().items()})
    if isinstance(name_or_path, str) and name_or_path.strip().lower() in built_in_names():
        return _built_in(name_or_path.strip().lower())
    path = Path(name_or_path).expanduser()
    if not path.is_file():
        raise ReviewdbError(
            f"No domain or file is named {str(name_or_path)!r}. "
            f"Give the path of a TOML file, or one of: {', '.join(built_in_names())}."
        )
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ReviewdbError(f"{path} is too large for a domain file. The limit is {MAX_FILE_BYTES:,} bytes.")
        text = _decoded(path)
    except OSError as error:
        raise ReviewdbError(f"Cannot read {path}: {error.strerror}.") from None
    return parse_domain(text, default_name=path.stem, origin=str(path))


def _decoded(path: Path) -> str:
    from charset_normalizer import from_bytes

    # Windows PowerShell's > writes UTF-16, and older editors write Windows-1252.
    encodings = ["utf_8", "utf_16", "cp1252"]
    matches = from_bytes(path.read_bytes(), cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    if not matches:
        raise ReviewdbError(f"{path} is not a text file. Save it as plain UTF-8 text.")
    return str(min(matches, key=lambda match: encodings.index(match.encoding))).replace("\r\n", "\n")


def parse_domain(text: str, *, default_name: str, origin: str = "The domain") -> Domain:
    """The domain that a TOML text describes."""
    try:
        return _domain(tomllib.loads(text), default_name, text)
    except tomllib.TOMLDecodeError as error:
        raise ReviewdbError(
            f'{origin} is not valid TOML: {error}. Write lists with straight quotes and commas: words = ["a", "b"].'
        ) from None
    except _Mistake as mistake:
        raise ReviewdbError(f"{origin}: {mistake}") from None


@cache
def _built_in(name: str) -> Domain:
    text = (BUILT_IN_FOLDER / f"{name}.toml").read_text(encoding="utf-8")
    domain = parse_domain(text, default_name=name, origin=name)
    features = {
        key: replace(feature, library=feature.library or (), built_in_phrases=frozenset(choices(feature.phrases)))
        for key, feature in domain.features.items()
    }
    return replace(domain, features=features, source=None)


def _domain(table: dict[str, Any], default_name: str, text: str) -> Domain:
    _check_keys(table, _DOMAIN_KEYS, "at the top of the file", "A feature's heading is written [features.NAME].")
    base = _base(table)
    features = dict(base.features)
    sections = table.get("features", {})
    if not isinstance(sections, dict):
        raise _Mistake("write each feature under a heading of its own, such as [features.battery].")
    seen = set()
    for heading, section in sections.items():
        name = feature_name(heading)
        if not name or name == "overall":
            raise _Mistake(f"a feature cannot be named {heading!r}. Give it another name.")
        if name in seen:
            raise _Mistake(f"two features are both named {name!r}. Join them or rename one.")
        seen.add(name)
        features[name] = _feature(section, name, features.get(name))
    if not features:
        raise _Mistake("it has no features. Add a heading such as [features.battery], and under it a description.")
    domain = Domain(
        name=_text(table, "name") or default_name,
        features=features,
        product=_phrases(table.get("product", []), "product") or base.product,
        ignore=_phrases(table.get("ignore", []), "ignore"),
        themes=_themes(table.get("themes", {})),
        source=text,
    )
    own = (each for one in features.values() for each in (*one.phrases, *one.praise, *one.complaint))
    _check_size([*domain.product, *domain.ignore, *own])
    # A file's own words outrank what the domain that it extends would ignore.
    listed = {phrase for feature in features.values() for phrase in choices(feature.phrases)}
    return replace(domain, ignore=(*(each for each in choices(base.ignore) if each not in listed), *domain.ignore))


def choices(phrases: Phrases) -> Iterator[str]:
    """The phrases in lower case, with every choice between bars spelt out."""
    for phrase in phrases:
        for parts in product(*(part.split("|") for part in phrase.lower().replace("’", "'").split())):
            if choice := " ".join(filter(None, parts)):
                yield choice


def feature_name(heading: str) -> str:
    """The name under which a feature appears in tables: `Ease of use` is `ease_of_use`."""
    return re.sub(r"\W+", "_", heading.lower()).strip("_")


def _base(table: dict[str, Any]) -> Domain:
    name = (_text(table, "extends") or "").lower()
    if name and name not in built_in_names():
        raise _Mistake(f"it extends {name!r}, which is not built in. Use one of: {', '.join(built_in_names())}.")
    base = _built_in(name) if name else Domain("")
    dropped = {feature_name(each) for each in _phrases(table.get("drop", []), "drop")}
    if unknown := sorted(dropped - set(base.features)):
        fix = f"Use one of: {', '.join(base.features)}." if name else "Set extends too, or remove drop."
        raise _Mistake(f"it drops {unknown[0]!r}, which is not a feature of a domain that it extends. {fix}")
    return replace(base, features={key: feature for key, feature in base.features.items() if key not in dropped})


def _feature(section: Any, name: str, inherited: Feature | None) -> Feature:
    place = f"feature {name!r}"
    if not isinstance(section, dict):
        section = {"words": section}
    _check_keys(section, _FEATURE_KEYS, f"in {place}", "Settings of the whole domain go above the first heading.")
    keys = _library_keys(section.get("library", []), place)
    base = inherited or (from_library(keys[0]) if keys else Feature(name, name.replace("_", " ").capitalize()))
    changes: dict[str, Any] = {
        **{key: getattr(base, key) + _phrases(section.get(key, []), f"{key} of {place}") for key in _LISTS},
        **{key: getattr(base, key) | _neighbours(section.get(key, {}), f"{key} of {place}") for key in _NEIGHBOURS},
        **{key: _text(section, key) or getattr(base, key) for key in ("label", "description", "about")},
        "library": tuple(dict.fromkeys((*(base.library or ()), *keys))) if "library" in section else base.library,
    }
    listed = choices(_phrases(section.get("words", []), place) + _phrases(section.get("implied_by", []), place))
    feature = replace(base, name=name, built_in_phrases=base.built_in_phrases - set(listed), **changes)
    if feature.about not in (None, "product", "seller"):
        raise _Mistake(f'about of {place} must be "product" or "seller".')
    if both := sorted(set(choices(feature.praise)) & set(choices(feature.complaint))):
        raise _Mistake(f"{both[0]!r} is under both praise and complaint of {place}. Remove one.")
    if not (feature.phrases or feature.library or feature.description or feature.praise or feature.complaint):
        raise _Mistake(
            f'{place} has no words and no description. Add description = "What it covers." under its heading, '
            f'or words = ["{name.replace("_", " ")}"].'
        )
    return feature


@cache
def from_library(key: str) -> Feature:
    entry = library()[key]
    return Feature(entry.name, entry.label, entry.description, library=(key,))


def _library_keys(value: Any, place: str) -> Phrases:
    keys = tuple(map(feature_name, _phrases(value, f"library of {place}")))
    for key in keys:
        if key not in library():
            nearest = ", ".join(get_close_matches(key, library(), cutoff=0))
            raise _Mistake(f"{key!r} in library of {place} is not in the library. The nearest are: {nearest}.")
    return keys


def _themes(table: Any) -> dict[str, Any]:
    if not isinstance(table, dict) or not all(
        value is False or (isinstance(value, str) and value.strip()) for value in table.values()
    ):
        raise _Mistake('under [themes], write "found label" = "new name" to rename one, or = false to hide it.')
    return table


def _check_keys(table: dict[str, Any], allowed: Phrases, place: str, hint: str) -> None:
    for key in table:
        if key not in allowed:
            raise _Mistake(f"{key!r} is not a setting {place}. Use one of: {', '.join(allowed)}. {hint}")


def _text(table: dict[str, Any], key: str) -> str | None:
    value = table.get(key, "")
    if not isinstance(value, str):
        raise _Mistake(f"{key} must be text in quotes.")
    return " ".join(value.split()) or None


def _phrases(value: Any, place: str) -> Phrases:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise _Mistake(f'{place} must be a list of words in quotes, such as ["battery", "battery life"].')
    # "battery, charger" inside one pair of quotes is two phrases, but "1,000" is one.
    pieces = (piece for item in items for piece in re.split(r"(?<!\d),|,(?!\d)|\n", item))
    phrases = tuple(re.sub(r" ?\| ?", "|", " ".join(piece.split())) for piece in pieces if piece.strip())
    for phrase in phrases:
        if len(phrase.split()) > MAX_PHRASE_WORDS:
            raise _Mistake(f"{phrase[:40]!r} in {place} has over {MAX_PHRASE_WORDS} words. Put commas between phrases.")
        if "*" in phrase:
            raise _Mistake(f"{phrase!r} in {place} has a *, which is not a wildcard. List the forms: charge|charging.")
    return phrases


def _neighbours(value: Any, place: str) -> dict[str, Phrases]:
    if not isinstance(value, dict):
        raise _Mistake(f'{place} must give each word its neighbours, as in only_near.power = ["battery", "drain"].')
    neighbours: dict[str, Phrases] = {}
    for key, listed in value.items():
        words = _phrases(listed, f"{key!r} in {place}")
        if not words or not all(re.fullmatch(r"[^\W_][\w'’]*|[^\w\s|]", word) for word in words):
            raise _Mistake(f'the neighbours of {key!r} in {place} must be single words, such as ["battery", "drain"].')
        neighbours |= dict.fromkeys(_phrases(key, place), words)
    return neighbours


def _check_size(phrases: Iterable[str]) -> None:
    if sum(math.prod(part.count("|") + 1 for part in phrase.split()) for phrase in phrases) > MAX_PHRASES:
        raise _Mistake(f"it has over {MAX_PHRASES:,} phrases, counting each choice between bars. Remove some.")
