"""The stage that joins the model's terms and the domain's words into mentions of features."""

from reviewdb.extraction.domains.feature_library import seller_keys
from reviewdb.extraction.domains.tables import TABLES, store_domains
from reviewdb.extraction.domains.word_classes import word_class
from reviewdb.extraction.features.similarity import similar_terms
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

# How much less likely a sense is for being no feature of the domain.
DISCOUNT = 0.5
# The least score of a term's best sense.
LEAST_SCORE = 0.25


def match_features(steps: Steps, options: RefreshOptions) -> None:
    """Bring `internal.feature_mentions` up to date, reading only the texts that are new to their domain."""
    store_domains(steps)
    steps.run("wanted_texts")
    steps.keep("matched_texts", "domain", "text_no", "digest", matching="wanted_texts")
    steps.keep("feature_mentions", "domain", "text_no", matching="internal.matched_texts")
    steps.run("unmatched_texts")
    if not (batches := steps.text_batches("unmatched_texts")):
        return
    steps.run("word_forms", "spellings", "patterns")
    own_words = steps.frame("own_words")
    for batch in batches:
        steps.run("word_matches", "terms", "term_matches", seller_keys=seller_keys(), discount=DISCOUNT, **batch)
        alike = similar_terms(steps.frame("term_words", compared_words=own_words, **batch), own_words)
        steps.run("named_terms", "word_mentions", similar_terms=alike, least_score=LEAST_SCORE)
        steps.run("feature_mentions", **{name: list(word_class(name)) for name in ("negations", "hedges")}, **batch)
    steps.run("matched_texts")


_MATCHES = ("internal.feature_mentions", "internal.matched_texts")
FEATURES = Stage(
    name="features",
    version=1,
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
        "terms",
        "term_matches",
        "term_words",
        "named_terms",
        "word_mentions",
        "feature_mentions",
        "matched_texts",
    ),
    frames=("compared_words", "similar_terms"),
    run=match_features,
)
