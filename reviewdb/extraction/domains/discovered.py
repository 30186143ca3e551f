"""The domains that discovery chose, as `internal.discovered_domains` keeps them."""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache

from reviewdb.extraction.domains.feature_library import Phrases, library
from reviewdb.extraction.domains.files import Domain, Feature, feature_name, from_library, read_domain
from reviewdb.storage.database import Database

# A category with fewer reviews shares its features with the other small ones, and may still get others.
ENOUGH_REVIEWS = 30
SMALL_CATEGORIES = ""


@dataclass(frozen=True)
class Discovered:
    category: str
    reviews: int
    built_in: str | None = None
    product: list[str] = field(default_factory=list)
    library_keys: list[str] = field(default_factory=list)
    new_features: list[list[str]] = field(default_factory=list)

    @property
    def is_small(self) -> bool:
        return self.reviews < ENOUGH_REVIEWS

    def domain(self, name: str) -> Domain:
        if self.built_in:
            return read_domain(self.built_in)
        features = [from_library(key) for key in self.library_keys if key in library()]
        features += [
            Feature(feature_name(words[0]), words[0].capitalize(), library=(), words=tuple(words))
            for words in self.new_features
        ]
        domain = Domain(name, {feature.name: feature for feature in features}, product=tuple(self.product))
        return replace(domain, source=domain_file(domain))


def domain_file(domain: Domain, comments: dict[str, str] | None = None) -> str:
    """A discovered domain as TOML, with lines of comment under the features' headings."""
    sections = [f"name = {_toml(domain.name)}\nproduct = {_toml(domain.product)}\n"]
    for name, feature in domain.features.items():
        heading = f"[features.{name if name.isascii() else _toml(name)}]\n{(comments or {}).get(name, '')}"
        words = f"words = {_toml(feature.words)}\n" if feature.words else ""
        sections.append(f"{heading}library = {_toml(feature.library or ())}\n{words}")
    return "\n".join(sections)


@lru_cache(maxsize=1024)
def _toml(value: str | Phrases) -> str:
    # JSON's strings and lists are TOML's too, but for the one control character that JSON leaves bare.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def stored_discoveries(database: Database) -> dict[str, Discovered]:
    rows = database.select("from internal.discovered_domains").iter_rows(named=True)
    return {row["category"]: Discovered(**row) for row in rows}


def domain_name(category: str | None) -> str:
    return "discovered" if category in (None, "all") else f"discovered for {category}"


def discovered_domains(database: Database) -> dict[str, Domain]:
    stored = stored_discoveries(database)
    shared = stored.pop(SMALL_CATEGORIES, None)
    small = [category for category, each in stored.items() if each.is_small and not each.built_in]
    name = domain_name(small[0] if len(small) == 1 else "small categories")
    domains = dict.fromkeys(small, shared.domain(name)) if shared else {}
    return domains | {key: each.domain(domain_name(key)) for key, each in stored.items() if key not in domains}
