"""Reads a phrase such as "my old Canon SD - 1200" for the products that it could name."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from reviewdb.extraction.linking.aliases import Alias, Aliases
from reviewdb.extraction.linking.spellings import Kind, Name, family_of
from reviewdb.extraction.linking.vocabulary import (
    DETERMINERS,
    FORMER,
    MAKERS,
    ORDINARY_WORDS,
    OTHER_MODELS,
    PARTS,
    TRIMS,
    UNITS,
)
from reviewdb.loading.catalogue.titles import SPEC_PATTERN, squash
from reviewdb.loading.catalogue.vocabulary import FUNCTION_WORDS, PLACES

_LONGEST_NAME = 12
# The longest common subsequence, as a share of the word, at which a word is another's misspelling.
_LIKENESS = 0.8
# Up to this, a number after a name is a later model and not a size in inches.
_LARGEST_MODEL_NUMBER = 6
_SPEC = re.compile(SPEC_PATTERN)
# Codes that are as often an engine, a processor, an aperture, a zoom or a decade.
_LOOKALIKE = re.compile(r"[fFiI]\d{1,2}|x\d{1,2}|X[234]|[vV](?:4|6|8|10|12)|\d+[gkmsvwxGKMSVWX]")
_YEAR = re.compile(r"(?:19|20)?\d\d")
# Blank words on both sides of a phrase let its edges be read like its middle.
_MARGIN = ["", "", ""]


@dataclass(slots=True)
class Reading:
    """A name in a phrase. With no candidates, it is that of a product outside the catalogue."""

    first: int
    last: int
    model: str
    key: str = ""
    candidates: list[Alias] = field(default_factory=list)
    # A brand, series or year says whose model this is.
    is_qualified: bool = False
    # It could be an ordinary word, another maker's code, or (as a lookalike) a spec.
    is_doubtful: bool = False
    is_lookalike: bool = False
    is_former: bool = False
    follows_than: bool = False


def read_phrase(text: str, aliases: Aliases, *, opens_sentence: bool, capitals_count: bool) -> list[Reading]:
    """The names in `text`, whose words are spaced out. `first` and `last` count its words from 0."""
    readings = _Phrase(text, aliases, opens_sentence, capitals_count).readings()
    for reading in readings:
        reading.first -= len(_MARGIN)
        reading.last -= len(_MARGIN)
    return readings


class _Phrase:
    def __init__(self, text: str, aliases: Aliases, opens_sentence: bool, capitals_count: bool) -> None:
        self._written = [*_MARGIN, *text.split(" "), *_MARGIN]
        self._words = [*_MARGIN, *text.lower().split(" "), *_MARGIN]
        self._keys = list(map(squash, self._words))
        self._places = range(len(_MARGIN), len(self._words) - len(_MARGIN))
        self._aliases = aliases
        self._first_free_capital = len(_MARGIN) + opens_sentence if capitals_count else len(self._words)

    def readings(self) -> list[Reading]:
        readings: list[Reading] = []
        taken: set[int] = set()
        # The match that reaches furthest comes first, then the longest: "Canon Rebel" yields to "Rebel XT".
        for first, last, key in sorted(self._matches(), key=lambda match: (-match[1], match[0])):
            reading = self._known(first, last, key) if taken.isdisjoint(range(first, last + 1)) else None
            if reading and taken.isdisjoint(range(reading.first, reading.last + 1)):
                readings.append(reading)
                taken.update(range(reading.first, reading.last + 1))
        for place in self._places:
            if place not in taken and self._words[place] not in ORDINARY_WORDS and (reading := self._unknown(place)):
                readings = [each for each in readings if each.last < reading.first or each.first > reading.last]
                readings.append(reading)
                taken.update(range(reading.first, reading.last + 1))
        return readings

    def _has_telling_capital(self, place: int) -> bool:
        return place >= self._first_free_capital and self._written[place] != self._words[place]

    def _is_maker(self, place: int) -> bool:
        return self._words[place] in self._aliases.owners or self._words[place] in MAKERS

    def _is_strange_name(self, place: int) -> bool:
        """Whether a word could be the name of a maker that we don't know: the "Orbi" of "Orbi Z5"."""
        word = self._words[place]
        return len(word) > 2 and self._written[place] != word and word.isalpha() and word not in ORDINARY_WORDS

    def _matches(self) -> list[tuple[int, int, str]]:
        matches = []
        for first in self._places:
            key = ""
            for last in range(first, first + _LONGEST_NAME if self._keys[first] else first):
                if self._keys[last]:
                    key += self._keys[last]
                    if key in self._aliases.by_key and (first == last or self._is_one_name(first, last)):
                        matches.append((first, last, key))
                elif self._words[last] not in ("-", "'"):
                    break
        return matches

    def _is_one_name(self, first: int, last: int) -> bool:
        """Whether words that spell an alias are more than neighbours, as they are in "a 4", "16 x 20" and "Z5 0"."""
        words = [word for word in self._words[first : last + 1] if word != "-"]
        if any(left[-1].isdigit() and right.isdigit() and len(words) == 2 for left, right in pairwise(words)):
            return False
        if self._words[first + 1] == "-":
            return True
        is_small_word = (words[0] in FUNCTION_WORDS or words[0] == "x") and not self._has_telling_capital(first)
        return not is_small_word and (len(words[0]) > 1 or len(words[1]) > 1)

    def _is_measure(self, first: int, last: int) -> bool:
        """Whether the figures are a price, a quantity or one end of a range: "300 mm", "18-55"."""
        words = self._words
        if self._keys[last].isdigit() and (
            words[last + 1] in UNITS or (words[last + 1] == "-" and words[last + 2][:1].isdigit())
        ):
            return True
        ends_range = words[first - 1] == "-" and words[first - 2].isdigit() and words[first][0].isdigit()
        return ends_range or (words[first][0] == "x" and words[first - 1].isdigit() and len(words[first - 1]) < 4)

    def _known(self, first: int, last: int, key: str) -> Reading | None:
        if self._is_measure(first, last):
            return None
        found = self._aliases.by_key[key]
        whole = [alias for alias in found if alias.kind is not Kind.PART]
        reading = Reading(first, last, whole[0].name.model if whole else key, key, found)
        reading.is_qualified = any(alias.kind is Kind.FULL for alias in whole)
        if not reading.is_qualified:
            reading.is_lookalike = bool(_LOOKALIKE.fullmatch("".join(self._written[first : last + 1])))
            reading.is_doubtful = reading.is_lookalike or self._could_be_a_word(reading, (whole or found)[0])
            reading.is_lookalike &= self._written[first] != self._words[first]
        if found[0].name.is_place and self._written[last] in PLACES:
            reading.is_doubtful = True  # "a North American hotel"
        self._read_makers(reading)
        self._read_size(reading)
        if reading.candidates and self._goes_on(reading):
            last = reading.last
            reading.last += 1 + (self._words[last + 1] in ("mark", "mk", "-") and bool(self._keys[last + 2]))
            reading.model += "".join(self._keys[last + 1 : reading.last + 1])
            reading.candidates = []
        self._read_cues(reading)
        return reading

    def _could_be_a_word(self, reading: Reading, alias: Alias) -> bool:
        first, last = reading.first, reading.last
        if alias.kind is Kind.CODE or (first == last and family_of(reading.key)):
            return False
        before, before_that = self._words[first - 1], self._words[first - 2]
        has_capital = self._has_telling_capital(first)
        if alias.name.is_place:
            return not (has_capital and before == "the" and before_that in ("at", "than"))
        if len(reading.key) > 2 and alias.name.code.isupper() and reading.key == alias.name.code.lower():
            return not self._written[first].isupper()
        is_owned = before in ("my", "our") or before in FORMER or bool(_YEAR.fullmatch(before))
        is_pointed_at = is_owned or before in DETERMINERS or before == "new"
        if all(word in ORDINARY_WORDS or len(word) < 3 for word in self._keys[first : last + 1]):
            is_numbered = self._words[last][-1].isdigit()
            is_compared = "than" in (before, before_that)
            return not ((has_capital and (is_pointed_at or is_numbered)) or (is_numbered and (is_owned or is_compared)))
        is_capitalised = self._written[first] != self._words[first]
        return not (has_capital or is_owned or (is_pointed_at and (is_capitalised or "than" in (before, before_that))))

    def _read_makers(self, reading: Reading) -> None:
        """Take in the brand and series before a name. They choose among the candidates, or rule them all out."""
        has_brand = any(alias.name.maker and reading.key.startswith(alias.name.maker) for alias in reading.candidates)
        for place in range(reading.first - 1, 0, -1):
            word = self._words[place]
            if word in ("-", "digital"):
                continue
            if not word[:1].isalpha() or word in FUNCTION_WORDS:
                return
            fitting = [alias for alias in reading.candidates if self._fits(word, alias.name)]
            is_glued = self._words[place + 1] == "-" and len(word) < 4 and word not in ORDINARY_WORDS
            if not fitting and is_glued and place + 2 == reading.first and family_of(reading.key):
                reading.first, reading.candidates, reading.model = place, [], word + reading.model
                continue
            if not fitting and (has_brand or not self._is_maker(place)):
                if self._is_strange_name(place) and not has_brand:
                    reading.is_doubtful, reading.is_lookalike = True, False
                return
            reading.first, reading.candidates = place, fitting
            reading.is_qualified, reading.is_doubtful = (
                True,
                reading.is_doubtful and (not fitting or fitting[0].name.is_place),
            )
            has_brand = any(word == alias.name.maker for alias in fitting)

    def _fits(self, word: str, name: Name) -> bool:
        if word == name.maker or word in name.lines:
            return True
        if word in self._aliases.owners:
            # People mix up one maker's series. That is harmless only before a code that is complete in itself.
            return name.maker in self._aliases.owners[word] and bool(family_of(squash(name.code)))
        # "VW", "Fuji", "Chevy" and "Cannon" are each mostly a subsequence of their brand.
        is_alike = word[0] == name.maker[:1] and LCSseq.similarity(word, name.maker) >= _LIKENESS * len(word)
        return is_alike and len(word) > 1 and word not in ORDINARY_WORDS

    def _read_size(self, reading: Reading) -> None:
        """A number after the name chooses among its sizes: "Tab 3 10.1", "MacBook Pro 13"."""
        figure = self._words[reading.last + 1].removesuffix(".0")
        sized = [
            each
            for each in reading.candidates
            if each.name.size and figure in (each.name.size, each.name.size.partition(".")[0])
        ]
        if sized and float(figure) > _LARGEST_MODEL_NUMBER:
            reading.candidates, reading.last, reading.is_qualified = sized, reading.last + 1, True

    def _goes_on(self, reading: Reading) -> bool:
        """Whether the name is the start of another model's: "5D Mark II", "Civic Hybrid", "iPad 3", "TL-S"."""
        name, after = reading.candidates[0].name, reading.last + 1
        word = self._words[after]
        if name.is_place:
            return self._is_strange_name(after)
        if word == "-":
            letter = self._words[after + 1]
            return len(letter) == 1 and letter not in "ai" and self._has_telling_capital(after + 1)
        if word.isdigit() and len(word) < 3 and not name.year and not self._is_measure(after, after):
            return not self._words[reading.last][-1].isdigit() and (not name.code or len(word) == 1)
        # A model that is sold by the year, as cars are, takes in its trims.
        return word in OTHER_MODELS and not (name.year and word in TRIMS)

    def _read_cues(self, reading: Reading) -> None:
        before = self._words[reading.first - 3 : reading.first]
        reading.follows_than = "than" in before
        reading.is_former = not FORMER.isdisjoint(before[1:])
        if not any(alias.name.year for alias in reading.candidates):
            return
        after = self._words[reading.last + 1]
        year = next(
            filter(
                _YEAR.fullmatch, (before[-2] if before[-1] == "'" else before[-1], after if len(after) == 4 else "")
            ),
            "",
        )
        if year or reading.is_former:
            # "My old Accord" is no more this year's model than "my '99 Accord" is.
            reading.candidates = [alias for alias in reading.candidates if alias.name.year[-2:] in (year[-2:], "")]
            reading.is_qualified, reading.is_former = True, False
            reading.first -= year == before[-1] != ""

    def _unknown(self, place: int) -> Reading | None:
        """A name that no alias matches: a code or a model after a maker, or a code like those in the catalogue."""
        word, before = self._words[place], self._words[place - 1]
        has_maker = self._is_maker(place - 1)
        last = place
        if word.isalpha():
            if before in self._aliases.word_models and self._is_strange_name(place) and not self._is_maker(place):
                return self._misspelt(place) or Reading(place - 1, place, word, is_qualified=True)
            last += 1 + (self._words[place + 1] == "-")
            if len(word) > 3 or word == "x" or not self._words[last][:1].isdigit():
                return None
        model = "".join(self._keys[place : last + 1])
        if family := family_of(model):
            is_name = (has_maker or family in self._aliases.lexicon.families) and not _LOOKALIKE.fullmatch(model)
        else:
            follows_series = has_maker and before not in self._aliases.owners.get(before, ())
            is_name = follows_series and word.isdigit() and len(word) < 5
        if (
            not is_name
            or before == "_"
            or _SPEC.fullmatch(model)
            or self._is_measure(place, last)
            or self._words[last + 1] in PARTS
        ):
            return None
        first = place
        if self._words[first - 1] == "-" and self._words[first - 2].isalpha() and len(self._words[first - 2]) < 4:
            first -= 2
        while self._is_maker(first - 1):
            first -= 1
        return Reading(first, last, model, is_qualified=has_maker)

    def _misspelt(self, place: int) -> Reading | None:
        """After its brand, a misspelt word can be told safely: "Toyota Camery". A misspelt code never can."""
        word, maker = self._words[place], self._words[place - 1]
        models = self._aliases.word_models[maker]
        alike = process.extract(word, models, scorer=LCSseq.normalized_similarity, score_cutoff=_LIKENESS)
        if len(alike) != 1 or len(word) < 5 or word[0] != alike[0][0][0]:
            return None
        key = maker + alike[0][0]
        return self._known(place - 1, place, key) if key in self._aliases.by_key else None
