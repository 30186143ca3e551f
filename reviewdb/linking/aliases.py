"""The ways in which people write the names of one category's products."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from reviewdb.catalogue import vocabulary
from reviewdb.catalogue.models import ROMAN, variant_key
from reviewdb.catalogue.titles import SPEC_PATTERN, squash
from reviewdb.linking.vocabulary import ORDINARY_WORDS

_ROMAN_OF = {digit: numeral for numeral, digit in ROMAN.items()}
_ORDINAL_ENDINGS = {"1": "st", "2": "nd", "3": "rd"}
_PART_OF_GROUP = re.compile(r" an? [\w ]+ (?:hotel|resort)$", re.IGNORECASE)


class Kind(Enum):
    """How much an alias says by itself."""

    FULL = auto()  # "Canon S95", "ELPH 300", or one of the user's
    CODE = auto()  # "S95"
    WORD = auto()  # "Accord"
    PLACE = auto()  # "Adolphus", of the Adolphus Hotel
    PART = auto()  # "5D", of the 5D Mark III: enough only in the product's own reviews


@dataclass(frozen=True, eq=False)
class Name:
    """A row of `internal.model_names`, or one of the user's aliases."""

    product_id: str
    display_name: str
    alias: str | None
    brand: str
    series: list[str]
    prefix: str
    code: str
    variant: list[str]
    tags: list[str]
    part_number: str
    year: str
    generation: str | None
    accessory: str
    is_place: bool

    @property
    def model(self) -> str:
        """What is left when a text goes on to drop the brand."""
        return squash(self.code or "".join(self.series)) + variant_key(self.variant)


class Alias(NamedTuple):
    name: Name
    kind: Kind


class Aliases:
    """Every alias in a category, by its letters and digits alone."""

    def __init__(self, category: str, names: list[Name]) -> None:
        self.by_key: dict[str, list[Alias]] = defaultdict(list)
        self.brand_of = {name.product_id: squash(name.brand) for name in names}
        self.named = {name.product_id for name in names if name.alias is None}
        # The brands that each word of a brand or series belongs to.
        self.owners: dict[str, set[str]] = defaultdict(set)
        # For each brand: its models that are words, and its models by the letters of their codes ("sd#").
        self.word_models: dict[str, set[str]] = defaultdict(set)
        self.families: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.words: set[str] = set()
        nouns = Counter(name.accessory for name in names)
        for name in names:
            if name.alias is not None:
                self._add(name, name.alias, _kind_of(name.alias))
            elif name.is_place:
                self._add_all(name, _place_aliases(name, category))
            elif not name.accessory or nouns[name.accessory] * 2 > len(names):
                self._add_goods(name)
        self.by_key = dict(self.by_key)

    def _add_goods(self, name: Name) -> None:
        brand = squash(name.brand)
        self._add_all(name, _coded_aliases(name) if name.code else _word_aliases(name))
        if " " in name.display_name and name.display_name.count(" ") < 4 and (name.code or not name.brand):
            self._add(name, name.display_name, _kind_of(name.display_name))
        lines = [*name.series, name.prefix] if name.code else []
        for word in map(squash, [name.brand, *re.split("[ -]", name.brand), *lines]):
            if word and (word == brand or word not in ORDINARY_WORDS):
                self.owners[word].add(brand)
                self.words.add(word)
        if family := family_of(squash(name.code)):
            self.families[family][brand].add(name.product_id)
        elif len(name.series) == 1 and not name.code:
            self.word_models[brand].add(squash(name.series[0]))

    def _add_all(self, name: Name, aliases: Iterator[tuple[str, Kind]]) -> None:
        for text, kind in dict.fromkeys(aliases):
            self._add(name, text, kind)

    def _add(self, name: Name, text: str, kind: Kind) -> None:
        key = squash(text)
        if len(key) > 1 and not key.isdigit():
            self.by_key[key].append(Alias(name, kind))
            self.words.update((key, *re.findall(r"[^\W\d_]+|&", text.lower())))


def family_of(code: str) -> str:
    """The letters that a maker's codes have in common: "sd#" for SD1100, "#d" for 60D."""
    if match := re.fullmatch(r"([a-z]{1,4})\d+[a-z]{0,3}\d?|\d+([a-z]{1,2})", code):
        return f"{match[1]}#" if match[1] else f"#{match[2]}"
    return ""


def _kind_of(text: str) -> Kind:
    """The kind of an alias that has no brand in it."""
    words = [squash(word) for word in text.split()]
    if len(words) > 1:
        return (
            Kind.WORD if all(word in ORDINARY_WORDS or word.isdigit() or len(word) < 3 for word in words) else Kind.FULL
        )
    # No English word has a digit, a capital inside it, or no vowel.
    is_coined = re.search(r"\d|[a-z][A-Z]|^[A-Z]{2}[a-z]|^[^aeiouyAEIOUY]{3,}$", text)
    return Kind.CODE if is_coined and len(text) > (1 if re.search(r"\d", text) else 2) else Kind.WORD


def _word_aliases(name: Name) -> Iterator[tuple[str, Kind]]:
    model = " ".join(name.series)
    for ending in _generations(name) if model else ():
        yield model + ending, _kind_of(model + ending)
        if name.brand:
            yield f"{name.brand} {model}{ending}", Kind.FULL
    yield from _parts(name, name.series, whole=not name.generation)


