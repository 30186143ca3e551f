"""Finds the features that sentences speak of, and turns those mentions into opinions of the reviewed product."""

from reviewdb.storage.database import Database

__all__ = ["find_opinions", "match_features"]


def match_features(database: Database) -> None:
    """Bring `internal.feature_mentions` up to date, reading only texts that are new to their domain's words."""
    database.run("stages/features/match_features")


def find_opinions(database: Database) -> None:
    """Rebuild `opinions` from the mentions, the products that each sentence names, and `comparisons`."""
    for step in ("find_statements", "find_pointers", "find_opinions"):
        database.run(f"stages/features/{step}")
