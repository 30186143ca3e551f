"""Stores each review once, whichever files hold it, and takes reviews out again."""

from reviewdb.loading.storing.loader import LoadSummary, load
from reviewdb.loading.storing.removal import remove
from reviewdb.loading.storing.stages import LOAD, REMOVE

__all__ = ["LOAD", "REMOVE", "LoadSummary", "load", "remove"]
