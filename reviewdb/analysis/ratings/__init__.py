"""The ranking model's estimates as ratings from 1 to 5, for products and for reviews. See docs/ratings.md."""

from pathlib import Path

import polars as pl

from reviewdb.analysis.ranking.votes import REVIEWS
from reviewdb.analysis.ratings import paper
from reviewdb.errors import ReviewdbError
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

ESTIMATORS = ("default", *paper.CLASSIFIERS)
# The weights of the `terms` in the view internal.review_terms, which `python -m reviewdb.training.ratings` writes.
REVIEW_WEIGHTS_FILE = Path(__file__).with_name("review_weights.jsonl")
# From this size on, the sentences that review selection samples are worth a copy of 2 MB for each domain.
MANY_REVIEWS = 100_000


def check_estimator(estimator: str) -> None:
    """Refuse an estimator that does not exist or is not installed. It is quick, so it can come before a long build."""
    if estimator not in ESTIMATORS:
        raise ReviewdbError(f"There is no estimator {estimator!r}: choose from {', '.join(ESTIMATORS)}.")
    if estimator != "default":
        paper.require_extra(f"The estimator {estimator}")


def estimate_ratings(steps: Steps, options: RefreshOptions) -> None:
    check_estimator(options.estimator)
    steps.clear("sampled_reviews", "review_weights", "review_estimates", "feature_ratings")
    steps.run("sampled_reviews")
    steps.keep("sampled_sentences", "text_no", matching="internal.sampled_reviews")
    steps.run("sampled_sentences", many_reviews=MANY_REVIEWS)
    steps.store("review_weights", pl.read_ndjson(REVIEW_WEIGHTS_FILE))
    if options.estimator != "default":
        steps.store("review_estimates", paper.guess_ratings(steps, options.estimator))
    steps.run("feature_ratings", since=options.since, until=options.until, guess_error=paper.GUESS_ERROR)


RATINGS = Stage(
    name="ratings",
    version=4,
    title="Rating",
    reads=(
        *REVIEWS,
        *("features", "internal.estimates", "internal.sentences", "internal.feature_mentions", "internal.vocabulary"),
    ),
    writes=(
        *("internal.sampled_reviews", "internal.sampled_sentences"),
        *("internal.review_weights", "internal.review_estimates", "feature_ratings"),
    ),
    caches=("internal.sampled_sentences",),
    steps=(
        *("sampled_reviews", "sampled_sentences"),
        *("rated_features", "paper_sentences", "paper_reviews", "paper_words", "feature_ratings"),
    ),
    settings=lambda database, options: (options.estimator, options.since, options.until),
    run=estimate_ratings,
)

STAGES = (RATINGS,)
