"""The class that `reviewdb.open` returns. Each of its bases holds the methods of one area."""

from reviewdb.api.corrections import Corrections
from reviewdb.api.features import Features
from reviewdb.api.problems import Problems
from reviewdb.api.queries import Queries
from reviewdb.api.rankings import Rankings
from reviewdb.api.refreshing import Refreshing
from reviewdb.api.reports import Reports


class Warehouse(Refreshing, Queries, Rankings, Problems, Features, Corrections, Reports):
    """A warehouse file. It is open only during each call, and each change is all or nothing."""
