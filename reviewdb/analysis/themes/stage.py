"""The stages that find themes and count them."""

import polars as pl

from reviewdb.analysis.themes.discovery import discover
from reviewdb.analysis.themes.labels import label_themes
from reviewdb.analysis.themes.matching import match_texts
from reviewdb.analysis.themes.terms import Terms
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

READ_REVIEWS = ("internal.counted_reviews", "internal.labelled_texts")
_BY_TEXT = ("themed_texts", "theme_matches")


def find_themes(steps: Steps, options: RefreshOptions) -> None:
    steps.run("texts")
    for table in _BY_TEXT:
        steps.keep(table, "category", "text_no", "is_low", matching="texts")
    terms = Terms(steps.database.select("from internal.vocabulary"))
    last_theme = steps.database.select("select coalesce(max(theme_id), 0) from internal.found_themes").item()
    _unmatch_texts_with(discover(steps, terms, last_theme), steps, terms)
    match_texts(steps, terms)
    steps.run("used_patterns")
    steps.keep("theme_patterns", "pattern_no", matching="used_patterns")
    label_themes(steps, terms, last_theme)


def _unmatch_texts_with(new_terms: pl.DataFrame, steps: Steps, terms: Terms) -> None:
    """Older texts are matched with new patterns too, or else every new theme would look like a rise."""
    matched = steps.database.select("select distinct category from internal.themed_texts")
    if len(new_terms := new_terms.join(matched, on="category")):
        languages = steps.database.select("select distinct language from internal.read_reviews")["language"].sort()
        new_words = terms.spelt(terms.vocabulary, languages).join(new_terms, on="term")
        steps.run("stale_texts", new_words=new_words.select("category", "word_id").unique())
        for table in _BY_TEXT:
            steps.delete(table, "category", "text_no", matching="stale_texts")


_CACHES = ("internal.searched_categories", "internal.themed_texts", "internal.theme_matches")
THEMES = Stage(
    name="themes",
    version=1,
    title="Finding themes",
    reads=(
        *READ_REVIEWS,
        "products",
        "category_domains",
        "internal.vocabulary",
        "internal.sentences",
        "internal.aspect_terms",
        "internal.name_spans",
        "internal.feature_mentions",
    ),
    writes=("internal.found_themes", "internal.theme_patterns", *_CACHES),
    caches=_CACHES,
    steps=(
        "texts",
        "searches",
        "sample",
        "name_words",
        "sentences",
        "spans",
        "sentence_features",
        "patterns",
        "stale_texts",
        "unmatched_texts",
        "used_patterns",
        "unlabelled_themes",
        "examples",
    ),
    frames=("batch", "new_words"),
    run=find_themes,
)

PROBLEMS = Stage(
    name="problems",
    version=1,
    reads=(
        *READ_REVIEWS,
        "products",
        "category_domains",
        "misfits",
        "opinions",
        "internal.product_mentions",
        "internal.corrected_votes",
        "internal.domains",
        "internal.found_themes",
        "internal.theme_matches",
    ),
    writes=("theme_mentions", "themes", "product_themes"),
    steps=("shown_themes", "mentions", "theme_mentions", "themes", "product_themes"),
    settings=lambda database, options: (options.since, options.until),
    run=lambda steps, options: steps.rebuild(since=options.since, until=options.until),
)
