"""The word lists of words.toml."""

import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def _words(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


ACCESSORIES = _words("accessories")
BOOKS = _words("books")
BUNDLES = _words("bundles")
COLOURS = _words("colours")
COLOUR_LETTERS: dict[str, str] = _LISTS["colour_letters"]
COMPANY_SUFFIXES = _words("company_suffixes")
COMPONENT_MAKERS = _words("component_makers")
DESCRIPTIONS = _words("descriptions")
EVERYDAY_WORDS = _words("everyday_words")
FEATURE_TAGS = _words("feature_tags")
FITS = _words("fits")
FORMER = _words("former")
FUNCTION_WORDS = _words("function_words")
FUNCTION_WORDS_IN_NAMES = _words("function_words_in_names")
KINDS = _words("kinds")
NO_BRAND = _words("no_brand")
PLACES = _words("places")
SHADES = _words("shades")
TERMS_OF_SALE = _words("terms_of_sale")
TRIMS = _words("trims")
VARIANTS = _words("variants")
VARIANTS_IN_REVIEWS = VARIANTS - _words("ambiguous_variants")
ORDINARY_WORDS = (
    EVERYDAY_WORDS | FUNCTION_WORDS | ACCESSORIES | COLOURS | DESCRIPTIONS | KINDS | PLACES | TERMS_OF_SALE | VARIANTS
)
