"""Finds the features that sentences speak of."""

from reviewdb.extraction.discovery import DISCOVERY
from reviewdb.extraction.domains.library_stage import LIBRARY
from reviewdb.extraction.domains.stage import DOMAINS
from reviewdb.extraction.features.stage import FEATURES

STAGES = (LIBRARY, DISCOVERY, DOMAINS, FEATURES)
