"""Cuts a listing's title into tokens, each marked with the part that it plays."""

import html
import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from reviewdb.loading.catalogue import vocabulary


class Role(Enum):
    WORD = auto()
    CODE = auto()
    NUMBER = auto()
    YEAR = auto()
    GENERATION = auto()
    SIZE = auto()
    CAPACITY = auto()
    SPEC = auto()
    COLOUR = auto()
    KIND = auto()
    DESCRIPTION = auto()
    SALE = auto()
    TRADEMARK = auto()
    BREAK = auto()
    EXTRAS = auto()


class Token(NamedTuple):
    text: str
    key: str
    role: Role


_NUMBER = r"\d+(?:\.\d+)?"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
# Figures and standards that look like model codes. Reviews are full of them too.
SPEC_PATTERN = (
    r"\d+(?:[.,]\d+)?(?:mp|[kmgt]b|mm|cm|[kmg]?hz|mah|fps|mpg|mph|hp|rpm|ch|tvl|oz|qt|lbs?|kg|ft|wd|dr|cyl|pc|pcs)"
    r"|(?:480|720|1080|1440|2160)[pi]|[48]k|[23]d|\d+(?:st|nd|rd|th)|\d+x\d+|\d{3,}w"
    r"|(?:lp)?ddr\d\w?|usb\d|hdr\d+|ipx?\d+|mp[34]|h\.?26\d|iso\d+|(?:rk|mtk)\d{4}\w?"
)
_TOKEN = re.compile(
    rf"""
    (?P<TRADEMARK>[®™]|\((?:tm|r)\))
    |(?P<GENERATION>(?:\d+(?:st|nd|rd|th)|{"|".join(_ORDINALS)})[ -]gen(?:eration)?\b|gen(?:eration)?\ ?\d+\b)
    |(?P<SIZE>{_NUMBER}\ ?(?:-?\ ?(?:inch(?:es)?\b|in\b(?!-|\ 1\b)|cu\.?\ ?ft\b|cubic\ f[eo]+t)|(?:"|''|”)(?:\ ?inch)?))
    |(?P<CAPACITY>{_NUMBER}[ -]?[gt]b\b)
    |(?P<SPEC>{_NUMBER}[ -]?(?:mp|mega[ -]?pixels?|mb|mm|[mg]?hz|mah|watts?|channel|ch)\b
        |{_NUMBER}[ -]?(?:oz|ml|kg|lit(?:er|re)s?|quart|qt)\b
        |{_NUMBER}-{_NUMBER}\ ?mm|{_NUMBER}x(?=\ ?(?:opt|zoom|digital|wide))|f/[\d.-]+|\d[ -]in[ -]1\b|ultra\ hd)
    |(?P<EXTRAS>w/|(?<!\w)\+|\+(?=\w{{2}}))
    |(?P<WORD>\w+(?:(?:[-/&'’]|(?<=\d)\.(?=\d)|(?<=\w{{3}})\.(?=(?-i:[a-z]{{2}})))\w+)*(?:\+(?!\w))?|&)
    |(?P<BREAK>[-–—,;:|/()\[\]~!*])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SPEC = re.compile(SPEC_PATTERN)
_LISTED_ROLES = {
    word: role
    for role, words in (
        (Role.DESCRIPTION, vocabulary.DESCRIPTIONS),
        (Role.SALE, vocabulary.TERMS_OF_SALE),
        (Role.KIND, vocabulary.KINDS),
        (Role.COLOUR, vocabulary.COLOURS),
        (Role.EXTRAS, vocabulary.BUNDLES | {"with"}),
    )
    for word in words
}
_PLUS_IN_BRAND = re.compile(r"^([A-Za-z]{3,})\+(?=[A-Za-z]{3})")
_BRACKETED_MARK = re.compile(r"[(,-] ?(?:Series )?((?:Mark |Mk ?)?(?:II|III|IV)|Pro|Plus)(?:\)|$)")
_NOT_IN_KEYS = re.compile(r"[^\w\u0900-\u0dff\u3099\u309a]|_")


@lru_cache(maxsize=100_000)
def squash(text: str) -> str:
    """What is left of a name however it is spaced, hyphenated, accented or capitalised. "S8+" is "S8 Plus"."""
    return _NOT_IN_KEYS.sub("", normalize("NFD", text.lower()).replace("+", "plus").replace("&", "and"))


def tokenise(title: str) -> list[Token]:
    title = _BRACKETED_MARK.sub(r" \1 ", _PLUS_IN_BRAND.sub(r"\1 & ", html.unescape(title)))
    tokens = [_token(match.group(), match.lastgroup) for match in _TOKEN.finditer(title)]
    for place in [place for place, token in enumerate(tokens) if token.role is Role.COLOUR]:
        for beside in (place - 1, place + 1):
            if 0 < beside < len(tokens) and _is_shade(tokens, beside, place):
                tokens[beside] = tokens[beside]._replace(role=Role.COLOUR)
    return tokens


def _is_shade(tokens: list[Token], place: int, colour: int) -> bool:
    """A listed word beside a colour, or any word that opens an aside with one: "(Heather Gray)"."""
    opens_aside = place < colour and tokens[place - 1].role in (Role.BREAK, Role.CAPACITY)
    is_free = tokens[place].role is Role.WORD and tokens[place].key not in vocabulary.VARIANTS | vocabulary.ACCESSORIES
    return tokens[place].key in vocabulary.SHADES or (opens_aside and is_free)


@lru_cache(maxsize=50_000)
def _token(text: str, group: str) -> Token:
    role, lower = Role[group], text.lower()
    if role in (Role.SIZE, Role.GENERATION):
        figure = re.search(_NUMBER, text)
        value = float(figure.group()) if figure else _ORDINALS.index(re.split("[ -]", lower)[0]) + 1
        return Token(text, f"{value:g}", role)
    return Token(text, squash(text), _role_of_word(lower) if role is Role.WORD else role)


def _role_of_word(word: str) -> Role:
    if word in _LISTED_ROLES:
        return _LISTED_ROLES[word]
    if all(part in vocabulary.COLOURS for part in re.split("[-/]", word)):
        return Role.COLOUR
    if re.fullmatch(r"19[5-9]\d|20[0-3]\d", word):
        return Role.YEAR
    if re.fullmatch(_NUMBER, word):
        return Role.NUMBER
    if _SPEC.fullmatch(word):
        return Role.SPEC
    return Role.CODE if re.search(r"\d", word) else Role.WORD
