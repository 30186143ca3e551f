"""Puts each category's domain in the warehouse's tables."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import polars as pl

from reviewdb.extraction.domains.choice import domains_in_use
from reviewdb.extraction.domains.descriptions import description_words, library_features
from reviewdb.extraction.domains.feature_library import Phrases, is_service, library, with_stand_ins
from reviewdb.extraction.domains.files import Domain, choices
from reviewdb.extraction.domains.spellings import Words, plurals, spell, tokenised
from reviewdb.storage.stages import Steps

_NEIGHBOURS = ("only_near", "not_near", "always_near")
_COLUMNS = {
    "category_domains": ("category", "domain"),
    "domains": ("domain", "digest", "themes"),
    "features": ("domain", "feature", "label", "description", "position", "about"),
    "library_features": ("domain", "library_key", "feature", "is_included"),
    "domain_phrases": ("domain", "feature", "phrase", "kind", *_NEIGHBOURS),
    "domain_spellings": ("domain", "feature", "kind", "source", "spelling", *_NEIGHBOURS),
}
TABLES = tuple(table if table in ("category_domains", "features") else f"internal.{table}" for table in _COLUMNS)
_TYPES = {"position": pl.Int32(), "is_included": pl.Boolean(), **dict.fromkeys(_NEIGHBOURS, pl.List(pl.String))}


class _Entry(NamedTuple):
    feature: str | None
    phrase: str
    kind: str
    source: str
    neighbours: tuple[Phrases, ...] = ((), (), ())


def store_domains(steps: Steps) -> None:
    domains = _named_apart(domains_in_use(steps.database))
    named = {domain.name: domain for domain in domains.values()}
    entries = {name: list(_entries(domain)) for name, domain in named.items()}
    words = tokenised(entry.phrase for listed in entries.values() for entry in listed)

    rows: dict[str, list[tuple[Any, ...]]] = {table: [] for table in _COLUMNS}
    rows["category_domains"] = [(category, domain.name) for category, domain in domains.items()]
    for name, domain in named.items():
        for table, listed in _rows(domain, entries[name], words).items():
            rows[table] += [(name, *row) for row in listed]
    steps.clear(*_COLUMNS)
    for table, columns in _COLUMNS.items():
        schema = {column: _TYPES.get(column, pl.String()) for column in columns}
        steps.store(table, pl.DataFrame(rows[table], schema, orient="row"))


def _named_apart(domains: dict[str, Domain]) -> dict[str, Domain]:
    """Two different domains can bear one name, as a built-in one and an edited copy do. The later gets a number."""
    sources: dict[str, list[str | None]] = {}
    renamed = {}
    for category, domain in domains.items():
        namesakes = sources.setdefault(domain.name, [])
        if domain.source not in namesakes:
            namesakes.append(domain.source)
        number = namesakes.index(domain.source) + 1
        renamed[category] = domain if number == 1 else replace(domain, name=f"{domain.name} ({number})")
    return renamed


def _rows(domain: Domain, entries: list[_Entry], words: dict[str, Words]) -> dict[str, list[tuple[Any, ...]]]:
    """One domain's rows of each table, without its name."""
    taken = library_features(domain)
    about = _about(domain, taken)
    spellings = list(_spellings(entries, words))
    digest = hashlib.sha256(repr((about, taken, spellings)).encode()).hexdigest()[:16]
    return {
        "domains": [(digest, json.dumps(domain.themes))],
        "features": [
            (name, feature.label, feature.description, position, about[name])
            for position, (name, feature) in enumerate(domain.features.items(), 1)
        ],
        "library_features": [(key, *counted) for key, counted in with_stand_ins(taken).items()],
        "domain_phrases": [(*entry[:3], *map(list, entry.neighbours)) for entry in entries],
        "domain_spellings": spellings,
    }


def _about(domain: Domain, taken: dict[str, str]) -> dict[str, str]:
    """A feature is about the seller if the first key that it takes is, unless the product is itself a service."""
    first_keys = {feature: key for key, feature in reversed(taken.items())}
    by_key = {} if is_service(first_keys.values()) else {name: library()[key].about for name, key in first_keys.items()}
    return {name: feature.about or by_key.get(name, "product") for name, feature in domain.features.items()}


def _entries(domain: Domain) -> Iterator[_Entry]:
    own = "user" if domain.source else "built_in"
    yield from (_Entry(None, phrase, "ignored", own) for phrase in dict.fromkeys(choices(domain.ignore)))
    yield from (_Entry("overall", phrase, "product", own) for phrase in dict.fromkeys(choices(domain.product)))
    for name, feature in domain.features.items():
        for kind in ("praise", "complaint"):
            yield from (_Entry(name, phrase, kind, own) for phrase in dict.fromkeys(choices(getattr(feature, kind))))
        implied = set(choices(feature.implied_by)) - set(choices(feature.words))
        rules = [_by_choice(getattr(feature, rule)) for rule in _NEIGHBOURS]
        for phrase in dict.fromkeys(choices(feature.phrases)):
            kind = "implied" if phrase in implied else "word"
            source = "built_in" if phrase in feature.built_in_phrases else own
            yield _Entry(name, phrase, kind, source, tuple(rule.get(phrase, ()) for rule in rules))
    yield from (_Entry(name, word, "word", "description") for word, name in description_words(domain).items())


def _by_choice(neighbours: dict[str, Phrases]) -> dict[str, Phrases]:
    return {choice: tuple(choices(words)) for phrase, words in neighbours.items() for choice in choices((phrase,))}


def _spellings(entries: list[_Entry], words: dict[str, Words]) -> Iterator[tuple[Any, ...]]:
    """Each spelling once for a feature. One that is ignored counts for none."""
    seen: set[tuple[str | None, str]] = set()
    spelt = spell([(words[entry.phrase], entry.kind == "word") for entry in entries])
    for entry, spellings in zip(entries, spelt, strict=True):
        neighbours = [[form for word in listed for form in (word, *plurals(word))] for listed in entry.neighbours]
        for spelling in spellings:
            if seen.isdisjoint({(entry.feature, spelling), (None, spelling)}):
                seen.add((entry.feature, spelling))
                yield entry.feature, entry.kind, entry.source, spelling, *neighbours
