"""The command line: a thin layer over the Python API. Data goes to stdout, and all else to stderr."""

import gc
import sys

from reviewdb.cli import asking, changing, process
from reviewdb.cli.output import say
from reviewdb.cli.shared import app
from reviewdb.errors import ReviewdbError

__all__ = ["app", "asking", "changing", "main"]


def main() -> None:
    process.tune()
    try:
        app()
    except ReviewdbError as error:
        say(f"Error: {error}")
        sys.exit(1)
    finally:
        # The process is ending, so there is no point in searching its objects once more.
        gc.freeze()
