"""Domains: the features that a kind of product is ranked on, and the words that speak of them."""

from reviewdb.extraction.domains.assignment import assign_domains, choose_domain
from reviewdb.extraction.domains.files import Domain, Feature, built_in_names, read_domain

__all__ = ["Domain", "Feature", "assign_domains", "built_in_names", "choose_domain", "read_domain"]
