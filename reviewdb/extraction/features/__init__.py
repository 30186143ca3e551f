"""Finds the features that sentences speak of, and turns those mentions into opinions of the reviewed product."""

from reviewdb.storage.batches import text_batches
from reviewdb.storage.database import Database

__all__ = ["find_opinions", "match_features"]


def match_features(database: Database) -> None:
    """Bring `internal.feature_mentions` up to date, reading only texts that are new to their domain's words."""
    database.run("stages/features/plan_matches")
    for batch in text_batches(database, "unmatched_texts"):
        database.run("stages/features/match_features", **batch)


def find_opinions(database: Database) -> None:
    """Rebuild `opinions` from the mentions, the products that each sentence names, and `comparisons`."""
    database.run("stages/features/plan_opinions")
    for batch in text_batches(database, "reviews_to_judge"):
        for step in ("find_statements", "find_pointers", "find_opinions"):
            database.run(f"stages/features/{step}", **batch)
