"""The stage that joins the model's terms and the domain's words into mentions of features."""

from reviewdb.extraction.discovery.stage import is_labelled_by_rules
from reviewdb.extraction.domains.feature_library import seller_keys
from reviewdb.extraction.domains.tables import TABLES, store_domains
from reviewdb.extraction.domains.word_classes import word_class
from reviewdb.extraction.features.similarity import similar_terms
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

# Weights and thresholds on the scale of the model's probabilities, chosen on training splits and unlabelled corpora.
SCORING = {
    # What a word of a built-in domain or a description adds to its feature's score.
    "word_weight": 0.65,
    # The factors for a key that the domain lacks, and for one whose feature only stands in for it.
    "absent_factor": 0.8,
    "stand_in_factor": 0.75,
    "least_score": 0.4,
    # The chance of being right that a vote needs, and that a review's surest complaint needs.
    "least_chance": 0.6,
    "least_sole_chance": 0.35,
    "tone_weight": 1.0,
}


def match_features(steps: Steps, options: RefreshOptions) -> None:
    """Bring `internal.feature_mentions` up to date, reading only the texts that are new to their domain."""
    store_domains(steps)
    steps.run("wanted_texts")
    steps.keep("matched_texts", "domain", "text_no", "digest", matching="wanted_texts")
    steps.keep("feature_mentions", "domain", "text_no", matching="internal.matched_texts")
    steps.run("unmatched_texts")
    if not (batches := steps.text_batches("unmatched_texts")):
        return
    by_words = is_labelled_by_rules(steps.database)
    settings: dict[str, object] = {name: list(word_class(name)) for name in ("negations", "hedges")}
    settings |= SCORING | {"by_words": by_words, "seller_keys": seller_keys()}
    steps.run("word_forms", "spellings", "patterns", by_words=by_words)
    own_words = steps.frame("own_words")
    for batch in batches:
        steps.run("word_matches", **batch)
        alike = similar_terms(steps.frame("term_words", compared_words=own_words, **batch), own_words)
        steps.run("named_terms", "word_mentions", "feature_mentions", similar_terms=alike, **settings, **batch)
    steps.run("matched_texts")


_MATCHES = ("internal.feature_mentions", "internal.matched_texts")
FEATURES = Stage(
    name="features",
    version=3,
    title="Finding features",
    reads=(
        "products",
        "internal.counted_reviews",
        "internal.labelled_texts",
        "internal.sentences",
        "internal.aspect_terms",
        "internal.vocabulary",
        "internal.discovered_domains",
        "internal.library_phrases",
    ),
    writes=(*TABLES, *_MATCHES),
    caches=_MATCHES,
    steps=(
        "wanted_texts",
        "unmatched_texts",
        "word_forms",
        "spellings",
        "patterns",
        "own_words",
        "word_matches",
        "term_words",
        "named_terms",
        "word_mentions",
        "feature_mentions",
        "matched_texts",
    ),
    frames=("compared_words", "similar_terms"),
    run=match_features,
)
