"""The ways in which people write one product's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from reviewdb.loading.catalogue.models import ROMAN, variant_key
from reviewdb.loading.catalogue.titles import SPEC_PATTERN, squash
from reviewdb.loading.catalogue.vocabulary import EVERYDAY_WORDS, FUNCTION_WORDS, KINDS, ORDINARY_WORDS, PLACES, TRIMS

_CODE = re.compile(r"([a-z]{1,4})\d+[a-z]{0,3}\d?|\d+([a-z]{1,2})")
_NUMERALS = {digit: numeral for numeral, digit in ROMAN.items()}
_ORDINAL_ENDINGS = {"1": "st", "2": "nd", "3": "rd"}
# No English word has a digit, a capital inside it, or no vowel.
_COINED = re.compile(r"\d|[a-z][A-Z].|^[A-Z]{2}[a-z]|^[^aeiouyAEIOUY]{3,}$")


class Kind(Enum):
    """How much a spelling says by itself."""

    FULL = auto()  # "Canon S95", "ELPH 300"
    CODE = auto()  # "S95"
    WORD = auto()  # "Accord", or "Adolphus" of the Adolphus Hotel: a name only where the model takes it for one
    PART = auto()  # "5D", of the 5D Mark III: enough only in the product's own reviews


Spellings = Iterator[tuple[str, Kind]]


@dataclass(frozen=True, eq=False)
class Name:
    """A row of `internal.model_names`, or an alias: the user's, or the name that a product's own reviews give it."""

    product_id: str
    display_name: str
    alias: str | None
    is_inferred: bool
    brand: str
    series: list[str]
    prefix: str
    code: str
    variant: list[str]
    tags: list[str]
    part_number: str
    year: str
    generation: str | None
    size: str | None
    accessory: str
    is_place: bool

    @cached_property
    def maker(self) -> str:
        return squash(self.brand)

    @cached_property
    def lines(self) -> frozenset[str]:
        """The words that can stand between the brand and the code."""
        return frozenset(squash(word) for word in (*self.series, self.prefix) if word)

    @cached_property
    def second_code(self) -> str:
        """The "J3" of "Nikon 1 J3"."""
        return next((word for word in self.variant if self.code.isdigit() and family_of(squash(word))), "")

    @cached_property
    def model(self) -> str:
        """What is left when a text goes on to drop the brand."""
        words = [*self.series[-1:], self.code] if self.code.isdigit() else [self.code] if self.code else self.series
        whole = "".join(words) + variant_key(self.variant) + (self.generation or "")
        return squash(self.alias or self.second_code or whole)


@lru_cache(maxsize=100_000)
def family_of(code: str) -> str:
    """The letters that a maker's codes have in common: "sd#" for sd1100, "#d" for 60d. Empty if it is no code."""
    match = _CODE.fullmatch(code)
    return f"{match[1] or ''}#{match[2] or ''}" if match else ""


def spellings(name: Name, category: str) -> Spellings:
    if name.alias is not None:
        yield name.alias, _kind_of(name.alias)
    elif name.is_place:
        yield from _of_place(name, category)
    else:
        sizes = {name.size, name.size.partition(".")[0]} if name.size else ()
        for spelling, kind in _of_code(name) if name.code else _of_words(name):
            yield spelling, kind
            yield from ((f"{spelling} {size}", kind) for size in sizes if spelling)
        yield from _short_forms(name)
        if 0 < name.display_name.count(" ") < 4 and name.display_name[0].isalpha():
            yield name.display_name, _kind_of(name.display_name)


def _kind_of(text: str) -> Kind:
    """The kind of a spelling that may have no brand in it."""
    words = [squash(word) for word in text.split()]
    if len(words) == 1:
        return Kind.CODE if _COINED.search(text) else Kind.WORD
    is_plain = all(word in ORDINARY_WORDS or word.isdigit() or len(word) < 3 for word in words)
    return Kind.WORD if is_plain else Kind.FULL


def _of_words(name: Name) -> Spellings:
    model = " ".join(name.series)
    # Without its noun, the "Galaxy" of a Galaxy Camera is as likely a phone.
    needs_noun = squash(model) in EVERYDAY_WORDS and squash(name.display_name.rpartition(" ")[2]) in KINDS
    for ending in _generations(name) if model else ():
        yield model + ending, Kind.PART if needs_noun else _kind_of(model + ending)
        if name.brand:
            yield f"{name.brand} {model}{ending}", Kind.PART if needs_noun else Kind.FULL


