"""The stages that turn each review into one vote on each feature that it judges, and one overall."""

import polars as pl

from reviewdb.analysis.ranking import weights
from reviewdb.analysis.ranking.constants import CONSTANTS
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

# The tables behind the view internal.domain_reviews.
REVIEWS = ("internal.counted_reviews", "products", "category_domains")


def score_words(steps: Steps, options: RefreshOptions) -> None:
    steps.keep("word_scores", "text_no", matching="internal.counted_reviews")
    steps.run("unscored_texts", trained_domains=weights.trained_domains())
    if batches := steps.text_batches("unscored_texts"):
        word_weights = pl.read_parquet(weights.WORDS_FILE)
        for batch in batches:
            steps.run("word_scores", word_weights=word_weights, **weights.WORD_SCALE, **batch)


WORD_SCORES = Stage(
    name="word_scores",
    version=1,
    title="Ranking",
    reads=(*REVIEWS, "internal.labelled_texts", "internal.sentences", "internal.vocabulary"),
    writes=("internal.word_scores",),
    caches=("internal.word_scores",),
    steps=("unscored_texts", "word_scores"),
    frames=("word_weights",),
    run=score_words,
)


def cast_votes(steps: Steps, options: RefreshOptions) -> None:
    """Those of the reviews that are new, or whose opinions or ratings have changed."""
    steps.run("voters", "new_voters")
    steps.keep("votes", "review_id", matching="(from voters where is_stored)")
    steps.clear("vote_digests", "star_moments")
    steps.run("text_votes", "overall_votes", "votes", "vote_digests", "star_moments", **CONSTANTS)


VOTES = Stage(
    name="votes",
    version=3,
    title="Ranking",
    reads=(*REVIEWS, "features", "opinions", "internal.extracted_reviews", "internal.word_scores"),
    writes=("votes", "internal.vote_digests", "internal.star_moments"),
    caches=("internal.vote_digests",),
    steps=("voters", "new_voters", "text_votes", "overall_votes", "votes", "vote_digests", "star_moments"),
    run=cast_votes,
)
