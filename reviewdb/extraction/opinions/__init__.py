"""Turns mentions of features and of products into comparisons, and into opinions of the reviewed product."""

from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

# A logistic regression for the chance that a comparison is right, fitted to model-labelled camera sentences that the
# tagger was not trained on.
_COMPARISONS = {
    "intercept": 0.45,
    "per_side": 0.45,  # Times the log-odds of the rival's side.
    # On a feature:
    "per_lead": 0.4,  # Times the log-odds that it goes with the winner.
    "per_evidence": 2.8,  # Times the log of the chance that it is this feature.
    "per_distance": -0.45,  # Times the log of the words between it and the rival.
    # With no feature:
    "per_length": -0.5,  # Times the log of the sentence's words.
    "agreement": 1.2,  # The sentence's own vote bears the outcome out.
    # A wrong comparison is worse than none.
    "least_score": 0.685,
    "least_brand_side": 0.8,
}
_LABELLED_REVIEWS = (
    *("products", "category_domains", "internal.counted_reviews"),
    *("internal.sentences", "internal.feature_mentions", "internal.aspect_terms"),
)
_RESULTS = ("comparisons", "brand_comparisons", "opinions")
_COMPARISON_STEPS = ("comparands", "pairs", "compared_features", "outcomes", "comparisons", "brand_comparisons")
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
    steps.run("pending_reviews", *_COMPARISON_STEPS, **_COMPARISONS)
    for batch in steps.text_batches("pending_reviews"):
        steps.run(*_OPINION_STEPS, **batch)
    steps.run("extracted_reviews")


STAGES = (
    Stage(
        name="corrections",
        version=1,
        reads=(*_LABELLED_REVIEWS, "corrections", "features", "internal.texts", "internal.vocabulary"),
        writes=("internal.corrected_sentences", "internal.corrected_votes"),
        steps=("corrected_sentences", "corrected_votes"),
        run=apply_corrections,
    ),
    Stage(
        name="opinions",
        version=3,
        title="Counting opinions",
        reads=(
            *(*_LABELLED_REVIEWS, "features", "internal.domains", "internal.vocabulary", "internal.corrected_votes"),
            *("internal.name_spans", "internal.product_mentions", "internal.linked_texts", "internal.model_names"),
        ),
        writes=(*_RESULTS, "internal.extracted_reviews"),
        caches=(*_RESULTS, "internal.extracted_reviews"),
        steps=(
            *("outside_brands", "voting_reviews", "pending_reviews"),
            *(*_COMPARISON_STEPS, *_OPINION_STEPS, "extracted_reviews"),
        ),
        run=find_opinions,
    ),
)
