"""Turns a domain's phrases into the runs of words that match them."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import polars as pl

from reviewdb.domains.files import Domain, Phrases
from reviewdb.text.words import with_words

Words = tuple[str, ...]


class _Entry(NamedTuple):
    feature: str | None
    phrase: str
    kind: str
    only_near: Phrases = ()
    not_near: Phrases = ()


_ENTRY_SCHEMA = pl.Schema(
    {
        "feature": pl.String(),
        "phrase": pl.String(),
        "kind": pl.String(),
        "only_near": pl.List(pl.String),
        "not_near": pl.List(pl.String),
    }
)


def phrase_table(domain: Domain) -> pl.DataFrame:
    """One row for each phrase of each feature, and for each phrase that is ignored or names the product."""
    entries = {(None, phrase): _Entry(None, phrase, "ignored") for phrase in _choices(domain.ignore)}
    entries |= {("overall", phrase): _Entry("overall", phrase, "product") for phrase in _choices(domain.product)}  # type: ignore[misc]
    rows = list(entries.values())
    for feature in domain.features.values():
        implied = set(_choices(feature.implied_by)) - set(_choices(feature.words))
        only_near, not_near = _by_choice(feature.only_near), _by_choice(feature.not_near)
        for phrase in dict.fromkeys(_choices(feature.phrases)):
            kind = "implied" if phrase in implied else "word"
            rows.append(_Entry(feature.name, phrase, kind, only_near.get(phrase, ()), not_near.get(phrase, ())))
    return pl.DataFrame(rows, schema=_ENTRY_SCHEMA, orient="row")


def spelling_table(phrases: pl.DataFrame) -> pl.DataFrame:
    """`phrase_table` with a row for each spelling, in `words`. A spelling that is itself listed keeps its own meaning."""
    # The tokeniser would cut "#mp" in two, so a number stands in for the # meanwhile.
    text = pl.col("phrase").str.replace_all("#", _ANY_NUMBER, literal=True)
    tokenised = with_words(phrases.select("kind", text=text))
    row_numbers, spellings, distances = [], [], []
    for row_no, (kind, words) in enumerate(tokenised.select("kind", "words").iter_rows()):
        for spelling, distance in _spellings(tuple(words), with_singular=kind == "word").items():
            row_numbers.append(row_no)
            spellings.append(spelling)
            distances.append(distance)
    return (
        phrases.with_columns(_with_plurals("only_near"), _with_plurals("not_near"))[row_numbers]
        .with_columns(spelling=pl.Series(spellings, dtype=pl.String), distance=pl.Series(distances, dtype=pl.Int8))
        .filter(pl.col("distance") == pl.col("distance").min().over("spelling"))
        .unique(["feature", "spelling"], keep="first", maintain_order=True)
        .with_columns(words=pl.col("spelling").str.replace_all(_ANY_NUMBER, "#").str.split(" "))
        .drop("spelling", "distance")
    )


_ANY_NUMBER = "9081726354"


def _choices(phrases: Phrases) -> Iterator[str]:
    for phrase in phrases:
        for parts in product(*(part.split("|") for part in phrase.lower().replace("’", "'").split())):
            if choice := " ".join(filter(None, parts)):
                yield choice


def _by_choice(neighbours: dict[str, Phrases]) -> dict[str, Phrases]:
    return {choice: tuple(_choices(words)) for phrase, words in neighbours.items() for choice in _choices((phrase,))}


def _with_plurals(column: str) -> pl.Expr:
    def forms(lists: pl.Series) -> pl.Series:
        rows = [[form for word in words for form in (word, *plurals(word))] for words in lists.to_list()]
        return pl.Series(rows, dtype=pl.List(pl.String))

    return pl.col(column).map_batches(forms, return_dtype=pl.List(pl.String))


def plurals(word: str) -> list[str]:
    if not word[-1].isalpha() or len(word) < 2 or "'" in word:
        return []
    if re.search(r"[^aeiou]y$", word):
        return [word[:-1] + "ies", word + "s"]
    if re.search(r"(s|x|z|ch|sh)$", word):
        return [word + "es"]
    if re.search(r"(ife|[aelr]f)$", word):
        return [word + "s", word.removesuffix("e")[:-1] + "ves"]
    return [word + "s", word + "es"] if word.endswith("o") and len(word) > 3 else [word + "s"]


def singulars(word: str) -> list[str]:
    guesses = [word[:-1], word[:-2], word[:-3] + "y", word[:-3] + "f", word[:-3] + "fe"]
    return [guess for guess in guesses if len(guess) > 2 and word in plurals(guess)]


def _spellings(words: Words, *, with_singular: bool) -> dict[str, int]:
    """Each spelling, its words joined by spaces, with how far it is from what was written: 0, 1 or 2."""
    if not words:
        return {}
    *start, last = words
    found = {}
    for other in plurals(last) + (singulars(last) if with_singular else []):
        found |= dict.fromkeys(_respellings((*start, other)), 2)
    return found | dict.fromkeys(_respellings(words), 1) | {" ".join(words): 0}


def _respellings(words: Words) -> list[str]:
    """The same words with other gaps between them, and with their apostrophes left out."""
    if len(words) == 1:
        return [words[0], words[0].replace("'", "") or words[0]]
    parts = " ".join(words).replace(" - ", "\t").replace(" '", "'").split(" ")
    if len(parts) == 2 and "\t" not in "".join(parts):
        first, second = parts
        joins = [" ", " - "]
        if first[-1].isalnum() and second[0].isalnum():
            joins += ["", " 's "]
        written = [first + join + second for join in joins]
    else:
        written = [gap.join(parts).replace("\t", hyphen) for gap in (" ", " - ") for hyphen in (" - ", " ", "")]
    if "'" in written[0]:
        clitic = r"(?<=\w)'(?=(?:s|d|m|ll|re|ve)\b)"
        written = [
            form
            for each in written
            for form in (re.sub(clitic, " '", each), each.replace("'", ""), re.sub(r" ?'s\b", "", each))
        ]
    return written
