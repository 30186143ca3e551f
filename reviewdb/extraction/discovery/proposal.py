"""Writes what discovery found as a domain file."""

import json
import textwrap

import polars as pl

from reviewdb.extraction.discovery.groups import Group
from reviewdb.extraction.domains.files import choices, feature_name, read_domain
from reviewdb.extraction.domains.spellings import plurals
from reviewdb.storage.database import Database

_HEADER = """\
# Features found in a sample of the reviews, with those that draw most opinions first.
# Rename, join or delete them and add words; then pass this file to --domain.
name = {name}

# Adds value, reliability and what else shoppers ask of any product. Delete the line to have only the features below.
extends = "general"

# What reviewers call the product itself.
product = {product}
"""


def usage(database: Database, groups: list[Group]) -> pl.DataFrame:
    """For each group, in order: the sampled reviews that use its words, their share of the sample, and an example."""
    terms = pl.DataFrame(
        [(key, *(*term.words, None)[:2]) for key, group in enumerate(groups) for term in group.terms],
        schema={"key": pl.Int32, "first": pl.String, "second": pl.String},
        orient="row",
    )
    return database.frame("stages/discovery/examples", terms=terms).sort("key").drop("key")


def name_groups(groups: list[Group]) -> dict[str, Group]:
    """Each group under its best term or, where `general` has that word, under the name of the feature there."""
    general = {
        form: feature.name
        for feature in read_domain("general").features.values()
        for phrase in choices(feature.words)
        for form in (phrase, *plurals(phrase))
    }
    named: dict[str, Group] = {}
    for group in groups:
        best = next(iter(phrases_of(group)))
        named.setdefault(general.get(best, feature_name(best)), Group([])).terms += group.terms
    return dict(sorted(named.items(), key=lambda item: -item[1].opinions))


def domain_text(database: Database, name: str, product_nouns: list[str], groups: dict[str, Group]) -> str:
    sections = [_HEADER.format(name=_toml(name), product=_toml(product_nouns))]
    for (feature, group), row in zip(
        groups.items(), usage(database, [*groups.values()]).iter_rows(named=True), strict=True
    ):
        phrases = phrases_of(group)
        counts = ", ".join(f"{phrase} {uses:,}" for phrase, uses in phrases.items())
        sections.append(
            f"[features.{feature if feature.isascii() else _toml(feature)}]\n"
            + _comment(f"In {row['reviews']:,} reviews ({row['share']:.0%}). Uses: {counts}.")
            + _comment(f"“{textwrap.shorten(row['example'], 200, placeholder=' ...')}”")
            + f"words = {_toml(list(phrases))}\n"
        )
    return "\n".join(sections)


def phrases_of(group: Group) -> dict[str, int]:
    """The group's phrases and their uses. A plural is counted with its singular, since a domain matches both."""
    singular = {form: str(term) for term in group.terms for form in plurals(str(term))}
    phrases: dict[str, int] = {}
    for term in group.terms:
        phrase = singular.get(str(term), str(term))
        phrases[phrase] = phrases.get(phrase, 0) + term.uses
    return phrases


def _toml(value: str | list[str]) -> str:
    # JSON's strings and lists are TOML's too, but for the one control character that JSON leaves bare.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _comment(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable, 116))
