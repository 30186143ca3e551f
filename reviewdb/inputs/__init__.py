"""Reads the user's files and frames into the warehouse, and takes reviews out again."""

from reviewdb.inputs.loading import LoadSummary, load
from reviewdb.inputs.removal import remove
from reviewdb.inputs.sources import Source

__all__ = ["LoadSummary", "Source", "load", "remove"]
