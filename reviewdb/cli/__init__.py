"""The command line: a thin layer over the Python API. Data goes to stdout, and all else to stderr."""

import sys

from reviewdb.cli import corrections, demo, features, loading, problems, queries, rankings, refreshing, reports
from reviewdb.cli.output import say
from reviewdb.cli.shared import app
from reviewdb.errors import ReviewdbError

__all__ = [
    "app",
    "corrections",
    "demo",
    "features",
    "loading",
    "main",
    "problems",
    "queries",
    "rankings",
    "refreshing",
    "reports",
]


def main() -> None:
    try:
        app()
    except ReviewdbError as error:
        say(f"Error: {error}")
        sys.exit(1)
