"""Retrain the tagger: `python -m reviewdb.training --help`. Needs the `train` extra."""
