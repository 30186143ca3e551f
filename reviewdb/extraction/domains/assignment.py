"""Decides which domain each category is ranked on, and puts those domains' words in the warehouse."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import polars as pl

from reviewdb.extraction.domains.files import Domain, parse_domain, read_domain
from reviewdb.extraction.domains.spellings import phrase_table, spelling_table
from reviewdb.storage.database import Database

_DOMAINS_AT_ONCE = 100


def choose_domain(database: Database, domain: Domain | None, categories: Iterable[str] | None = None) -> None:
    """Use `domain` from the next refresh on; with None, let the text decide again.

    With `categories`, the choice holds for those and for categories yet to come, and the others keep theirs.
    """
    choice = domain and {"name": domain.name, "source": domain.source}
    kept = {}
    if categories is not None:
        others = set(database.frame("stages/features/categories")["category"]) - set(categories)
        kept = {category: each for category, each in _choices(database).items() if category in others}
    database.remember("domain", {"default": choice, "by_category": kept})


def assign_domains(database: Database) -> dict[str, str]:
    """Fill `category_domains`, `features` and `feature_words`. Returns each category's domain name."""
    choices = _choices(database)
    recalled = cache(_recalled)
    domains = {category: recalled(**choice) for category, choice in choices.items() if choice}
    if open_categories := [category for category in choices if category not in domains]:
        # Imported here because discovery reads domains too.
        from reviewdb.extraction.discovery import domains_from_text

        domains |= domains_from_text(database, open_categories)
    domains = _named_apart(dict(sorted(domains.items())))
    _store(database, domains)
    return {category: domain.name for category, domain in domains.items()}


def _choices(database: Database) -> dict[str, Any]:
    setting = database.setting("domain", {"default": None, "by_category": {}})
    categories = database.frame("stages/features/categories")["category"]
    return {category: setting["by_category"].get(category, setting["default"]) for category in categories}


def _recalled(name: str, source: str | None) -> Domain:
    if source is None:
        return read_domain(name)
    return parse_domain(source, default_name=name, origin=f"The stored domain {name}")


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


def _store(database: Database, domains: dict[str, Domain]) -> None:
    database.run("stages/features/clear_domains")
    named = list({domain.name: domain for domain in domains.values()}.items())
    for first in range(0, len(named), _DOMAINS_AT_ONCE):
        _store_words(database, dict(named[first : first + _DOMAINS_AT_ONCE]))
    chosen = {"category": list(domains), "domain": [domain.name for domain in domains.values()]}
    database.run(
        "stages/features/store_categories", new_categories=pl.DataFrame(chosen, dict.fromkeys(chosen, pl.String))
    )


def _store_words(database: Database, named: dict[str, Domain]) -> None:
    spellings = {name: spelling_table(domain) for name, domain in named.items()}
    digests = [hashlib.sha256(table.write_json().encode()).hexdigest()[:16] for table in spellings.values()]
    features = [
        (name, feature.name, feature.label, feature.description, position)
        for name, domain in named.items()
        for position, feature in enumerate(domain.features.values(), 1)
    ]
    columns = dict.fromkeys(["domain", "feature", "label", "description"], pl.String)
    database.run(
        "stages/features/store_domains",
        new_domains=pl.DataFrame(
            {"domain": list(named), "digest": digests, "themes": [json.dumps(each.themes) for each in named.values()]}
        ),
        new_features=pl.DataFrame(features, {**columns, "position": pl.Int32}, orient="row"),
        new_phrases=_stacked({name: phrase_table(domain) for name, domain in named.items()}),
        new_spellings=_stacked({name: table.with_row_index("spelling_no") for name, table in spellings.items()}),
    )


def _stacked(tables: dict[str, pl.DataFrame]) -> pl.DataFrame:
    return pl.concat((table.with_columns(domain=pl.lit(name)) for name, table in tables.items()), rechunk=True)
