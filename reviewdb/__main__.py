"""Runs the command line as `python -m reviewdb`."""

from reviewdb.cli import main

main()
