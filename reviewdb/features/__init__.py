"""Finds the features that sentences speak of, and turns those mentions into opinions of the reviewed product."""

from reviewdb.storage.database import Database

__all__ = ["find_opinions", "match_features"]

# With more at a time, the joins outgrow the processor's cache and then DuckDB's memory.
TEXTS_IN_BATCH = 100_000


def match_features(database: Database) -> None:
    """Bring `internal.feature_mentions` up to date, reading only texts that are new to their domain's words."""
    for batch_no in range(database.frame("stages/features/plan_matches", batch_size=TEXTS_IN_BATCH).item()):
        database.run("stages/features/match_features", batch_no=batch_no)


def find_opinions(database: Database) -> None:
    """Rebuild `opinions` from the mentions, the products that each sentence names, and `comparisons`."""
    for batch_no in range(database.frame("stages/features/plan_opinions", batch_size=TEXTS_IN_BATCH).item()):
        for step in ("find_statements", "find_pointers", "find_opinions"):
            database.run(f"stages/features/{step}", batch_no=batch_no)
