"""Finds features in the reviews themselves, so that nobody has to write a word list first."""

import polars as pl

from reviewdb.discovery.fitting import fitting_domains
from reviewdb.discovery.groups import group_terms
from reviewdb.discovery.proposal import domain_text, name_groups, phrases_of, usage
from reviewdb.discovery.sample import categories_named, sampled
from reviewdb.discovery.terms import find_terms
from reviewdb.domains.files import Domain, parse_domain, read_domain
from reviewdb.errors import ReviewdbError
from reviewdb.storage.database import Database

__all__ = ["domains_from_text", "missed_words", "propose_domain"]

SAMPLED_TEXTS = 4_000
# Fewer reviews than this give too little to find features in.
LEAST_TEXTS = 30


def propose_domain(database: Database, *, category: str | None = None, top: int = 15) -> str:
    """A domain file with the `top` features that reviewers judge most, in one category or in all together."""
    if top < 1:
        raise ReviewdbError(f"Cannot propose {top} features. Ask for 1 or more.")
    categories = categories_named(database, category)
    name = "discovered" if category is None or categories == ["all"] else f"discovered for {categories[0]}"
    with sampled(database, categories, SAMPLED_TEXTS):
        vocabulary = find_terms(database)
        groups = name_groups(group_terms(database, vocabulary.terms))
        return domain_text(database, name, vocabulary.product_nouns, dict(list(groups.items())[:top]))


def missed_words(database: Database, category: str | None = None, *, top: int = 25) -> pl.DataFrame:
    """What reviewers judge that the domain in use has no word for: words, sampled reviews, their share, an example."""
    with sampled(database, categories_named(database, category), SAMPLED_TEXTS):
        database.run("stages/discovery/forget_matched")
        groups = group_terms(database, find_terms(database).terms)[:top]
        words = pl.Series("words", [", ".join(phrases_of(group)) for group in groups], dtype=pl.String)
        return usage(database, groups).with_columns(pl.col("share").round(3)).insert_column(0, words)


def domains_from_text(database: Database, categories: list[str]) -> dict[str, Domain]:
    """For each category, the built-in domain that fits, or else a discovered one, or with few reviews `general`."""
    domains = dict.fromkeys(categories, read_domain("general"))
    for category, fit in fitting_domains(database, categories).items():
        if fit.domain:
            domains[category] = read_domain(fit.domain)
        elif fit.sampled_texts >= LEAST_TEXTS:
            domains[category] = parse_domain(propose_domain(database, category=category), default_name="discovered")
    return domains
