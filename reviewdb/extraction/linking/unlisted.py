"""Reads a name that the model marked and that spells no alias: a brand, a misspelling or an unlisted product."""

from reviewdb.extraction.linking.aliases import Aliases
from reviewdb.extraction.linking.matching import YEAR, match_alias
from reviewdb.extraction.linking.windows import Match, Window
from reviewdb.loading.catalogue.known_brands import BRANDS, LINES, leading_brand
from reviewdb.loading.catalogue.titles import squash
from reviewdb.loading.catalogue.vocabulary import FORMER, FUNCTION_WORDS, ORDINARY_WORDS


def unlisted_name(window: Window, aliases: Aliases) -> Match | None:
    """The name from its brand, which may stand just before the span, or else from its first distinctive word."""
    keys, last = window.keys, window.span[-1]
    for first in range(max(window.span.start - 1, 0), window.span.stop):
        brand, length = max(leading_brand(keys[first : last + 1], brands) for brands in (BRANDS, aliases.brands))
        if brand and (first in window.span or brand not in ORDINARY_WORDS):
            return _from_word(window, first, brand, length, aliases)
        if first in window.span and keys[first] and keys[first] not in FUNCTION_WORDS and keys[first] not in FORMER:
            if keys[first][0].isalpha():
                return _from_word(window, first, keys[first], 1, aliases)
            if not YEAR.fullmatch(keys[first]):
                return Match(first, last, "".join(keys[first : last + 1]))
    return None


def _from_word(window: Window, first: int, key: str, length: int, aliases: Aliases) -> Match:
    last = window.span[-1]
    last -= last > first and window.words[last] == "'s"
    brand = aliases.brand(key)
    rest = window.keys[first + length * (bool(brand) and key not in LINES) : last + 1]
    # After its brand, a misspelt word can be told safely: "Toyota Camery". A misspelt code never can.
    if rest and (respelt := aliases.respelt_model(squash(brand or ""), rest[0])):
        return match_alias(window, first, first + length, respelt, aliases)
    makers = aliases.makers_of_line.get(key, set())
    brand = brand or (aliases.brands.get(min(makers)) if len(makers) == 1 else None)
    model = "".join(word for word in rest if word not in ORDINARY_WORDS or not brand)
    return Match(first, last, model, brand=brand, is_qualified=bool(brand))
