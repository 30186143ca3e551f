"""The stage that chooses features for the categories that the user gave no domain."""

from collections import Counter, defaultdict
from dataclasses import replace

import polars as pl

from reviewdb.extraction.discovery.selection import (
    ENOUGH_OPINIONS,
    Sample,
    built_in_nouns,
    fitting_built_in,
    with_features,
)
from reviewdb.extraction.domains.choice import chosen_domains
from reviewdb.extraction.domains.discovered import ENOUGH_REVIEWS, SMALL_CATEGORIES, Discovered, stored_discoveries
from reviewdb.extraction.domains.feature_library import attribute_keys, library
from reviewdb.extraction.domains.library_phrases import library_digest, library_phrases
from reviewdb.extraction.domains.word_classes import word_class
from reviewdb.options import RefreshOptions
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage, Steps

SAMPLED_TEXTS = 3_000
# Many categories share this many texts, but each gets the least sample.
ALL_SAMPLED_TEXTS, LEAST_SAMPLED_TEXTS = 100_000, 100
# A category is sampled again when it has grown by this factor.
GROWTH = 1.05
# A built-in domain is considered if this share of the reviews use one of its nouns, or the category's name ends in one.
LEAST_NOUN_SHARE = 0.1

_SCHEMA = {
    "category": pl.String(),
    "reviews": pl.Int32(),
    "built_in": pl.String(),
    "product": pl.List(pl.String),
    "library_keys": pl.List(pl.String),
    "new_features": pl.List(pl.List(pl.String)),
}


def discover(steps: Steps, options: RefreshOptions) -> None:
    if steps.database.select("from internal.library_phrases limit 1").is_empty():
        steps.store("library_phrases", library_phrases())
    open_categories = {category for category, domain in chosen_domains(steps.database).items() if domain is None}
    if not open_categories:
        return
    sizes = dict(steps.frame("category_sizes").iter_rows())
    stored = stored_discoveries(steps.database)
    found = {category: each for category, each in stored.items() if category in sizes}
    due = [category for category in sorted(open_categories) if _is_due(found.get(category), sizes[category])]
    samples = draw_samples(steps, {category: category for category in due})
    for category in due:
        found[category] = _choice(category, sizes[category], found.get(category), samples[category])

    if small := [name for name in sorted(open_categories) if found[name].is_small and not found[name].built_in]:
        pooled, size = stored.get(SMALL_CATEGORIES), sum(sizes[category] for category in small)
        if pooled is None or _is_due(replace(pooled, built_in=None), size):
            earlier = pooled if pooled and not pooled.built_in else None
            pooled = _choice(SMALL_CATEGORIES, size, earlier, _pooled_sample(steps, small, found))
        found[SMALL_CATEGORIES] = pooled
    if found != stored:
        steps.clear("discovered_domains")
        steps.store("discovered_domains", pl.DataFrame([vars(each) for each in found.values()], _SCHEMA))


def _is_due(earlier: Discovered | None, size: int) -> bool:
    if earlier is None or earlier.is_small:
        return earlier is None or earlier.reviews != size
    return not earlier.built_in and size >= GROWTH * earlier.reviews


def _choice(category: str, size: int, earlier: Discovered | None, sample: Sample) -> Discovered:
    """A choice that was made from enough reviews is added to, and any other is made anew."""
    if earlier and not earlier.is_small:
        return with_features(replace(earlier, reviews=size), sample)
    fresh = Discovered(category, size, fitting_built_in(sample))
    is_pooled = fresh.is_small and category != SMALL_CATEGORIES
    return fresh if fresh.built_in or is_pooled else with_features(fresh, sample)


def _pooled_sample(steps: Steps, small: list[str], found: dict[str, Discovered]) -> Sample:
    """The small categories together. The built-in domain to consider is the commonest among the others."""
    sample = draw_samples(steps, dict.fromkeys(small, SMALL_CATEGORIES))[SMALL_CATEGORIES]
    usual = Counter(each.built_in for each in found.values() if each.built_in).most_common(1)
    sample.built_in = usual[0][0] if usual and sample.key_counts.total() >= ENOUGH_OPINIONS else None
    # One small category's product can be a feature of another's.
    return sample if len(small) == 1 else replace(sample, product=[], nouns={})


def draw_samples(steps: Steps, parts: dict[str, str]) -> dict[str, Sample]:
    """Sample the reviews of each part, given the part that each category belongs to."""
    samples: dict[str, Sample] = defaultdict(Sample)
    if not parts:
        return samples
    categories = pl.DataFrame({"category": list(parts), "part": list(parts.values())})
    size = min(SAMPLED_TEXTS, max(LEAST_SAMPLED_TEXTS, ALL_SAMPLED_TEXTS // categories["part"].n_unique()))
    steps.run("sampled_texts", "part_sizes", sampled_categories=categories, sampled_texts=size)
    classes = {name: list(word_class(name)) for name in ("articles", "demonstratives", "function_words", "vague_nouns")}
    steps.run("sampled_terms", by_words=is_labelled_by_rules(steps.database), **classes)
    steps.run("product_nouns", attribute_keys=list(attribute_keys()), **classes)
    for part, word in steps.database.select("select part, phrase from product_nouns").iter_rows():
        samples[part].product.append(word)
    for part, key, reviews, naming_reviews in steps.frame("key_counts").iter_rows():
        if key in library():
            samples[part].key_counts[key], samples[part].named_counts[key] = reviews, naming_reviews
    for part, phrase, reviews in steps.frame("judged_nouns").iter_rows():
        samples[part].nouns[phrase] = reviews

    for part in set(parts.values()):
        samples[part].built_in = built_in_nouns().get(part.lower().rpartition(" ")[2])
    nouns = pl.DataFrame(list(built_in_nouns().items()), ["word", "domain"], orient="row")
    limits = {"least_share": LEAST_NOUN_SHARE, "enough_reviews": ENOUGH_REVIEWS}
    for part, domain in steps.frame("noun_uses", built_in_nouns=nouns, **limits, **classes).iter_rows():
        samples[part].built_in = domain
    return samples


def is_labelled_by_rules(database: Database) -> bool:
    """The rules label whole sentences and mark no terms, so words alone must find the features."""
    return database.select("select 1 from internal.sentences where polarities is not null limit 1").is_empty()


DISCOVERY = Stage(
    name="discovery",
    version=2,
    title="Choosing features",
    reads=(
        "products",
        "internal.counted_reviews",
        "internal.labelled_texts",
        "internal.sentences",
        "internal.aspect_terms",
        "internal.name_spans",
        "internal.vocabulary",
    ),
    writes=("internal.library_phrases", "internal.discovered_domains"),
    caches=("internal.library_phrases",),
    settings=lambda database, options: library_digest(),
    steps=(
        "category_sizes",
        "sampled_texts",
        "part_sizes",
        "sampled_terms",
        "product_nouns",
        "key_counts",
        "judged_nouns",
        "noun_uses",
    ),
    frames=("sampled_categories", "built_in_nouns"),
    run=discover,
)
