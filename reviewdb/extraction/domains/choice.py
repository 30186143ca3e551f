"""The domains that the user chose, which the warehouse remembers."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from reviewdb.errors import ReviewdbError
from reviewdb.extraction.domains.discovered import discovered_domains
from reviewdb.extraction.domains.files import Domain, parse_domain, read_domain
from reviewdb.storage.database import Database


def choose_domain(database: Database, domain: Domain | None, categories: Iterable[str] | None = None) -> None:
    """Use `domain` from the next refresh on; with None, let the text decide again.

    With `categories`, the choice holds for those and for categories yet to come, and the others keep theirs.
    """
    choice = domain and {"name": domain.name, "source": domain.source}
    kept = {}
    if categories is not None:
        replaced = set(categories)
        kept = {category: each for category, each in _choices(database).items() if category not in replaced}
    database.remember("domain", {"default": choice, "by_category": kept})


def chosen_domains(database: Database) -> dict[str, Domain | None]:
    """Every category, in order, with its domain or, where the user chose none, None."""
    recalled = cache(_recalled)
    return {category: choice and recalled(**choice) for category, choice in _choices(database).items()}


def domains_in_use(database: Database) -> dict[str, Domain]:
    """Each category's domain, chosen or discovered. One that was loaded since the last refresh may have none yet."""
    discovered = discovered_domains(database)
    found = {category: domain or discovered.get(category) for category, domain in chosen_domains(database).items()}
    return {category: domain for category, domain in found.items() if domain}


def domain_in_use(database: Database, category: str | None = None) -> Domain:
    """The domain of a category or, where there is only one, of them all."""
    in_use = domains_in_use(database)
    categories = categories_named(database, category)
    if not in_use.keys() >= set(categories):
        raise ReviewdbError("The features are not chosen yet: run `reviewdb refresh`.")
    if len({(in_use[each].name, in_use[each].source) for each in categories}) > 1:
        raise ReviewdbError(f"The categories have different features. Give --category, one of: {_listed(categories)}.")
    return in_use[categories[0]]


def categories_named(database: Database, category: str | None) -> list[str]:
    """The one category that the user typed, in any case, or all of them."""
    known = list(_choices(database))
    if not known:
        raise ReviewdbError("The warehouse has no reviews to find features in. Load some first.")
    if category is None:
        return known
    if found := [category] if category in known else [each for each in known if each.lower() == category.lower()]:
        return found
    raise ReviewdbError(f"There is no category {category!r}. Use one of: {_listed(known)}.")


def _listed(categories: list[str]) -> str:
    return ", ".join(categories[:20]) + (", ..." if len(categories) > 20 else "")


def _choices(database: Database) -> dict[str, Any]:
    setting = database.setting("domain", {"default": None, "by_category": {}})
    categories = database.select("select distinct category from products order by category")["category"]
    return {category: setting["by_category"].get(category, setting["default"]) for category in categories}


def _recalled(name: str, source: str | None) -> Domain:
    if source is None:
        return read_domain(name)
    return parse_domain(source, default_name=name, origin=f"The stored domain {name}")