def _coded_aliases(name: Name) -> Iterator[tuple[str, Kind]]:
    code = squash(name.code)
    stands_alone = not code.isdigit() and len(code) > 1 and not re.fullmatch(SPEC_PATTERN, code)
    # People drop the configuration from "UL30A-X5".
    stem = name.code.partition("-")[0]
    codes = {name.code, stem} if family_of(squash(stem)) and len(stem) > 3 else {name.code}
    leads = {" ".join(name.series[start:]) for start in range(len(name.series))}
    leads |= {f"{name.brand} {lead}" for lead in leads} | {f"{lead} {name.prefix}" for lead in leads}
    if stands_alone or len(code) > 2 or not name.series or name.variant:
        leads.add(name.brand)
    for model in sorted(_models(name, codes)):
        if stands_alone or (code.isdigit() and " " in model and (len(code) > 2 or not name.series)):
            yield model, Kind.CODE if re.search(r"\d", code) else _kind_of(model)
        if name.prefix:
            yield f"{name.prefix} {model}", Kind.CODE
        for lead in sorted(filter(str.strip, leads)):
            is_plain = not stands_alone and squash(lead) in ORDINARY_WORDS and lead != name.brand
            yield f"{lead} {model}", Kind.WORD if is_plain else Kind.FULL
    for other_code in (name.part_number, *(name.variant if code.isdigit() else ())):
        if family_of(squash(other_code)) or other_code == name.part_number:
            yield other_code, Kind.CODE
    if name.variant or name.generation:
        yield from ((text, Kind.PART) for text in (name.code, *(f"{lead} {name.code}" for lead in sorted(leads))))
        yield from (
            (text, Kind.PART) for text in _variants(name) if len(text) > 4 and text.lower() not in ORDINARY_WORDS
        )
    if not family_of(code):
        yield from _parts(name, name.series, whole=False)


def _models(name: Name, codes: set[str]) -> set[str]:
    return {
        " ".join(filter(None, (code, variant, tag))) + generation
        for code in codes
        for variant in _variants(name)
        for tag in ("", *name.tags)
        for generation in _generations(name)
    }


def _variants(name: Name) -> list[str]:
    """The words after the code. "Mark III" is also "Mk 3" and "III"."""
    digit = variant_key(name.variant)
    if digit not in _ROMAN_OF or name.variant == [digit]:
        return [" ".join(name.variant)]
    forms = [f"{mark} {number}" for mark in ("mark", "mk", "m") for number in (digit, _ROMAN_OF[digit])]
    return [*forms, _ROMAN_OF[digit], *([digit] if name.code[-1].isalpha() else [])]


def _generations(name: Name) -> list[str]:
    if not name.generation:
        return [""]
    ordinal = name.generation + _ORDINAL_ENDINGS.get(name.generation, "th")
    return [f" {name.generation}", f" gen {name.generation}", f" {ordinal} gen", f" {ordinal} generation"]


def _parts(name: Name, words: list[str], whole: bool) -> Iterator[tuple[str, Kind]]:
    """What owners shorten a name to: its beginning, or its one telling word."""
    for length in range(1, len(words) + (not whole)):
        yield " ".join(words[:length]), Kind.PART
        yield " ".join([name.brand, *words[:length]]), Kind.PART
    if len(words) > 1 and len(words[-1]) > 3 and squash(words[-1]) not in ORDINARY_WORDS:
        yield words[-1], Kind.PART


def _place_aliases(name: Name, category: str) -> Iterator[tuple[str, Kind]]:
    """A place goes by its name with or without its town, and with "Hotel" before it, after it or left out."""
    words = _PART_OF_GROUP.sub("", " ".join(name.series)).split()
    words = words[1:] if squash(words[0]) == "the" else words
    town = {squash(word) for word in category.split()}
    local = [word for word in words if squash(word) not in town]
    for full in (words, local):
        core = [word for word in full if squash(word) not in ("hotel", "hôtel")]
        bare = [word for word in core if squash(word) not in vocabulary.PLACES | {"and"}]
        if not bare or squash(bare[0]) in ("at", "on") or squash(bare[-1]) in vocabulary.FUNCTION_WORDS:
            continue
        is_plain = all(squash(word) in ORDINARY_WORDS for word in bare)
        says_what_it_is = len(bare) < len(full) or (len(full) > 1 and name.brand)
        yield " ".join(full), Kind.FULL if says_what_it_is and not is_plain else Kind.PLACE
        if len(core) < len(full):
            yield from (
                (text, Kind.PLACE if is_plain else Kind.FULL)
                for text in (f"hotel {' '.join(core)}", f"{' '.join(core)} hotel")
            )
        if not is_plain:
            yield " ".join(bare), Kind.PLACE
            # These keep "Union Square" from naming the Hotel Union Square where another hotel is on that square.
            for start, length in ((0, 1), (0, 2), (len(bare) - 2, 2)):
                if start >= 0 and any(squash(word) not in ORDINARY_WORDS for word in bare[start : start + length]):
                    yield " ".join(bare[start : start + length]), Kind.PART
