"""Finds the features that sentences speak of."""

from reviewdb.extraction.discovery import DISCOVERY
from reviewdb.extraction.features.stage import FEATURES

STAGES = (DISCOVERY, FEATURES)
