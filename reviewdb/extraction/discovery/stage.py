"""The stage that chooses features for the categories that the user gave no domain."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

import polars as pl

from reviewdb.extraction.discovery.selection import ENOUGH_OPINIONS, Sample, fitting_built_in, with_features
from reviewdb.extraction.domains.choice import chosen_domains
from reviewdb.extraction.domains.discovered import SMALL_CATEGORIES, Discovered, stored_discoveries
from reviewdb.extraction.domains.feature_library import attribute_keys, broader, library
from reviewdb.extraction.domains.files import built_in_names, choices, read_domain
from reviewdb.extraction.domains.library_phrases import library_digest, library_phrases
from reviewdb.extraction.domains.spellings import plurals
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
# A figurative feature counts only if this share of its opinions name it: a "delicious" perfume has no taste.
LEAST_NAMED_SHARE = 0.12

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
    settled = {category: each for category, each in stored.items() if not each.is_small}
    found = {category: each for category, each in settled.items() if category in sizes}
    due = {
        category: replace(settled.get(category, Discovered(category, 0)), reviews=sizes[category])
        for category in sorted(open_categories)
        if category not in settled
        or not (settled[category].built_in or sizes[category] < GROWTH * settled[category].reviews)
    }
    samples = draw_samples(steps, {category: category for category in due})
    for category, earlier in due.items():
        if category not in settled and (built_in := fitting_built_in(samples[category])):
            found[category] = replace(earlier, built_in=built_in)
        else:
            found[category] = earlier if earlier.is_small else with_features(earlier, samples[category])
    found |= _pooled(found, samples, settled.get(SMALL_CATEGORIES))
    steps.clear("discovered_domains")
    steps.store("discovered_domains", pl.DataFrame([vars(each) for each in found.values()], _SCHEMA))


def _pooled(
    found: dict[str, Discovered], samples: dict[str, Sample], earlier: Discovered | None
) -> dict[str, Discovered]:
    """One choice for the small categories that have none: their neighbours' built-in domain, or features to share."""
    small = [each for each in found.values() if each.is_small and not each.built_in]
    if not small:
        return {}
    usual = Counter(each.built_in for each in found.values() if each.built_in)
    # One small category's product can be a feature of another's.
    product = samples[small[0].category].product if len(small) == 1 else []
    pool = Sample(built_ins=[name for name, _ in usual.most_common(1)], product=product)
    for each in small:
        pool.key_counts.update(samples[each.category].key_counts)
    if not earlier and pool.key_counts.total() >= ENOUGH_OPINIONS and (built_in := fitting_built_in(pool)):
        return {each.category: replace(each, built_in=built_in) for each in small}
    earlier = earlier or Discovered(SMALL_CATEGORIES, 0)
    reviews = max(earlier.reviews, sum(each.reviews for each in small))
    return {SMALL_CATEGORIES: with_features(replace(earlier, reviews=reviews), pool)}


def draw_samples(steps: Steps, parts: dict[str, str]) -> dict[str, Sample]:
    """Sample the reviews of each part, given the part that each category belongs to."""
    samples: dict[str, Sample] = defaultdict(Sample)
    if not parts:
        return samples
    categories = pl.DataFrame({"category": list(parts), "part": list(parts.values())})
    size = min(SAMPLED_TEXTS, max(LEAST_SAMPLED_TEXTS, ALL_SAMPLED_TEXTS // categories["part"].n_unique()))
    steps.run("sampled_texts", "part_sizes", sampled_categories=categories, sampled_texts=size)
    classes = {name: list(word_class(name)) for name in ("articles", "demonstratives", "function_words")}
    steps.run("sampled_terms", by_words=is_labelled_by_rules(steps.database), **classes)
    steps.run("product_nouns", attribute_keys=list(attribute_keys()), **classes)
    for part, word in steps.database.select("select part, phrase from product_nouns").iter_rows():
        samples[part].product.append(word)
    figurative = [key for key, entry in library().items() if entry.is_figurative]
    counts = steps.frame("key_counts", figurative_keys=figurative)
    unnamed = counts.filter(pl.col("library_key").is_in(figurative), pl.col("named_share") < LEAST_NAMED_SHARE)
    passed_over = set(unnamed.select("part", "library_key").iter_rows())
    for part, key, reviews, _ in counts.iter_rows():
        if key in library() and passed_over.isdisjoint((part, whole) for whole in (key, *broader(key))):
            samples[part].key_counts[key] = reviews
    for part, phrase, reviews in steps.frame("judged_nouns").iter_rows():
        samples[part].nouns[phrase] = reviews

    nouns = pl.DataFrame(list(_built_in_nouns().items()), ["word", "domain"], orient="row")
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for part, domain, count, share in steps.frame("noun_uses", built_in_nouns=nouns).sort("domain").iter_rows():
        if share >= LEAST_NOUN_SHARE:
            uses[part][domain] = count
    for part in set(parts.values()):
        if named := _built_in_nouns().get(part.lower().rpartition(" ")[2]):
            uses[part][named] += 1
        samples[part].built_ins = [domain for domain, _ in uses[part].most_common()]
    return samples


def is_labelled_by_rules(database: Database) -> bool:
    """The rules label whole sentences and mark no terms, so words alone must find the features."""
    return database.select("select 1 from internal.sentences where polarities is not null limit 1").is_empty()


@cache
def _built_in_nouns() -> dict[str, str]:
    return {
        form: name
        for name in built_in_names()
        if name != "general"
        for noun in choices(read_domain(name).product)
        for form in (noun, *plurals(noun))
    }


DISCOVERY = Stage(
    name="discovery",
    version=1,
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
