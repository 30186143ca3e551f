"""Finds a category's aliases in a window, each with the brand, variant and model year written beside it."""

import re
from collections.abc import Iterator

from reviewdb.extraction.linking.aliases import Aliases
from reviewdb.extraction.linking.spellings import Kind, family_of
from reviewdb.extraction.linking.windows import JOINERS, Match, Window
from reviewdb.loading.catalogue.titles import SPEC_PATTERN, squash
from reviewdb.loading.catalogue.vocabulary import FORMER, FUNCTION_WORDS, ORDINARY_WORDS, TRIMS, VARIANTS_IN_REVIEWS

YEAR = re.compile(r"(?:19|20)\d\d|[0189]\d")
_SPEC = re.compile(SPEC_PATTERN)


def listed_names(window: Window, aliases: Aliases) -> list[Match]:
    """The matches that overlap the window's span."""
    matches: list[Match] = []
    # The match that reaches furthest comes first, then the longest: "Canon Rebel" yields to "Rebel XT".
    for first, last, key in sorted(_spelt_aliases(window, aliases), key=lambda found: (-found[1], found[0])):
        if not matches or last < matches[-1].first:
            matches.append(match_alias(window, first, last, key, aliases))
    return [each for each in matches if each.first < window.span.stop and each.last >= window.span.start]


def match_alias(window: Window, first: int, last: int, key: str, aliases: Aliases) -> Match:
    found = aliases.by_key[key]
    whole = [alias for alias in found if alias.kind is not Kind.PART]
    match = Match(first, last, whole[0].name.model if whole else key, key, found)
    match.is_qualified = any(alias.kind is Kind.FULL for alias in whole)
    _add_makers(window, match, aliases)
    if match.candidates and (length := _variant_length(window, match)):
        match.brand = match.only_brand()
        match.model += "".join(window.keys[last + 1 : last + 1 + length])
        match.last, match.candidates = last + length, []
    if any(alias.name.year for alias in match.candidates):
        _add_year(window, match)
    return match


def _spelt_aliases(window: Window, aliases: Aliases) -> Iterator[tuple[int, int, str]]:
    for first in range(window.length):
        key = ""
        for last in range(first, window.length if window.keys[first] else first):
            if not window.keys[last] and window.words[last] not in JOINERS:
                break
            key += window.keys[last]
            if window.keys[last] and key in aliases.by_key and _is_one_name(window, first, last):
                yield first, last, key


def _is_one_name(window: Window, first: int, last: int) -> bool:
    """Whether words that spell an alias are more than neighbours: not "a 590", "Z5 0", "300 mm" or "18-55"."""
    words = window.words
    if first < last and words[first + 1] != "-":
        is_small_word = (words[first] in FUNCTION_WORDS or words[first] == "x") and not window.marks(first)
        if is_small_word or (first + 1 == last and (words[first][-1] + words[last]).isdigit()):
            return False
    is_range = words[last + 1] == "-" and words[last + 2].isdigit()
    return not (words[last].isdigit() and (is_range or _SPEC.fullmatch(words[last] + words[last + 1])))


def _add_makers(window: Window, match: Match, aliases: Aliases) -> None:
    """The brand and series before a model choose among its candidates, or rule them all out."""
    for place in range(match.first - 1, -1, -1):
        word = window.keys[place]
        if window.words[place] == "-" or word == "digital":
            continue
        if not word[:1].isalpha() or word in FUNCTION_WORDS:
            return
        brand = aliases.brand(word)
        makers = {squash(brand)} if brand else aliases.makers_of_line.get(word, set())
        fitting = [each for each in match.candidates if word in each.name.lines or each.name.maker in makers]
        # The E of "E-P1" shows that this is no P1, and so does an unknown word that the model takes into the name.
        is_attached = window.words[place + 1] == "-" or window.marks(place)
        is_unknown_maker = is_attached and word not in ORDINARY_WORDS and word not in FORMER
        has_brand = match.brand or any(match.key.startswith(each.name.maker or " ") for each in match.candidates)
        if not fitting and (has_brand or not (makers or is_unknown_maker)):
            return
        if makers or fitting or any(each.name.maker for each in match.candidates):
            match.candidates = fitting
        match.first, match.is_qualified, match.brand = place, True, brand or match.brand


def _variant_length(window: Window, match: Match) -> int:
    """How many more words make this another model's name: "5D Mark II", "Civic Hybrid", "iPad 3", "TL-S"."""
    name, after = match.candidates[0].name, match.last + 1
    word, is_marked = window.keys[after], window.marks(after)
    if name.is_place or not (name.maker or name.code or name.alias or name.year or word.isdigit()):
        # A bare name has no trims: "Uber Eats" is not Uber.
        return int(is_marked and word.isalpha() and (word not in ORDINARY_WORDS or word in VARIANTS_IN_REVIEWS))
    if window.words[after] == "-":
        return 2 * (len(window.keys[after + 1]) == 1 and is_marked)
    if word.isdigit() or (is_marked and family_of(word) and not family_of(match.model)):
        return int(not name.year and not match.key[-1].isdigit() and (is_marked or not name.code))
    # A model that is sold by the year, as cars are, takes in its trims.
    is_variant = word in VARIANTS_IN_REVIEWS and not (name.year and word in TRIMS) and (is_marked or word != "plus")
    return is_variant * (1 + (word in ("mark", "mk") and bool(window.keys[after + 1])))


def _add_year(window: Window, match: Match) -> None:
    """Neither "my '99 Accord" nor "my old Accord" is this year's model."""
    before, after = [word for word in window.words[: match.first] if word != "'"][-2:], window.words[match.last + 1]
    years = filter(YEAR.fullmatch, [*before[-1:], after * (len(after) == 4)])
    match.year = next(years, None if FORMER.isdisjoint(before) else "former")
    if match.year:
        match.brand = match.only_brand()
        match.candidates = [each for each in match.candidates if each.name.year[-2:] in (match.year[-2:], "")]
        match.first -= window.words[match.first - 1] == match.year
