"""The words around a place where a name may stand, and what is found in them."""

from dataclasses import dataclass, field

from reviewdb.extraction.linking.aliases import Alias, Aliases
from reviewdb.loading.catalogue.known_brands import BRANDS
from reviewdb.loading.catalogue.titles import squash
from reviewdb.loading.catalogue.vocabulary import FORMER, FUNCTION_WORDS, FUNCTION_WORDS_IN_NAMES, VARIANTS_IN_REVIEWS

JOINERS = ("-", "'")
_NEXT_TO_NAMES = {*JOINERS, "+", *BRANDS, *VARIANTS_IN_REVIEWS, *FORMER}
_NEVER_IN_NAMES = FUNCTION_WORDS - FUNCTION_WORDS_IN_NAMES


class Window:
    """Folded words, of which `span` are a name by the model (`is_marked`), or else a trigger word of some alias."""

    def __init__(self, words: tuple[str, ...], span: range, is_marked: bool) -> None:
        self.length, self.span, self.is_marked = len(words), span, is_marked
        # Blank words at the end, which negative places reach too, let the edges be read like the middle.
        self.words = (*words, "", "", "")
        self.keys = tuple(map(squash, self.words))

    def marks(self, place: int) -> bool:
        """Whether the model takes the word for part of the name."""
        return self.is_marked and place in self.span


@dataclass(slots=True)
class Match:
    """A name in a window. With no candidates, it is outside the catalogue, or a brand alone if it has no `model`."""

    first: int
    last: int
    model: str
    key: str = ""
    candidates: list[Alias] = field(default_factory=list)
    brand: str | None = None
    year: str | None = None
    # A brand or a series says whose model this is.
    is_qualified: bool = False

    def only_brand(self) -> str | None:
        """The brand that is written, or that all the candidates have."""
        brands = {alias.name.brand for alias in self.candidates}
        return self.brand or (min(brands) if len(brands) == 1 else None) or None


def could_be_in_name(word: str, aliases: Aliases) -> bool:
    is_listed = word in aliases.words and word not in _NEVER_IN_NAMES
    return is_listed or word in _NEXT_TO_NAMES or word[0].isdigit() or word in aliases.brands
