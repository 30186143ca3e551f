"""The spellings of one category's products, arranged so that a look-up costs the same for any number of them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from reviewdb.extraction.linking.spellings import Kind, Name, family_of, spellings
from reviewdb.extraction.linking.vocabulary import ORDINARY_WORDS
from reviewdb.loading.catalogue.titles import squash
from reviewdb.loading.catalogue.vocabulary import FUNCTION_WORDS

_WORD = re.compile(r"[^\W_]+|&")
_LETTERS = re.compile(r"[^\W\d_]+")
_LETTERS_BEFORE_NUMBER = re.compile(r"([^\W\d_]+)\W*\d")
# The share of a category's products that must go by a word, as cars do, for a word alone to be taken as a name.
_WORD_SHARE = 0.2


class Alias(NamedTuple):
    name: Name
    kind: Kind


@dataclass
class Lexicon:
    """What to look for in a text, before any of it is read closely."""

    # Every word of every name.
    words: set[str] = field(default_factory=set)
    # The words that give a name away: those with no digit, and those with one.
    models: set[str] = field(default_factory=set)
    codes: set[str] = field(default_factory=set)
    # The words that make a code of the number after them ("ELPH", "SD"), and the codes' families.
    leads: set[str] = field(default_factory=set)
    families: set[str] = field(default_factory=set)

    def add(self, spelling: str, key: str, maker: str) -> None:
        words = _WORD.findall(spelling) or [key]
        self.words.update(words, _LETTERS.findall(spelling), ("&", "and") if {"&", "and"} & set(words) else ())
        if key.isalpha():
            telling = [word for word in words if word not in ORDINARY_WORDS and word != maker]
            self.models.update((key, max(telling or words, key=len)))
        else:
            self.codes.update((key, *(word for word in words if not word.isalpha() and not word.isdigit())))
            self.leads.update(_LETTERS_BEFORE_NUMBER.findall(spelling))
            # "3 Series" and "IS 250" have no code, and no telling word before their number.
            if len(words) == 2 and (words[0].isdigit() or words[0] in FUNCTION_WORDS):
                self.models.update(word for word in words if word.isalpha())


class Aliases:
    def __init__(self, category: str, names: list[Name]) -> None:
        self.by_key: dict[str, list[Alias]] = {}
        self.lexicon = Lexicon()
        # For each product that has a name: its maker, its series and model, and the keys that are short for it.
        self.maker_of = {name.product_id: name.maker for name in names}
        self.models_of: dict[str, set[tuple[frozenset[str], str]]] = defaultdict(set)
        self.short_forms: dict[str, set[str]] = defaultdict(set)
        # The makers that each word of a brand or series belongs to.
        self.owners: dict[str, set[str]] = defaultdict(set)
        # Products by the family of their codes and their maker, and each maker's models that are words.
        self.families: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.word_models: dict[str, set[str]] = defaultdict(set)
        self._part_counts: Counter[tuple[str, str]] = Counter()
        # An accessory is named after what it fits, unless the whole category is such things.
        nouns = Counter(name.accessory for name in names)
        names = [name for name in names if not name.accessory or nouns[name.accessory] * 2 > len(names)]
        worded = [name for name in names if name.series and not name.code and not name.is_place]
        words_are_names = len(worded) >= _WORD_SHARE * len(names)
        for name in names:
            self._add_line(name)
            for spelling, kind in dict.fromkeys(spellings(name, category, words_are_names=words_are_names)):
                self._add(spelling, Alias(name, kind))
        for name in worded if words_are_names else ():
            if name.maker and len(name.series) == 1:
                self.word_models[name.maker].add(squash(name.series[0]))
        self.lexicon.words.update(self.owners)
        self.lexicon.leads.update(self.owners)
        self.lexicon.models.update(self.word_models)

    def _add_line(self, name: Name) -> None:
        if name.is_place:
            return
        for word in (name.maker, *map(squash, re.split("[ -]", name.brand)), *(name.lines if name.code else ())):
            if word and (word == name.maker or word not in ORDINARY_WORDS):
                self.owners[word].add(name.maker)
        self.models_of[name.product_id].add((name.lines, name.model))
        if family := family_of(name.model):
            self.families[family][name.maker].add(name.product_id)
            self.lexicon.families.add(family)

    def _add(self, spelling: str, alias: Alias) -> None:
        key = squash(spelling)
        if len(key) < 2 or key.isdigit():
            return
        if alias.kind is Kind.PART:
            self.short_forms[alias.name.product_id].add(key)
            # A whole series shares a short form. Two of them are enough to show that it names no one product.
            self._part_counts[key, alias.name.maker] += 1
            if self._part_counts[key, alias.name.maker] > 2 and not alias.name.is_place:
                return
        self.by_key.setdefault(key, []).append(alias)
        self.lexicon.add(spelling.lower(), key, alias.name.maker)
