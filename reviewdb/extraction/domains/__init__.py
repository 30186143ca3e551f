"""Domains: the features that a kind of product is ranked on, and the words that speak of them."""

from reviewdb.extraction.domains.choice import choose_domain, domain_in_use
from reviewdb.extraction.domains.files import Domain, Feature, built_in_names, read_domain

__all__ = ["Domain", "Feature", "built_in_names", "choose_domain", "domain_in_use", "read_domain"]
