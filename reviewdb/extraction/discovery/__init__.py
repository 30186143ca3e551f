"""Finds features in the reviews themselves, so that nobody has to write a word list first."""

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.extraction.discovery.fitting import fitting_domains
from reviewdb.extraction.discovery.groups import group_terms
from reviewdb.extraction.discovery.proposal import domain_text, name_groups, phrases_of, usage
from reviewdb.extraction.discovery.sample import categories_named, focus, sampled
from reviewdb.extraction.discovery.terms import find_terms
from reviewdb.extraction.domains.files import Domain, parse_domain, read_domain
from reviewdb.storage.database import Database

__all__ = ["domains_from_text", "missed_words", "propose_domain"]

FEATURES = 15
SAMPLED_TEXTS = 4_000
# Fewer reviews than this give too little to find features in.
LEAST_TEXTS = 30


def propose_domain(database: Database, *, category: str | None = None, top: int = FEATURES) -> str:
    """A domain file with the `top` features that reviewers judge most, in one category or in all together."""
    if top < 1:
        raise ReviewdbError(f"Cannot propose {top} features. Ask for 1 or more.")
    categories = categories_named(database, category)
    with sampled(database, categories, SAMPLED_TEXTS):
        return _proposal(database, None if category is None else categories[0], top)


def _proposal(database: Database, category: str | None, top: int) -> str:
    name = "discovered" if category in (None, "all") else f"discovered for {category}"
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
    fits = fitting_domains(database, categories)
    domains |= {category: read_domain(fit.domain) for category, fit in fits.items() if fit.domain}
    if unfitted := [category for category, fit in fits.items() if not fit.domain and fit.sampled_texts >= LEAST_TEXTS]:
        with sampled(database, unfitted, SAMPLED_TEXTS, apart=True):
            for part, category in enumerate(unfitted, 1):
                focus(database, part)
                domains[category] = parse_domain(_proposal(database, category, FEATURES), default_name="discovered")
    return domains
