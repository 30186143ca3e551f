"""Finds the features that sentences speak of, and turns those mentions into opinions of the reviewed product."""

from reviewdb.extraction.domains import assign_domains
from reviewdb.storage.batches import text_batches
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage

__all__ = ["match_features"]


def match_features(database: Database) -> None:
    """Bring `internal.feature_mentions` up to date, reading only texts that are new to their domain's words."""
    database.run("stages/features/plan_matches")
    for batch in text_batches(database, "unmatched_texts"):
        database.run("stages/features/match_features", **batch)


_MATCHES = ("internal.feature_mentions", "internal.unnamed_rivals", "internal.matched_texts")
STAGES = (
    Stage(
        name="domains",
        version=1,
        title="Choosing features",
        reads=("products", "internal.sentences"),
        writes=("category_domains", "features", "feature_words", "internal.feature_spellings", "internal.domains"),
        steps=(),
        run=lambda steps, options: assign_domains(steps.database),
    ),
    Stage(
        name="features",
        version=1,
        title="Finding features",
        reads=("internal.feature_spellings", "internal.sentences"),
        writes=_MATCHES,
        caches=_MATCHES,
        steps=(),
        run=lambda steps, options: match_features(steps.database),
    ),
)
