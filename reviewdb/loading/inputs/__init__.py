"""Reads the user's files and frames into the warehouse, and takes reviews out again."""

from reviewdb.loading.inputs.loading import LoadSummary, load
from reviewdb.loading.inputs.options import ReadOptions
from reviewdb.loading.inputs.removal import remove
from reviewdb.loading.inputs.sources import Source, read_table
from reviewdb.loading.inputs.stage import STAGE

__all__ = ["STAGE", "LoadSummary", "ReadOptions", "Source", "load", "read_table", "remove"]
