"""The words around a place where a name may stand, and what is found in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from reviewdb.extraction.linking.aliases import Alias, Aliases
from reviewdb.labelling.text.words import end_to_end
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


def narrowed(windows: pl.DataFrame, vocabulary: pl.DataFrame, aliases: Mapping[str, Aliases]) -> pl.DataFrame:
    """Each window cut to its span and the words beside it that a name could have, from the old window's `start`.

    The model's span can stop short of a brand or a "Mark II".
    """
    ids, offsets = end_to_end(windows["word_ids"])
    firsts, ends = offsets[:-1], offsets[1:]
    words = ids.to_frame("word_id").with_columns(
        windows["category"].gather(np.arange(len(windows)).repeat(ends - firsts))
    )
    kinds = words.unique().join(vocabulary, on="word_id")
    kinds = kinds.select(
        "category",
        "word_id",
        in_name=pl.Series(
            [_could_be_in_name(word, aliases[key]) for word, key in kinds.select("word", "category").rows()],
            dtype=pl.Boolean,
        ),
        is_small=pl.col("word").is_in([*FUNCTION_WORDS_IN_NAMES, *JOINERS]),
        has_digit=pl.col("word").str.contains(r"^\d"),
        is_number=pl.col("word").str.contains(r"^\d+$"),
    )
    words = words.join(kinds, on=["category", "word_id"], maintain_order="left")
    span_starts, span_stops = (firsts + windows[name].to_numpy() for name in ("span_start", "span_stop"))
    starts = np.maximum(_previous(~words["in_name"], span_starts) + 1, firsts)
    stops = np.minimum(_next(~words["in_name"], span_stops), ends)
    # Without a small word at either end, more windows are alike. "A 590" and "IS 250" keep theirs.
    starts = np.minimum(_next(~words["is_small"] | words["has_digit"].shift(-1), starts), span_starts)
    stops = np.maximum(_previous(~words["is_small"], stops) + 1, span_stops)
    # One more word shows a number to be a measure: "Canon 300 mm".
    stops += (stops < ends) & words["is_number"].to_numpy()[stops - 1]
    return windows.with_columns(
        pl.col("word_ids").list.slice(pl.lit(starts - firsts), pl.lit(stops - starts)),
        start=starts - firsts,
        span_start=span_starts - starts,
        span_stop=span_stops - starts,
    )


def _could_be_in_name(word: str, aliases: Aliases) -> bool:
    is_listed = word in aliases.words and word not in _NEVER_IN_NAMES
    return is_listed or word in _NEXT_TO_NAMES or word[0].isdigit() or word in aliases.brands


def _previous(is_wanted: pl.Series, places: np.ndarray) -> np.ndarray:
    """The last wanted word before each place, or -1."""
    wanted = np.append(-1, is_wanted.arg_true())
    return wanted[wanted.searchsorted(places) - 1]


def _next(is_wanted: pl.Series, places: np.ndarray) -> np.ndarray:
    """The first wanted word from each place on, or the number of words."""
    wanted = np.append(is_wanted.arg_true(), len(is_wanted))
    return wanted[wanted.searchsorted(places)]