def _of_code(name: Name) -> Spellings:
    code = squash(name.code)
    stands_alone = not code.isdigit() and len(code) > 1 and not re.fullmatch(SPEC_PATTERN, code)
    leads = _leads(name, with_brand=stands_alone or len(code) > 2 or not name.series or bool(name.variant))
    for model in _models(name):
        if stands_alone and (code not in ORDINARY_WORDS or code in TRIMS or " " in model):
            yield model, _kind_of(model) if code.isalpha() else Kind.CODE
        elif code.isdigit() and " " in model and (len(code) > 2 or not name.series):
            yield model, Kind.CODE
        if name.prefix:
            yield f"{name.prefix} {model}", Kind.CODE
        for lead in leads:
            is_plain = (code.isdigit() or code.isalpha()) and squash(lead) in ORDINARY_WORDS and lead != name.brand
            yield f"{lead} {model}", Kind.WORD if is_plain else Kind.FULL
    yield from ((name.part_number, Kind.CODE), (name.second_code, Kind.CODE))
    if name.variant or name.generation:
        yield from ((f"{lead} {name.code}", Kind.PART) for lead in ("", *leads))
        yield from ((variant, Kind.PART) for variant in _variants(name) if variant.startswith(("mark ", "mk ")))


def _leads(name: Name, *, with_brand: bool) -> list[str]:
    """What a code can be written together with."""
    series = [" ".join(name.series[start:]) for start in range(len(name.series))]
    leads = [*series, *(f"{name.brand} {each}" for each in series), *(f"{each} {name.prefix}" for each in series)]
    return [*leads, name.brand] if with_brand and name.brand else leads


def _models(name: Name) -> list[str]:
    # People drop the configuration from "UL30A-X5", and keep the colour in "DMC-TZ5K".
    stem = name.code.partition("-")[0]
    codes = [name.code, *[stem] * (len(stem) > 3 and not stem.isalpha()), *[f"{name.code}K"] * bool(name.prefix)]
    return [
        " ".join(filter(None, (code, variant, tag))) + generation
        for code in codes
        for variant in _variants(name)
        for tag in ("", *name.tags)
        for generation in _generations(name)
    ]


def _variants(name: Name) -> list[str]:
    """The words after the code. "Mark III" is also "Mk 3" and "III"."""
    digit = variant_key(name.variant)
    if digit not in _NUMERALS or name.variant == [digit]:
        return [" ".join(name.variant)]
    marks = [f"{mark} {number}" for mark in ("mark", "mk", "m") for number in (digit, _NUMERALS[digit])]
    return [*marks, _NUMERALS[digit], *[digit] * name.code[-1:].isalpha()]


def _generations(name: Name) -> list[str]:
    if not name.generation:
        return [""]
    ordinal = name.generation + _ORDINAL_ENDINGS.get(name.generation, "th")
    return [f" {name.generation}", f" gen {name.generation}", f" {ordinal} gen", f" {ordinal} generation"]


def _short_forms(name: Name) -> Spellings:
    """What owners shorten a name to: "my Escape" for the Escape Hybrid, "this Rebel", "the Caravan"."""
    for length in range(1, len(name.series) + bool(name.code or name.generation)):
        beginning = " ".join(name.series[:length])
        if squash(beginning) not in ORDINARY_WORDS or squash(beginning) in EVERYDAY_WORDS:
            yield beginning, Kind.PART
        if name.brand:
            yield f"{name.brand} {beginning}", Kind.PART
    for word in name.series[1:][-1:]:
        if len(word) > 3 and squash(word) not in ORDINARY_WORDS:
            yield word, Kind.PART
    # A kit or a colour can have a letter of its own: the NEX-6L is a NEX-6.
    if name.code[-1:].isalpha() and family_of(squash(name.code[:-1])):
        yield from ((f"{lead} {name.code[:-1]}", Kind.PART) for lead in ("", name.brand))


def _of_place(name: Name, category: str) -> Spellings:
    """A place goes by its name with or without its town, and with "Hotel" before it, after it or left out."""
    words = name.series[1:] if squash("".join(name.series[:1])) == "the" else name.series
    town = {squash(word) for word in category.split()}
    for full in (words, [word for word in words if squash(word) not in town]):
        core = [word for word in full if squash(word) != "hotel"]
        bare = [word for word in core if squash(word) not in PLACES]
        if not bare or squash(bare[0]) in ("at", "on") or squash(bare[-1]) in FUNCTION_WORDS:
            continue
        is_plain = all(squash(word) in ORDINARY_WORDS | town for word in bare)
        says_what_it_is = len(bare) < len(full) or (len(full) > 1 and name.brand)
        is_chain = squash("".join(full)) == name.maker
        kind = Kind.FULL if says_what_it_is and not is_plain and not is_chain else Kind.WORD
        yield " ".join(full), kind
        if len(core) < len(full):
            yield from ((" ".join(each), kind) for each in (["hotel", *core], [*core, "hotel"]))
        if not is_plain:
            yield " ".join(bare), Kind.WORD
            # These keep "the Marriott" from naming one hotel in a town that has two.
            for part in (*([word] for word in bare), *(bare[:length] for length in range(2, len(bare))), bare[-2:]):
                if any(len(word) > 2 and squash(word) not in ORDINARY_WORDS | town for word in part):
                    yield " ".join(part), Kind.PART
