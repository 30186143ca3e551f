"""Turns mentions of features and of products into comparisons, and into opinions of the reviewed product."""

from pathlib import Path

import polars as pl

from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

WEIGHTS_FILE = Path(__file__).with_name("comparison_weights.csv")
# A wrong comparison is worse than none. `python -m reviewdb.training.comparisons` prints what each threshold gives.
LEAST_SCORE = 0.75
_LEAST_BRAND_SIDE = 0.8
_LABELLED_REVIEWS = (
    *("products", "category_domains", "internal.counted_reviews"),
    *("internal.sentences", "internal.feature_mentions", "internal.aspect_terms"),
)
_RESULTS = ("comparisons", "brand_comparisons", "opinions")
CANDIDATE_STEPS = ("comparands", "pairs", "candidates", "candidate_inputs")
_COMPARISON_STEPS = ("compared_features", "outcomes", "comparisons")
_OPINION_STEPS = ("statements", "sentence_votes", "superseded_votes", "opinions")


def apply_corrections(steps: Steps, options: RefreshOptions) -> None:
    steps.clear("corrected_sentences", "corrected_votes")
    if steps.database.select("select count(*) from corrections").item():
        steps.run("corrected_sentences", "corrected_votes")


def find_opinions(steps: Steps, options: RefreshOptions) -> None:
    """Extract them from the reviews that are new, or whose features, rivals or corrections have changed."""
    steps.run("outside_brands", "voting_reviews")
    steps.keep("extracted_reviews", "review_id", "digest", matching="voting_reviews")
    for table in _RESULTS:
        steps.keep(table, "review_id", matching="internal.extracted_reviews")
    steps.run("pending_reviews", *CANDIDATE_STEPS)
    steps.run(*_COMPARISON_STEPS, comparison_weights=pl.read_csv(WEIGHTS_FILE), least_score=LEAST_SCORE)
    steps.run("brand_comparisons", least_brand_side=_LEAST_BRAND_SIDE)
    for batch in steps.text_batches("pending_reviews"):
        steps.run(*_OPINION_STEPS, **batch)
    steps.run("extracted_reviews")


CORRECTIONS = Stage(
    name="corrections",
    version=1,
    reads=(*_LABELLED_REVIEWS, "corrections", "features", "internal.texts", "internal.vocabulary"),
    writes=("internal.corrected_sentences", "internal.corrected_votes"),
    steps=("corrected_sentences", "corrected_votes"),
    run=apply_corrections,
)
OPINIONS = Stage(
    name="opinions",
    version=4,
    title="Counting opinions",
    reads=(
        *(*_LABELLED_REVIEWS, "features", "internal.domains", "internal.vocabulary", "internal.corrected_votes"),
        *("internal.name_spans", "internal.product_mentions", "internal.linked_texts", "internal.model_names"),
    ),
    writes=(*_RESULTS, "internal.extracted_reviews"),
    caches=(*_RESULTS, "internal.extracted_reviews"),
    steps=(
        *("outside_brands", "voting_reviews", "pending_reviews", *CANDIDATE_STEPS, *_COMPARISON_STEPS),
        *("brand_comparisons", *_OPINION_STEPS, "extracted_reviews"),
    ),
    frames=("comparison_weights",),
    settings=lambda database, options: WEIGHTS_FILE.read_text(encoding="utf-8"),
    run=find_opinions,
)
STAGES = (CORRECTIONS, OPINIONS)
