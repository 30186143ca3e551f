"""Searches a sample of each category for new themes, and for new wordings of the known ones."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import classified_words, pattern_key, with_sentences
from reviewdb.analysis.themes.clustering import group
from reviewdb.analysis.themes.patterns import Patterns
from reviewdb.analysis.themes.terms import VERDICT, Terms
from reviewdb.analysis.themes.usage import FEWEST_REVIEWS, Usage
from reviewdb.storage.stages import TEXTS_IN_BATCH, Steps

FEWEST_TEXTS = 10


def discover(steps: Steps, terms: Terms) -> pl.DataFrame:
    """Store the new patterns and themes. Returns the `category` and the rarer `term` of each new pattern."""
    steps.run("searches", most_texts=TEXTS_IN_BATCH, fewest_reviews=FEWEST_REVIEWS, fewest_texts=FEWEST_TEXTS)
    stored = steps.frame("patterns")
    found = list(_search(steps, terms, stored))
    steps.delete("searched_categories", "category", matching="searches")
    steps.store("searched_categories", steps.database.select("select category, last_text_no, texts from searches"))
    if not found:
        return pl.DataFrame(schema={"category": pl.String, "term": pl.Int32})
    last_theme = steps.database.select("select coalesce(max(theme_id), 0) from internal.found_themes").item()
    new = pl.concat(found).sort("category", "polarity", "group", maintain_order=True)
    is_new_theme = pl.col("theme_id").is_null() & pl.struct("category", "polarity", "group").is_first_distinct()
    new = new.with_columns(
        pl.col("theme_id").fill_null(last_theme + is_new_theme.cum_sum()),
        *(pl.Series(terms.stems).gather(new[column]).alias(column) for column in ("one", "other")),
        is_new_theme=is_new_theme,
    ).with_row_index("pattern_no", offset=stored["pattern_no"].to_numpy().max(initial=0) + 1)
    steps.store("found_themes", new.filter("is_new_theme").select("theme_id", "category", "polarity"))
    steps.store("theme_patterns", new.select(stored.drop("category", "polarity").columns))
    return new.select("category", term=pl.col("rarer").cast(pl.Int32)).unique()


def _search(steps: Steps, terms: Terms, stored: pl.DataFrame) -> Iterator[pl.DataFrame]:
    product_no = pl.col("product_id").hash().cast(pl.Int32, wrap_numerical=True).and_(2**31 - 1).alias("product_no")
    sample = steps.frame("sample").with_columns(product_no).with_row_index()
    names = steps.frame("name_words").join(terms.vocabulary, on="word").with_columns(product_no)
    # A batch is whole categories.
    for _, batch in sample.group_by(pl.col("index").min().over("category") // TEXTS_IN_BATCH, maintain_order=True):
        sentences = with_sentences(steps, batch.drop("index", "product_id"))
        if sentences.is_empty():
            continue
        features = steps.frame("sentence_features", batch=batch.select("category", "text_no").unique())
        classified_words(sentences, terms)
        spelt = terms.spelt(names.join(batch, on="category", how="semi"), sentences["language"].unique().sort())
        parts = [each.partition_by("category", as_dict=True) for each in (spelt, features, stored)]
        for category, own in sentences.partition_by("category", as_dict=True).items():
            own_names, own_features, known = (
                part.get(category, whole.clear()) for part, whole in zip(parts, (spelt, features, stored), strict=True)
            )
            patterns = Patterns(Usage(own, terms, own_names, own_features))
            for side in (-1, 1):
                if len(new := _new_patterns(patterns, side, known.filter(polarity=side))):
                    yield new.with_columns(category=pl.lit(category[0]), polarity=side)


def _new_patterns(patterns: Patterns, side: int, known: pl.DataFrame) -> pl.DataFrame:
    """Each has the `theme_id` of the known theme that it joins, or else null."""
    usage = patterns.usage
    keys = pattern_key(usage.terms.numbered(known["one"]), usage.terms.numbered(known["other"]))
    candidates = patterns.candidates(side, known.select("theme_id", key=keys))
    if not candidates.table["theme_id"].has_nulls():
        return pl.DataFrame()
    new = group(candidates, usage).with_columns(theme_id=pl.col("theme_id").max().over("group"), was="theme_id")
    new = new.filter(pl.col("was").is_null())
    one, other = new["one"].to_numpy(), new["other"].to_numpy()
    counts = usage.counts[side]
    return new.with_columns(rarer=np.where((counts[one] < counts[other]) & (one > VERDICT), one, other))
