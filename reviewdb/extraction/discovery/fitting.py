"""Finds the built-in domain that fits a category's reviews."""

from typing import NamedTuple

import polars as pl

from reviewdb.extraction.discovery.common_words import FUNCTION_WORDS, VAGUE_NOUNS
from reviewdb.extraction.discovery.sample import sampled
from reviewdb.extraction.domains.files import Domain, built_in_names, choices, read_domain
from reviewdb.extraction.domains.spellings import plurals
from reviewdb.storage.database import Database

SAMPLED_TEXTS = 300
# A domain must have words for this share of the opinions, where there are enough of them to tell.
LEAST_COVERAGE = 0.35
ENOUGH_OPINIONS = 20


class Fit(NamedTuple):
    domain: str | None
    sampled_texts: int


def fitting_domains(database: Database, categories: list[str]) -> dict[str, Fit]:
    """The fit of each category that has reviews in English."""
    domains = [read_domain(name) for name in built_in_names() if name != "general"]
    domain_words = [
        (domain.name, word, word in _nouns(domain)) for domain in domains for word in _words(domain) | _nouns(domain)
    ]
    with sampled(database, categories, SAMPLED_TEXTS, apart=True):
        fits = database.frame(
            "stages/discovery/fitting_domains",
            domain_words=pl.DataFrame(domain_words, schema=["domain", "word", "is_product"], orient="row"),
            common_words=pl.DataFrame({"word": list(FUNCTION_WORDS | VAGUE_NOUNS | _words(read_domain("general")))}),
        )
    return {
        category: Fit(domain if opinions < ENOUGH_OPINIONS or coverage >= LEAST_COVERAGE else None, texts)
        for category, domain, opinions, coverage, texts in fits.iter_rows()
    }


def _nouns(domain: Domain) -> set[str]:
    return {form for noun in choices(domain.product) for form in (noun, *plurals(noun))}


def _words(domain: Domain) -> set[str]:
    """The words that stand for a feature by themselves."""
    phrases = (phrase for feature in domain.features.values() for phrase in choices(feature.phrases))
    words = {phrase.replace("-", "") for phrase in phrases if " " not in phrase}
    return words | {form for word in words for form in plurals(word)}
