"""Ratings of each feature, estimated from text. See docs/ratings.md."""

from reviewdb.analysis.ratings.batches import score_texts
from reviewdb.analysis.ratings.paper import paper_tables
from reviewdb.analysis.ratings.stage import ESTIMATORS, check_estimator, estimate_ratings

__all__ = ["ESTIMATORS", "check_estimator", "estimate_ratings", "paper_tables", "score_texts"]
