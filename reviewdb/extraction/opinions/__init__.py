"""Turns mentions of features and of products into comparisons, and into opinions of the reviewed product."""

from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

# A comparison's score is the product of the model's probabilities and of these discounts. They and the threshold
# were chosen on model-labelled camera sentences. A wrong comparison is worse than none.
_COMPARISONS = {
    "unspoken_side": 0.9,  # The reviewed product is only implied.
    "per_word": 0.985,  # Of the sentence.
    "per_clause_break": 0.85,  # Between the feature and the rival.
    "per_other_feature": 0.8,  # That the sentence names.
    "no_vote": 0.7,  # No praise or complaint bears the outcome out.
    "per_word_overall": 0.98,  # Further, where no feature is compared.
    "contrary_sentence": 0.4,  # No feature is compared, and the sentence votes against the outcome.
    "least_score": 0.345,
    "least_pair_score": 0.5,  # For brands, before the feature's discounts.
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
