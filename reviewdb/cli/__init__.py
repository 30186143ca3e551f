"""The command line: a thin layer over the Python API. Data goes to stdout, and all else to stderr."""

import atexit
import gc
import io
import signal
import socket
import sys
import threading

# Importing these adds their commands.
from reviewdb.cli import corrections, demo, features, loading, problems, queries, rankings, refreshing, reports  # noqa: F401
from reviewdb.cli.output import say
from reviewdb.cli.shared import app
from reviewdb.errors import ReviewdbError


def _interrupt_queries_on_signal() -> None:
    """Python handles a signal only on the main thread, which does not look up while it runs a task of DuckDB's."""
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach())

    def watch() -> None:
        while receiver.recv(1):
            from reviewdb.storage.file import interrupt_queries

            interrupt_queries()

    threading.Thread(target=watch, daemon=True).start()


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

    # At exit, Python would spend a fifth of a second looking for garbage among objects that are about to go.
    atexit.register(gc.freeze)
    signal.signal(signal.SIGINT, interrupt)
    _interrupt_queries_on_signal()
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
