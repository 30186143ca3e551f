"""Ratings of each feature, estimated from text. See docs/ratings.md."""

from reviewdb.analysis.ratings.batches import score_texts
from reviewdb.analysis.ratings.paper import paper_tables
from reviewdb.analysis.ratings.stage import ESTIMATORS, check_estimator, estimate_ratings
from reviewdb.storage.stages import Stage

__all__ = ["ESTIMATORS", "check_estimator", "estimate_ratings", "paper_tables", "score_texts"]

STAGES = (
    Stage(
        name="text_scores",
        version=1,
        title="Rating",
        reads=("internal.sentences",),
        writes=("internal.text_scores",),
        caches=("internal.text_scores",),
        steps=(),
        run=lambda steps, options: score_texts(steps.database),
    ),
    Stage(
        name="ratings",
        version=1,
        title="Rating",
        reads=("internal.text_scores", "opinions"),
        writes=("feature_ratings",),
        steps=(),
        settings=lambda database, options: (options.estimator, options.since, options.until),
        run=lambda steps, options: estimate_ratings(steps.database, options.estimator, options.since, options.until),
    ),
)
