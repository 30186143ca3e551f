"""Shows what discovery finds: as a domain file to edit, or as what the domain in use misses."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.extraction.discovery.selection import Sample, synonym_groups, with_features
from reviewdb.extraction.discovery.stage import DISCOVERY, draw_samples
from reviewdb.extraction.domains.choice import categories_named
from reviewdb.extraction.domains.descriptions import library_features
from reviewdb.extraction.domains.discovered import Discovered, domain_file, domain_name
from reviewdb.extraction.domains.feature_library import with_stand_ins
from reviewdb.storage.database import Database

_HEADER = """\
# The features that a sample of the reviews judges most. Edit this file, then pass it to --domain.
# `library` names the features of reviewdb's library that each one takes. To join two, put both names in one list.
# A feature of your own needs only a heading and a description = "What it covers."
"""
_MISSED = 25


def propose_domain(database: Database, *, category: str | None = None, top: int) -> str:
    """A domain file with the `top` features that reviewers judge most, in one category or in all together."""
    if top < 1:
        raise ReviewdbError(f"Cannot propose {top} features. Ask for 1 or more.")
    name = domain_name(category and categories_named(database, category)[0])
    with _sampled(database, category) as sample:
        domain = with_features(Discovered(name, 0), sample, top).domain(name)
        groups = [(feature, key, None) for key, (feature, _) in with_stand_ins(library_features(domain)).items()]
        usage = _usage(database, groups, {name: list(each.words) for name, each in domain.features.items()})
    comments = {
        feature: _comment(f"{domain.features[feature].label}: judged in {reviews:,} reviews ({share:.0%}).")
        + _comment(", ".join(phrases))
        + _comment(f"“{textwrap.shorten(example, 200, placeholder=' ...')}”")
        for feature, reviews, share, phrases, example in usage.iter_rows()
    }
    return _HEADER + domain_file(domain, comments)


def missed_words(database: Database, category: str | None = None) -> pl.DataFrame:
    """What reviewers judge that counts for no feature: words, sampled reviews, their share, and an example."""
    with _sampled(database, category) as sample:
        missed = dict(database.frame("api/features/missed_terms").iter_rows())
        groups = synonym_groups(missed, unlike=sample.product)
        usage = _usage(database, [], {", ".join(words): words for words, _ in groups})
    usage = usage.sort("reviews", "feature", descending=[True, False]).head(_MISSED)
    return usage.select(pl.col("feature").alias("words"), "reviews", pl.col("share").round(3), "example")


@contextmanager
def _sampled(database: Database, category: str | None) -> Iterator[Sample]:
    parts = dict.fromkeys(categories_named(database, category), "")
    with DISCOVERY.open(database) as steps:
        yield draw_samples(steps, parts)[""]


def _usage(database: Database, keys: list[tuple[str, str, None]], words: dict[str, list[str]]) -> pl.DataFrame:
    rows = [*keys, *((feature, None, phrase) for feature, phrases in words.items() for phrase in phrases)]
    groups = pl.DataFrame(rows, dict.fromkeys(["feature", "library_key", "phrase"], pl.String), orient="row")
    return database.frame("api/features/usage", groups=groups)


def _comment(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable, 116))
