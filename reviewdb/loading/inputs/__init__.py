"""Reads the user's files and frames as rows of reviews or of products."""

from reviewdb.loading.inputs.options import ReadOptions
from reviewdb.loading.inputs.sources import Source, read_table

__all__ = ["ReadOptions", "Source", "read_table"]
