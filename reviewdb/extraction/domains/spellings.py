"""Turns a domain's phrases into the runs of words that match them."""

import re
from typing import NamedTuple

import polars as pl

from reviewdb.extraction.domains.files import Domain, Phrases, choices
from reviewdb.labelling.text.words import with_words

Words = tuple[str, ...]

# The tokeniser would cut "#mp" in two, so this number stands in for the # meanwhile.
_ANY_NUMBER = "9081726354"
_EARLIER_PRODUCT = ("my|our old|older|previous|former|prior", "old|previous|other one|model", "competition")
_BEFORE_RIVAL_NOUN = "other|another|previous|last|competing"


class _Entry(NamedTuple):
    feature: str | None
    phrase: str
    kind: str
    only_near: Phrases = ()
    not_near: Phrases = ()
    always_near: Phrases = ()


_ENTRY_SCHEMA = list(zip(_Entry._fields, [pl.String()] * 3 + [pl.List(pl.String)] * 3, strict=True))


def phrase_table(domain: Domain) -> pl.DataFrame:
    """The domain's rows of `feature_words`."""
    return pl.DataFrame(_entries(domain), schema=_ENTRY_SCHEMA, orient="row")


def spelling_table(domain: Domain) -> pl.DataFrame:
    """Each spelling of each phrase, as `words`. One that is itself listed is not also another phrase's variant."""
    rivals = (*_EARLIER_PRODUCT, *(f"{_BEFORE_RIVAL_NOUN} {noun}" for noun in domain.product))
    entries = [
        *(_Entry(*entry[:3], *map(_with_plurals, entry[3:])) for entry in _entries(domain) if entry.kind != "product"),
        *(_Entry(None, phrase, "rival") for phrase in choices(rivals)),
    ]
    phrases = pl.DataFrame(entries, schema=_ENTRY_SCHEMA, orient="row")
    texts = phrases.select(text=pl.col("phrase").str.replace_all("#", _ANY_NUMBER, literal=True))
    spellings = pl.DataFrame(
        [
            (row, spelling, distance)
            for row, (entry, words) in enumerate(zip(entries, with_words(texts)["words"].to_list(), strict=True))
            for spelling, distance in _spellings(tuple(words), with_singular=entry.kind == "word").items()
        ],
        schema={"row": pl.UInt32, "spelling": pl.String, "distance": pl.Int8},
        orient="row",
    )
    return (
        spellings.filter(pl.col("distance") == pl.col("distance").min().over("spelling"))
        .join(phrases.with_row_index("row"), on="row", maintain_order="left")
        # Ignored phrases come first, so they also switch off a word of the domain that a file extends.
        .filter((pl.col("kind") == "ignored") | (pl.col("kind").first().over("spelling") != "ignored"))
        .unique(["feature", "spelling"], keep="first", maintain_order=True)
        .with_columns(words=pl.col("spelling").str.replace_all(_ANY_NUMBER, "#").str.split(" "))
        .select("feature", "kind", "words", "only_near", "not_near", "always_near")
    )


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


def _singulars(word: str) -> list[str]:
    guesses = [word[:-1], word[:-2], word[:-3] + "y", word[:-3] + "f", word[:-3] + "fe"]
    return [guess for guess in guesses if len(guess) > 2 and word in plurals(guess)]


def _entries(domain: Domain) -> list[_Entry]:
    entries = [_Entry(None, phrase, "ignored") for phrase in dict.fromkeys(choices(domain.ignore))]
    entries += [_Entry("overall", phrase, "product") for phrase in dict.fromkeys(choices(domain.product))]
    for feature in domain.features.values():
        implied = set(choices(feature.implied_by)) - set(choices(feature.words))
        rules = [_by_choice(rule) for rule in (feature.only_near, feature.not_near, feature.always_near)]
        for phrase in dict.fromkeys(choices(feature.phrases)):
            kind = "implied" if phrase in implied else "word"
            entries.append(_Entry(feature.name, phrase, kind, *(rule.get(phrase, ()) for rule in rules)))
    return entries


def _by_choice(neighbours: dict[str, Phrases]) -> dict[str, Phrases]:
    return {choice: tuple(choices(words)) for phrase, words in neighbours.items() for choice in choices((phrase,))}


def _with_plurals(words: Words) -> Words:
    return tuple(form for word in words for form in (word, *plurals(word)))


def _spellings(words: Words, *, with_singular: bool) -> dict[str, int]:
    """Each spelling, its words joined by spaces, with how far it is from what was written: 0, 1 or 2."""
    if not words:
        return {}
    *start, last = words
    found: dict[str, int] = {}
    for other in plurals(last) + (_singulars(last) if with_singular else []):
        found |= dict.fromkeys(_respellings((*start, other)), 2)
    return found | dict.fromkeys(_respellings(words), 1) | {" ".join(words): 0}


def _respellings(words: Words) -> list[str]:
    """The same words with other gaps between them, and with their apostrophes left out."""
    if len(words) == 1:
        return [words[0], words[0].replace("'", "") or words[0]]
    # A part is what stands between spaces; a tab marks a hyphen inside it.
    parts = " ".join(words).replace(" - ", "\t").replace(" '", "'").split(" ")
    written = [gap.join(parts).replace("\t", hyphen) for gap in (" ", " - ") for hyphen in (" - ", " ", "")]
    if len(words) == len(parts) == 2 and parts[0][-1].isalnum() and parts[1][0].isalnum():
        written += ["".join(parts), "'s ".join(parts)]
    clitic = r"(?<=\w)'(?=(?:s|d|m|ll|re|ve)\b)"
    return written + [
        form for each in written if "'" in each for form in (re.sub(clitic, " '", each), each.replace("'", ""))
    ]
