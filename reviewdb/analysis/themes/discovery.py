"""Searches a sample of each category for new themes, and for new wordings of the known ones."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from reviewdb.analysis.themes.claims import with_claims
from reviewdb.analysis.themes.clauses import Clauses, pattern_key
from reviewdb.analysis.themes.clustering import Clustering
from reviewdb.analysis.themes.patterns import Patterns
from reviewdb.analysis.themes.profiles import unit
from reviewdb.analysis.themes.terms import NEGATED, SENTIMENT, Terms
from reviewdb.analysis.themes.usage import FEWEST_REVIEWS, Usage
from reviewdb.analysis.themes.words import Words, read_sentences
from reviewdb.storage.stages import TEXTS_IN_BATCH, Steps

FEWEST_TEXTS = 10
RARE_SYNONYM = 0.65


def discover(steps: Steps, terms: Terms, last_theme: int) -> pl.DataFrame:
    """Store the new patterns and themes. Returns the `category` and the rarer `term` of each new pattern."""
    steps.run("searches", most_texts=TEXTS_IN_BATCH, fewest_reviews=FEWEST_REVIEWS, fewest_texts=FEWEST_TEXTS)
    searches, stored = (
        steps.database.select("select category, last_text_no, texts from searches"),
        steps.frame("patterns"),
    )
    found = list(_search(steps, terms, stored)) if len(searches) else []
    steps.delete("searched_categories", "category", matching="searches")
    steps.store("searched_categories", searches)
    if not found:
        return pl.DataFrame(schema={"category": pl.String, "term": pl.Int32})
    # A theme's first pattern is its leader.
    new = pl.concat(found).sort("category", "polarity", "group", ~pl.col("leads"), maintain_order=True)
    is_new_theme = pl.col("theme_id").is_null() & pl.struct("category", "polarity", "group").is_first_distinct()
    new = new.with_columns(
        pl.col("theme_id").fill_null(last_theme + is_new_theme.cum_sum()),
        terms.stems(new["one"]),
        terms.stems(new["other"]),
        is_new_theme=is_new_theme,
    ).with_row_index("pattern_no", offset=stored["pattern_no"].to_numpy().max(initial=0) + 1)
    steps.store("found_themes", new.filter("is_new_theme").select("theme_id", "category", "polarity", "is_vague"))
    steps.store("theme_patterns", new.select(stored.drop("category", "polarity").columns))
    return new.select("category", term=pl.col("rarer").cast(pl.Int32)).unique()


def _search(steps: Steps, terms: Terms, stored: pl.DataFrame) -> Iterator[pl.DataFrame]:
    sample = steps.frame("sample").with_columns(product_no=pl.col("product_id").rank("dense")).with_row_index()
    products = sample.select("product_id", "product_no").unique()
    names = steps.frame("name_words").join(terms.vocabulary, on="word").join(products, on="product_id")
    # A batch is whole categories.
    for _, batch in sample.group_by(pl.col("index").min().over("category") // TEXTS_IN_BATCH, maintain_order=True):
        sentences, spans = read_sentences(steps, batch.drop("index", "product_id"), with_phrases=True)
        features = steps.frame("sentence_features", batch=batch.select("category", "text_no").unique())
        for (category,), own in sentences.partition_by("category", as_dict=True).items():
            own_spans = spans.filter(pl.col("text_no").is_in(own["text_no"].unique().implode()))
            clauses = Clauses(Words(own, own_spans, terms))
            own_names = terms.spelt(names.filter(category=category), own["language"].unique().sort())
            patterns = Patterns(Usage(clauses, own_names, features.filter(category=category)))
            # New praise can wait for a search of the whole.
            for side in (-1, 1) if own["is_recent"].all() else (-1,):
                if len(new := _new_patterns(patterns, side, stored.filter(category=category, polarity=side))):
                    yield new.with_columns(category=pl.lit(category), polarity=side)


def _new_patterns(patterns: Patterns, side: int, known: pl.DataFrame) -> pl.DataFrame:
    """Each has the `theme_id` of the known theme that it joins, or else null."""
    usage = patterns.usage
    keys = pattern_key(usage.terms.numbered(known["one"]), usage.terms.numbered(known["other"]))
    candidates = patterns.candidates(side, known.select("theme_id", "pattern_no", key=keys))
    if candidates["is_known"].all():
        return pl.DataFrame()
    clustering = Clustering(with_claims(candidates, usage), usage)
    if not clustering.can_lead.any():
        return pl.DataFrame()
    new = (
        clustering.table()
        .with_columns(pl.col("theme_id").max().over("group"))
        .filter(is_known=False)
        .drop("pattern_no")
    )
    new = pl.concat([new, _rare_synonyms(new.filter("is_denial"), usage)]) if side < 0 else new
    one, other, counts = new["one"].to_numpy(), new["other"].to_numpy(), usage.counts[side]
    return new.with_columns(rarer=np.where((counts[one] < counts[other]) & (one != SENTIMENT), one, other) & ~NEGATED)


def _rare_synonyms(denials: pl.DataFrame, usage: Usage) -> pl.DataFrame:
    """Negated words too rare to be patterns themselves, as wordings of their like: "can't log", "can't login"."""
    terms = np.arange(len(usage.is_usable))
    rare = terms[(terms & NEGATED > 0) & (usage.counts[-1] > 0) & ~usage.is_usable & ~usage.is_general]
    if denials.is_empty() or not len(rare):
        return denials.clear()
    vectors = (unit(usage.terms.vectors(usage.spellings[each])) for each in (rare, denials["one"].to_numpy()))
    cosines = next(vectors) @ next(vectors).T
    is_like = cosines.max(1) >= RARE_SYNONYM
    return denials[cosines.argmax(1)[is_like]].with_columns(one=rare[is_like], other=rare[is_like], leads=False)
