"""The command line: a thin layer over the Python API. Data goes to stdout, and all else to stderr."""

import io
import signal
import sys
import threading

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
    interruptions = []

    def interrupt(*_: object) -> None:
        interruptions.append(True)
        # Some libraries swallow the exception, so it is raised until the command ends, but not during a clean-up.
        again = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
        again.daemon = True
        again.start()
        if sys.exception() is None:
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except BaseException as error:
        # DuckDB, Polars and a half-finished import each turn Ctrl-C into an error of their own.
        if interruptions:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            say("Interrupted.")
            sys.exit(130)
        if not isinstance(error, ReviewdbError):
            raise
        say(f"Error: {error}")
        sys.exit(1)
