"""The stages that find themes and count them."""

from collections.abc import Iterator

import polars as pl

from reviewdb.analysis.themes.clauses import Clauses
from reviewdb.analysis.themes.discovery import search
from reviewdb.analysis.themes.matching import matches
from reviewdb.analysis.themes.patterns import FEWEST_REVIEWS
from reviewdb.analysis.themes.terms import Terms
from reviewdb.analysis.themes.usage import Usage
from reviewdb.analysis.themes.words import read_words
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import TEXTS_IN_BATCH, Stage, Steps

READ_REVIEWS = ("internal.counted_reviews", "internal.labelled_texts")
# A smaller category seldom has a theme, and a file may have thousands of them.
FEWEST_TEXTS = 30
_BY_TEXT, _TEXT = ("themed_texts", "theme_matches"), ("category", "text_no")
_PATTERN = ("pattern_no", "theme_id", "one", "other", "share", "belongs", "product_id", "is_fault", "is_wished")


def find_themes(steps: Steps, options: RefreshOptions) -> None:
    steps.run("product_numbers", "texts")
    steps.keep("themed_texts", *_TEXT, "is_low", matching="texts")
    steps.keep("theme_matches", *_TEXT, matching="internal.themed_texts")
    steps.run("theme_labels")
    steps.keep("theme_labels", "text_no", matching="texts")
    terms = Terms(steps.database.select("from internal.vocabulary"))
    steps.run("searches", most_texts=TEXTS_IN_BATCH, fewest_reviews=FEWEST_REVIEWS, fewest_texts=FEWEST_TEXTS)
    if len(searches := steps.database.select("select category, last_text_no, texts from searches")):
        steps.delete("searched_categories", "category", matching="searches")
        steps.store("searched_categories", searches)
        steps.run("sample")
        _search_sample(steps, terms)
    patterns, texts = steps.frame("patterns"), steps.frame("unmatched_texts")
    wanted = texts.join(patterns, on="category", how="semi", maintain_order="left")
    for words in read_words(steps, wanted, terms, for_search=False):
        steps.store("theme_matches", matches(Clauses(words), patterns.filter(category=words.category)))
    steps.store("themed_texts", texts.drop("product_no"))
    steps.run("used_patterns")
    steps.keep("theme_patterns", "pattern_no", matching="used_patterns")


def _search_sample(steps: Steps, terms: Terms) -> None:
    """Store the new themes and patterns, and match the texts that were read for them."""
    for table in _BY_TEXT:
        steps.delete(table, *_TEXT, matching="sample")
    stored, new_patterns = steps.frame("patterns"), []
    for usage in read_sample(steps, terms):
        category = usage.clauses.words.category
        known = stored.filter(category=category)
        if len(found := search(usage, known)):
            new_patterns.append(_store(steps, found.with_columns(category=pl.lit(category))))
            known = steps.frame("patterns").filter(category=category)
        steps.store("theme_matches", matches(usage.clauses, known))
    if new_patterns:
        _unmatch_texts_with(pl.concat(new_patterns), steps, terms)
    steps.store("themed_texts", steps.database.select("select category, text_no, is_low from sample"))


def read_sample(steps: Steps, terms: Terms) -> Iterator[Usage]:
    brands = steps.frame("brand_words")
    for words in read_words(steps, steps.database.select("from sample"), terms, for_search=True):
        yield Usage(Clauses(words), terms.spelt(brands.filter(category=words.category), words.languages))


def _store(steps: Steps, found: pl.DataFrame) -> pl.DataFrame:
    """Number and store what is new. Returns the new patterns."""
    last_theme, last_pattern = steps.frame("last_numbers").row(0)
    is_new_theme = (pl.col("leader") == pl.col("pattern")) & ~pl.col("is_known")
    theme_id = pl.col("theme_id").fill_null(last_theme + is_new_theme.cum_sum())
    found = found.with_columns(theme_id).with_columns(pl.col("theme_id").first().over("polarity", "leader"))
    families = found.select("polarity", family="pattern", family_id="theme_id")
    themes = found.filter(is_new_theme).join(families, on=["polarity", "family"], maintain_order="left")
    steps.store("found_themes", themes.select("theme_id", "category", "polarity", "family_id"))
    best = found.filter(pl.col("theme_id").is_first_distinct(), ~pl.col("has_label").fill_null(False))
    specificity = pl.col("claim") * pl.col("specific")
    steps.store("theme_labels", best.select("theme_id", "text_no", label="wording", specificity=specificity))
    new = found.filter(is_known=False).with_row_index("pattern_no", offset=last_pattern + 1)
    products = steps.database.select("from product_numbers")
    steps.store("theme_patterns", new.join(products, on="product_no", maintain_order="left").select(_PATTERN))
    return new.select("category", "pattern_no", "one", "other")


def _unmatch_texts_with(new_patterns: pl.DataFrame, steps: Steps, terms: Terms) -> None:
    """Older texts are matched with new patterns too, or else every new theme would look like a rise."""
    matched = steps.database.select("select distinct category from internal.themed_texts")
    if len(new_patterns := new_patterns.join(matched, on="category")):
        stems = (
            new_patterns.unpivot(["one", "other"], index=["category", "pattern_no"])
            .select("category", "pattern_no", stem=pl.col("value").str.strip_prefix("¬"))
            .filter(pl.col("stem") != "!")
            .with_columns(needed=pl.col("stem").n_unique().over("pattern_no"))
        )
        languages = steps.database.select("select distinct language from internal.read_reviews")["language"].sort()
        steps.run("stale_texts", new_words=stems.join(terms.words_of(stems["stem"], languages), on="stem"))
        for table in _BY_TEXT:
            steps.delete(table, *_TEXT, matching="stale_texts")


_CACHES = ("internal.searched_categories", "internal.themed_texts", "internal.theme_matches")
THEMES = Stage(
    name="themes",
    version=4,
    title="Finding themes",
    reads=(
        *READ_REVIEWS,
        "products",
        "internal.texts",
        "internal.vocabulary",
        "internal.sentences",
        "internal.aspect_terms",
        "internal.name_spans",
    ),
    writes=("internal.found_themes", "internal.theme_labels", "internal.theme_patterns", *_CACHES),
    caches=_CACHES,
    steps=(
        "product_numbers",
        "texts",
        "theme_labels",
        "searches",
        "sample",
        "patterns",
        "brand_words",
        "sentences",
        "spans",
        "last_numbers",
        "stale_texts",
        "unmatched_texts",
        "used_patterns",
    ),
    frames=("batch", "new_words"),
    run=find_themes,
)

PROBLEMS = Stage(
    name="problems",
    version=4,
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
        "internal.theme_labels",
        "internal.theme_matches",
    ),
    writes=("theme_mentions", "themes", "product_themes"),
    steps=("shown_themes", "mentions", "theme_mentions", "themes", "product_themes"),
    settings=lambda database, options: (options.since, options.until),
    run=lambda steps, options: steps.rebuild(since=options.since, until=options.until),
)
