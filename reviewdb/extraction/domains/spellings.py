"""Turns a phrase into the runs of words that match it."""

import re
from collections.abc import Iterable

import polars as pl

from reviewdb.labelling.text.words import with_words

Words = tuple[str, ...]

# The tokeniser would cut "#mp" in two, so this number stands in for the #.
_ANY_NUMBER = "9081726354"


def tokenised(phrases: Iterable[str]) -> dict[str, Words]:
    """The words of each phrase."""
    distinct = pl.Series("text", list(set(phrases)), dtype=pl.String)
    lists = with_words(distinct.str.replace_all("#", _ANY_NUMBER, literal=True).to_frame())["words"]
    joined = lists.list.join(" ").str.replace_all(_ANY_NUMBER, "#", literal=True)
    return {phrase: tuple(words.split()) for phrase, words in zip(distinct, joined, strict=True)}


def spell(phrases: list[tuple[Words, bool]]) -> list[list[str]]:
    """The spellings of each of (words, whether singulars match). What is listed itself is no other phrase's variant."""
    found = [_spellings(words, with_singular=with_singular) for words, with_singular in phrases]
    nearest: dict[str, int] = {}
    for spellings in found:
        for spelling, distance in spellings.items():
            nearest[spelling] = min(distance, nearest.get(spelling, distance))
    return [[each for each, distance in spellings.items() if distance == nearest[each]] for spellings in found]


def plurals(word: str) -> list[str]:
    if not word[-1].isalpha() or len(word) < 2 or "'" in word:
        return []
    if word[-1] == "y" and word[-2] not in "aeiou":
        return [word[:-1] + "ies", word + "s"]
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return [word + "es"]
    if word.endswith(("ife", "af", "ef", "lf", "rf")):
        return [word + "s", word.removesuffix("e")[:-1] + "ves"]
    return [word + "s", word + "es"] if word.endswith("o") and len(word) > 3 else [word + "s"]


def _singulars(word: str) -> list[str]:
    guesses = [word[:-1], word[:-2], word[:-3] + "y", word[:-3] + "f", word[:-3] + "fe"]
    return [guess for guess in guesses if len(guess) > 2 and word in plurals(guess)]


def _spellings(words: Words, *, with_singular: bool) -> dict[str, int]:
    """Each spelling, its words joined by spaces, with how far it is from what was written: 0, 1 or 2."""
    if not words:
        return {}
    last, respelt = words[-1], dict.fromkeys(_respellings(words), 1)
    endings = plurals(last) + (_singulars(last) if with_singular else [])
    inflected = {each.removesuffix(last) + ending: 2 for ending in endings for each in respelt}
    return inflected | respelt | {" ".join(words): 0}


def _respellings(words: Words) -> list[str]:
    """The same words with other gaps between them, and with their apostrophes left out."""
    if len(words) == 1:
        return [words[0], words[0].replace("'", "") or words[0]]
    # A part is what stands between spaces; a tab marks a hyphen inside it.
    parts = " ".join(words).replace(" - ", "\t").replace(" '", "'").split(" ")
    hyphens = (" - ", " ", "") if "-" in words else ("",)
    written = [gap.join(parts).replace("\t", hyphen) for gap in (" ", " - ") for hyphen in hyphens]
    if len(words) == len(parts) == 2 and (parts[0][-1].isalnum() or parts[0] == "#") and parts[1][0].isalnum():
        written += ["".join(parts), "'s ".join(parts)]
    clitic = r"(?<=\w)'(?=(?:s|d|m|ll|re|ve)\b)"
    return written + [
        form for each in written if "'" in each for form in (re.sub(clitic, " '", each), each.replace("'", ""))
    ]
