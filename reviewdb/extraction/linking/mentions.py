"""Finds the products and brands that each text names."""

from collections.abc import Iterator
from functools import lru_cache

import polars as pl

from reviewdb.extraction.linking.aliases import Aliases
from reviewdb.extraction.linking.disambiguation import Link, disambiguate, is_name_unmarked
from reviewdb.extraction.linking.matching import listed_names
from reviewdb.extraction.linking.spellings import Name
from reviewdb.extraction.linking.unlisted import unlisted_name
from reviewdb.extraction.linking.windows import JOINERS, Match, Window, could_be_in_name
from reviewdb.loading.catalogue.vocabulary import FUNCTION_WORDS_IN_NAMES
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Steps

# People write names in few ways, so each way is read once.
_CACHE_SIZE = 100_000
_SMALL = {*FUNCTION_WORDS_IN_NAMES, *JOINERS}
_FOUND = pl.Schema(
    {"window_no": pl.Int64, "first": pl.Int32, "last": pl.Int32, "length": pl.Int32, "model": pl.String}
    | {"is_qualified": pl.Boolean, "named_id": pl.String, "brand": pl.String, "is_rival": pl.Boolean}
)


def link_texts(steps: Steps, options: RefreshOptions) -> None:
    """Bring `internal.product_mentions` up to date, reading only new texts and those of a category with new names."""
    steps.run("known_names", "wanted_texts")
    steps.keep("linked_texts", "product_id", "text_no", "digest", matching="wanted_texts")
    steps.keep("product_mentions", "product_id", "text_no", matching="internal.linked_texts")
    steps.run("unlinked_texts")
    batches = steps.text_batches("unlinked_texts")
    if not batches:
        return
    linker = _Linker(steps.frame("names_to_link"), steps.frame("words"), has_model=options.labeller != "rules")
    steps.run("trigger_words", triggers=linker.triggers())
    for batch in batches:
        steps.run("windows", **batch)
        found = pl.DataFrame(list(linker.link(steps.frame("window_words"))), _FOUND, orient="row")
        steps.run("product_mentions", found=found)
    steps.run("linked_texts")


class _Linker:
    def __init__(self, names: pl.DataFrame, vocabulary: pl.DataFrame, *, has_model: bool) -> None:
        self._aliases = {
            str(category): Aliases(str(category), [Name(*row) for row in rows.drop_nulls("product_id").iter_rows()])
            for (category,), rows in names.partition_by("category", as_dict=True, include_key=False).items()
        }
        self._words: dict[int, str] = dict(vocabulary.iter_rows())
        self._has_model = has_model
        self._in_name = lru_cache(_CACHE_SIZE)(self._could_be_in_name)
        self._matches = lru_cache(_CACHE_SIZE)(self._find_matches)
        self._links = lru_cache(_CACHE_SIZE)(self._find_links)

    def triggers(self) -> pl.DataFrame:
        rows = [(category, word) for category, aliases in self._aliases.items() for word in aliases.triggers]
        return pl.DataFrame(rows, {"category": pl.String, "word": pl.String}, orient="row")

    def link(self, windows: pl.DataFrame) -> Iterator[tuple[object, ...]]:
        for (
            window_no,
            category,
            product_id,
            word_ids,
            span_start,
            span_stop,
            is_marked,
            is_other,
        ) in windows.iter_rows():
            start, stop = self._widened(category, word_ids, span_start, span_stop)
            kept, span = tuple(word_ids[start:stop]), range(span_start - start, span_stop - start)
            for match, link in self._links(category, kept, span, is_marked, product_id, is_other):
                length = len(self._words[kept[match.last]])
                yield window_no, start + match.first, start + match.last, length, match.model, match.is_qualified, *link

    def _widened(self, category: str, word_ids: list[int], span_start: int, span_stop: int) -> tuple[int, int]:
        """The model's span can stop short of a brand or a "Mark II", so take in any such words beside it."""
        start, stop, words = span_start, span_stop, self._words
        while start and self._in_name(category, word_ids[start - 1]):
            start -= 1
        while stop < len(word_ids) and self._in_name(category, word_ids[stop]):
            stop += 1
        # Without a small word at either end, more names are found in the cache. "A 590" and "IS 250" keep theirs.
        while start < span_start and words[word_ids[start]] in _SMALL and not words[word_ids[start + 1]][0].isdigit():
            start += 1
        while stop > span_stop and words[word_ids[stop - 1]] in _SMALL:
            stop -= 1
        # One more word shows a number to be a measure: "Canon 300 mm".
        return start, stop + (stop < len(word_ids) and words[word_ids[stop - 1]].isdigit())

    def _could_be_in_name(self, category: str, word_id: int) -> bool:
        return could_be_in_name(self._words[word_id], self._aliases[category])

    def _find_matches(
        self, category: str, word_ids: tuple[int, ...], span: range, is_marked: bool, has_side: bool
    ) -> list[Match]:
        window, aliases = (
            Window(tuple(map(self._words.__getitem__, word_ids)), span, is_marked),
            self._aliases[category],
        )
        matches = listed_names(window, aliases)
        if not is_marked:
            matches = [each for each in matches if is_name_unmarked(each, self._has_model)]
        is_name = is_marked or (has_side and window.keys[span.start] in aliases.brands)
        if not matches and is_name and (unlisted := unlisted_name(window, aliases)):
            return [unlisted]
        return matches

    def _find_links(
        self,
        category: str,
        word_ids: tuple[int, ...],
        span: range,
        is_marked: bool,
        product_id: str,
        is_other: bool | None,
    ) -> list[tuple[Match, Link]]:
        matches = self._matches(category, word_ids, span, is_marked, is_other is not None)
        return [(each, disambiguate(each, product_id, is_other, self._aliases[category])) for each in matches]
