"""Reads a phrase such as "my old Canon SD - 1200" for the products that it could name."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from reviewdb.catalogue.titles import SPEC_PATTERN, squash
from reviewdb.catalogue.vocabulary import DESCRIPTIONS, FUNCTION_WORDS, VARIANTS
from reviewdb.linking.aliases import Alias, Aliases, Kind, Name, family_of
from reviewdb.linking.vocabulary import DETERMINERS, FORMER, MAKERS, ORDINARY_WORDS, PARTS, UNITS

_LONGEST_NAME = 12
_LIKENESS = 0.8
_SPEC = re.compile(SPEC_PATTERN)
# Codes that are as often an engine, a processor, an aperture, a zoom or a decade.
_LOOKALIKE = re.compile(r"[fi]\d+|x[234]|v(?:6|8|10|12)|\d+[gkmsvwx]")
_key_of = lru_cache(maxsize=100_000)(squash)


@dataclass
class Reading:
    """A name in a phrase. With no candidates, it is that of a product outside the catalogue."""

    first: int
    last: int
    model: str
    candidates: list[Alias] = field(default_factory=list)
    # A brand, series or year says whose model this is.
    is_qualified: bool = False
    # It could be an ordinary word, a spec or another maker's code.
    is_doubtful: bool = False
    is_former: bool = False
    follows_than: bool = False


class Phrase:
    def __init__(self, text: str, aliases: Aliases, *, opens_sentence: bool, capitals_count: bool) -> None:
        self._written = text.split(" ")
        self._words = text.lower().split(" ")
        self._keys = [_key_of(word) for word in self._words]
        self._aliases = aliases
        self._opens_sentence = opens_sentence
        self._capitals_count = capitals_count

    def readings(self) -> list[Reading]:
        readings: list[Reading] = []
        taken: set[int] = set()
        for first, last, found in sorted(self._matches(), key=_precedence):
            if taken.isdisjoint(range(first, last + 1)) and (reading := self._known(first, last, found)):
                readings.append(reading)
                taken.update(range(reading.first, reading.last + 1))
        for place in range(len(self._words)):
            if place not in taken and (reading := self._unknown(place)):
                readings = [each for each in readings if not reading.first <= each.first <= reading.last]
                readings.append(reading)
                taken.update(range(reading.first, reading.last + 1))
        return readings

    def _word(self, place: int) -> str:
        return self._words[place] if 0 <= place < len(self._words) else ""

    def _has_telling_capital(self, place: int) -> bool:
        is_forced = not self._capitals_count or (place == 0 and self._opens_sentence)
        return 0 <= place < len(self._words) and self._written[place] != self._words[place] and not is_forced

    def _matches(self) -> list[tuple[int, int, list[Alias]]]:
        matches = []
        for first, opening in enumerate(self._keys):
            key = ""
            for last in range(first, min(first + _LONGEST_NAME, len(self._keys)) if opening else first):
                if not self._keys[last] and self._words[last] not in ("-", "'"):
                    break
                key += self._keys[last]
                if self._keys[last] and key in self._aliases.by_key and self._is_one_name(first, last):
                    matches.append((first, last, self._aliases.by_key[key]))
        return matches

    def _is_one_name(self, first: int, last: int) -> bool:
        """Whether words that spell an alias are more than neighbours, as they are in "a 4" and "Z5 0"."""
        words = [word for word in self._words[first : last + 1] if word != "-"]
        if any(left[-1].isdigit() and right.isdigit() for left, right in zip(words, words[1:], strict=False)):
            return False
        if first == last or self._word(first + 1) == "-":
            return True
        is_article = words[0] in FUNCTION_WORDS and not self._has_telling_capital(first)
        return not (is_article or (len(words[0]) == 1 and len(words[1]) == 1))

    def _known(self, first: int, last: int, found: list[Alias]) -> Reading | None:
        if self._is_measure(first, last):
            return None
        whole = [alias for alias in found if alias.kind is not Kind.PART] or found
        reading = Reading(first, last, whole[0].name.model, found, any(each.kind is Kind.FULL for each in whole))
        reading.is_doubtful = not reading.is_qualified and self._could_be_other_words(first, last, whole[0])
        self._read_makers(reading)
        if reading.candidates and self._names_a_variant(reading):
            reading.last += 1 + (self._word(last + 1) in ("mark", "mk", "-") and bool(self._word(last + 2)))
            reading.model += "".join(self._keys[last + 1 : reading.last + 1])
            reading.candidates = []
        self._read_cues(reading)
        return reading

    def _is_measure(self, first: int, last: int) -> bool:
        is_range = self._word(last + 1) in ("-", "/") and self._word(last + 2)[:1].isdigit()
        is_number = not self._words[last][-1].isalpha() and self._keys[last].isdigit()
        is_tail = (
            self._word(first - 1) == "-" and self._word(first - 2)[-1:].isdigit() and self._words[first][0].isdigit()
        )
        return (is_number and (is_range or self._word(last + 1) in UNITS)) or is_tail or self._word(first - 1) == "$"

    def _could_be_other_words(self, first: int, last: int, alias: Alias) -> bool:
        key = "".join(self._keys[first : last + 1])
        if alias.kind is Kind.CODE or family_of(key):
            return bool(_LOOKALIKE.fullmatch(key))
        before = self._word(first - 1)
        has_capital = self._has_telling_capital(first)
        if alias.name.is_place:
            return not (has_capital and before == "the" and self._word(first - 2) in ("at", "than"))
        is_pointed_at = before in DETERMINERS | FORMER | {"new"} or bool(self._year(first - 1))
        if all(word in ORDINARY_WORDS or len(word) < 3 for word in self._keys[first : last + 1]):
            return not (has_capital and (is_pointed_at or self._words[last][-1].isdigit()))
        is_owned = before in {"my", "our"} | FORMER or self._word(first - 2) == "than" or self._year(first - 1)
        return not (has_capital or (is_pointed_at and (is_owned or self._written[first] != self._words[first])))

    def _read_makers(self, reading: Reading) -> None:
        """Take in the brand and series before a name. They choose among the candidates, or rule them all out."""
        place = reading.first - 1
        while word := self._word(place):
            if word in ("-", "digital"):
                place -= 1
                continue
            fitting = [alias for alias in reading.candidates if self._fits(word, alias.name)]
            is_maker = word in self._aliases.owners or word in MAKERS
            if fitting or (is_maker and not (reading.is_qualified and self._has_brand(reading))):
                reading.candidates, reading.first = fitting, place
                reading.is_qualified, reading.is_doubtful = True, reading.is_doubtful and not fitting
                place -= 1
                continue
            if self._is_strange_name(place) and not self._has_brand(reading):
                reading.is_doubtful = True
            break

    def _has_brand(self, reading: Reading) -> bool:
        opening = "".join(self._keys[reading.first : reading.last + 1])
        return any(alias.name.brand and opening.startswith(_key_of(alias.name.brand)) for alias in reading.candidates)

    def _is_strange_name(self, place: int) -> bool:
        """Whether a word could be the name of a maker that we don't know: the "Orbi" of "Orbi Z5"."""
        word = self._word(place)
        is_capitalised = word.isalpha() and self._written[place] != word
        return is_capitalised and len(word) > 2 and word not in ORDINARY_WORDS

    def _fits(self, word: str, name: Name) -> bool:
        brand = _key_of(name.brand)
        if word in FUNCTION_WORDS or not word[0].isalpha():
            return False
        if word == brand or any(word == _key_of(each) for each in (*name.series, name.prefix)):
            return True
        if word in self._aliases.owners:
            # People mix up one maker's series, but the "Tab" of "Galaxy Tab S7" is meant.
            return brand in self._aliases.owners[word] and bool(family_of(_key_of(name.code)))
        return word not in ORDINARY_WORDS and _is_spelling_of(word, brand)

    def _names_a_variant(self, reading: Reading) -> bool:
        """Whether the name goes on, to that of another model: "5D Mark II", "Civic Hybrid", "iPad 3"."""
        name, after = reading.candidates[0].name, reading.last + 1
        if name.is_place:
            return self._is_strange_name(after)
        word = self._word(after)
        if word == "-":
            return (
                len(self._word(after + 1)) == 1
                and self._has_telling_capital(after + 1)
                and self._word(after + 1) not in "ai"
            )
        if word.isdigit() and len(word) < 3 and not name.year and not self._is_measure(after, after):
            return not self._words[reading.last][-1].isdigit() and (not name.code or len(word) == 1)
        return word in VARIANTS - DESCRIPTIONS - {"hd", "edition", "note", "generation"} and not self._is_trim(
            word, name
        )

    @staticmethod
    def _is_trim(word: str, name: Name) -> bool:
        """A model sold by the year, as cars are, covers its trims."""
        return (
            bool(name.year) and not name.code and word in ("coupe", "se", "sport", "touring", "turbo", "v", "xl", "xt")
        )

    def _year(self, place: int) -> str:
        word = self._word(place)
        return word[-2:] if re.fullmatch(r"(?:19|20)?\d\d", word) else ""

    def _read_cues(self, reading: Reading) -> None:
        before = self._words[max(reading.first - 3, 0) : reading.first]
        reading.follows_than = "than" in before
        reading.is_former = not FORMER.isdisjoint(before[-2:])
        after = reading.last + 1
        year = self._year(reading.first - 1) or (self._year(after) if len(self._word(after)) == 4 else "")
        if year and any(alias.name.year for alias in reading.candidates):
            reading.candidates = [alias for alias in reading.candidates if alias.name.year[-2:] in (year, "")]
            reading.is_qualified, reading.is_former = True, False
            reading.first -= bool(self._year(reading.first - 1))
        elif reading.is_former:
            # "My old Accord" is not this year's.
            reading.candidates = [alias for alias in reading.candidates if not alias.name.year]

    def _unknown(self, place: int) -> Reading | None:
        """A name that no alias matches: a code or a model after a maker, or a code like those in the catalogue."""
        word, maker = self._words[place], self._word(place - 1)
        has_maker = maker in self._aliases.owners or maker in MAKERS
        last = place
        if word.isalpha() and len(word) < 4 and word not in FUNCTION_WORDS:
            last += (self._word(place + 1) == "-") + 1
            last = last if self._word(last)[:1].isdigit() else place
        model = "".join(self._keys[place : last + 1])
        if word == "mark" and self._word(place + 1) in ("ii", "iii", "iv"):
            last, is_name = place + 1, True
        elif family := family_of(model):
            is_name = (has_maker or family in self._aliases.families) and not _LOOKALIKE.fullmatch(model)
        elif word.isdigit():
            is_name = has_maker and maker not in self._aliases.brand_of.values() and len(word) < 5
        elif has_maker and maker in self._aliases.word_models and self._is_strange_name(place):
            return self._word_model(place, maker)
        else:
            return None
        if not is_name or _SPEC.fullmatch(model) or self._is_measure(place, last) or self._word(last + 1) in PARTS:
            return None
        first = place
        while self._word(first - 1) in self._aliases.owners or self._word(first - 1) in MAKERS:
            first -= 1
        return Reading(first, last, model, is_qualified=has_maker)

    def _word_model(self, place: int, brand: str) -> Reading | None:
        """After its brand, a misspelt word can be told safely: "Toyota Camery". A misspelt code never can."""
        word = self._words[place]
        if word in self._aliases.owners:
            return None
        models = sorted(self._aliases.word_models[brand])
        alike = process.extract(word, models, scorer=LCSseq.normalized_similarity, score_cutoff=_LIKENESS)
        if len(alike) == 1 and len(word) > 4 and word[0] == alike[0][0][0]:
            return self._known(place - 1, place, self._aliases.by_key[brand + alike[0][0]])
        return Reading(place - 1, place, word, is_qualified=True)


def _precedence(match: tuple[int, int, list[Alias]]) -> tuple[int, int]:
    """The match that reaches furthest comes first, then the longest: "Canon Rebel" yields to "Rebel XT"."""
    first, last, _ = match
    return -last, first


def _is_spelling_of(word: str, brand: str) -> bool:
    """Whether a word shortens or misspells a brand: "VW", "Fuji", "Chevy", "Cannon"."""
    return len(word) > 1 and word[0] == brand[:1] and LCSseq.similarity(word, brand) >= _LIKENESS * len(word)
