"""Chooses each category's features from its reviews, so that nobody has to write a word list first."""

from reviewdb.extraction.discovery.proposal import missed_words, propose_domain
from reviewdb.extraction.discovery.stage import DISCOVERY

__all__ = ["DISCOVERY", "missed_words", "propose_domain"]
