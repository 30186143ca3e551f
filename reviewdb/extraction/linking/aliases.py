"""The spellings of one category's products, arranged so that a look-up costs the same for any number of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from reviewdb.extraction.linking.spellings import Kind, Name, family_of, spellings
from reviewdb.loading.catalogue.known_brands import BRANDS
from reviewdb.loading.catalogue.titles import squash
from reviewdb.loading.catalogue.vocabulary import DESCRIPTIONS, KINDS, ORDINARY_WORDS

_PIECE = re.compile(r"[^\W\d_]+|\d+")
_WORD = re.compile(r"[^\W_]+|&")
# The longest common subsequence, as a share of the longer word, at which one is the other's misspelling.
_LIKENESS = 0.8
_SHORTEST_MISSPELT = 5
# A code that more makers share names no product by itself, and each has it under its brand too.
_MOST_MAKERS = 12


class Alias(NamedTuple):
    name: Name
    kind: Kind


class Aliases:
    def __init__(self, category: str, names: list[Name]) -> None:
        self.by_key: dict[str, list[Alias]] = {}
        # Each product's own keys, which a rival may share.
        self.own: dict[tuple[str, str], Alias] = {}
        self.maker_of = {name.product_id: name.maker for name in names}
        self.brands = {name.maker: name.brand for name in names if name.brand}
        self._brands_by_initial: dict[str, list[str]] = defaultdict(list)
        for maker in self.brands:
            self._brands_by_initial[maker[:1]].append(maker)
        # The makers of each series, and how many products each maker has in each family of codes.
        self.makers_of_line: dict[str, set[str]] = defaultdict(set)
        self.families: dict[str, Counter[str]] = defaultdict(Counter)
        # Each maker's models that are words, whose misspellings can be told.
        self._word_models: dict[str, set[str]] = defaultdict(set)
        # Every word of every spelling, and those that are worth a look where the model marks no name.
        self.words: set[str] = set()
        self.triggers = self.brands.keys() - ORDINARY_WORDS
        self._makers_of_key: dict[str, set[str]] = defaultdict(set)
        self._makers_of_part: Counter[tuple[str, str]] = Counter()
        # An accessory is named after what it fits, unless the whole category is such things.
        nouns = Counter(name.accessory for name in names)
        names = [name for name in names if not name.accessory or nouns[name.accessory] * 2 > len(names)]
        for name in sorted(names, key=lambda name: name.is_inferred):
            for spelling, kind in dict.fromkeys(spellings(name, category)):
                self._add(spelling.lower(), Alias(name, kind))
            if name.code:
                for line in name.lines - ORDINARY_WORDS:
                    self.makers_of_line[line].add(name.maker)
            elif name.maker and len(name.series) == 1:
                self._word_models[name.maker].add(name.model)
        for _, maker, family in {(name.product_id, name.maker, family_of(name.model)) for name in names}:
            if family:
                self.families[family][maker] += 1

    def brand(self, key: str) -> str | None:
        """The brand that a word names, as the catalogue spells it if it has it."""
        if name := self.brands.get(key) or BRANDS.get(key):
            return self.brands.get(squash(name), name)
        return (
            None
            if key in ORDINARY_WORDS or key in self.words
            else self.brands.get(_respelt(key, self._brands_by_initial[key[:1]]))
        )

    def respelt_model(self, maker: str, word: str) -> str:
        """The key of the maker's model that a word misspells, if any."""
        model = _respelt(word, self._word_models.get(maker, ()))
        return maker + model if model and maker + model in self.by_key else ""

    def _add(self, spelling: str, alias: Alias) -> None:
        key, name = squash(spelling), alias.name
        if len(key) < 2 or key.isdigit():
            return
        known = self.own.setdefault((name.product_id, key), alias)
        if known.kind is Kind.PART and alias.kind is not Kind.PART:
            self.own[name.product_id, key] = alias
        others = self.by_key.setdefault(key, [])
        words, pieces = _WORD.findall(spelling), _PIECE.findall(spelling)
        self.words.update(map(squash, words), pieces, [key])
        if alias.kind is Kind.PART:
            # A whole series shares a short form. Two of them are enough to show that it names no one product.
            self._makers_of_part[key, name.maker] += 1
            if self._makers_of_part[key, name.maker] > 2:
                return
        elif name.is_inferred and others and not others[0].name.is_inferred:
            return
        elif not (name.is_place and alias.kind is Kind.WORD):
            distinctive = [
                each for each in (*words, *pieces) if each not in ORDINARY_WORDS and each not in (name.maker, "&")
            ]
            coded = [each for each in distinctive if not each.isalpha() and (len(each) > 2 or not each.isdigit())]
            split = [each for each in distinctive if each.isalpha()][-1:] * all(len(each) < 3 for each in coded)
            self.triggers.update({key, *coded, *split} - ORDINARY_WORDS)
            if alias.kind is Kind.FULL and not distinctive:
                # The noun of "Galaxy Camera" is in every other sentence.
                self.triggers.update([word for word in words if word not in KINDS | DESCRIPTIONS][-1:])
        self._makers_of_key[key].add(name.maker)
        if len(self._makers_of_key[key]) <= _MOST_MAKERS:
            others.append(alias)


def _respelt(word: str, choices: Iterable[str]) -> str:
    if len(word) < _SHORTEST_MISSPELT or not word.isalpha():
        return ""
    alike = process.extract(word, list(choices), scorer=LCSseq.normalized_similarity, score_cutoff=_LIKENESS)
    return alike[0][0] if len(alike) == 1 and alike[0][0][0] == word[0] else ""
