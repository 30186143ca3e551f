"""Finds the products and brands that each text names."""

from collections.abc import Iterator

import polars as pl

from reviewdb.extraction.linking.aliases import Aliases
from reviewdb.extraction.linking.disambiguation import disambiguate, is_name_unmarked
from reviewdb.extraction.linking.matching import listed_names
from reviewdb.extraction.linking.spellings import Name
from reviewdb.extraction.linking.unlisted import unlisted_name
from reviewdb.extraction.linking.windows import Match, Window, narrowed
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Steps

_WORDING = ["category", "word_ids", "span_start", "span_stop", "is_name", "has_side"]
_FOUND = pl.Schema(
    {"use": pl.UInt32, "first": pl.Int32, "last": pl.Int32, "length": pl.Int32, "model": pl.String}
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
        steps.run("product_mentions", found=linker.link(steps.frame("window_words")))
    steps.run("linked_texts")


class _Linker:
    def __init__(self, names: pl.DataFrame, vocabulary: pl.DataFrame, *, has_model: bool) -> None:
        self._aliases = {
            str(category): Aliases(str(category), [Name(*row) for row in rows.drop_nulls("product_id").iter_rows()])
            for (category,), rows in names.partition_by("category", as_dict=True, include_key=False).items()
        }
        self._vocabulary = vocabulary
        self._words: dict[int, str] = dict(vocabulary.iter_rows())
        self._has_model = has_model

    def triggers(self) -> pl.DataFrame:
        rows = [(category, word) for category, aliases in self._aliases.items() for word in aliases.triggers]
        return pl.DataFrame(rows, {"category": pl.String, "word": pl.String}, orient="row")

    def link(self, windows: pl.DataFrame) -> pl.DataFrame:
        """The names in each window. People write names in few ways, so each is read once, and once for a product."""
        windows = narrowed(windows, self._vocabulary, self._aliases).with_columns(
            has_side=pl.col("is_other").is_not_null()
        )
        uses = windows.group_by(*_WORDING, "product_id", "is_other").agg("window_no", "start").with_row_index("use")
        wordings = uses.group_by(_WORDING).agg("use", "product_id", "is_other")
        found = pl.DataFrame(list(self._found(wordings)), _FOUND, orient="row")
        found = found.with_columns(uses.select("window_no", "start")[found["use"]]).explode("window_no", "start")
        return found.with_columns(pl.col("first", "last") + pl.col("start")).drop("use", "start")

    def _found(self, wordings: pl.DataFrame) -> Iterator[tuple[object, ...]]:
        for category, word_ids, start, stop, is_marked, has_side, *uses in wordings.iter_rows():
            window = Window(tuple(map(self._words.__getitem__, word_ids)), range(start, stop), is_marked)
            for match in self._matches(window, self._aliases[category], has_side):
                described = match.first, match.last, len(window.words[match.last]), match.model, match.is_qualified
                for use, product_id, is_other in zip(*uses, strict=True):
                    yield use, *described, *disambiguate(match, product_id, is_other, self._aliases[category])

    def _matches(self, window: Window, aliases: Aliases, has_side: bool) -> list[Match]:
        matches = listed_names(window, aliases)
        if not window.is_marked:
            matches = [each for each in matches if is_name_unmarked(each, self._has_model)]
        is_name = window.is_marked or (has_side and window.keys[window.span.start] in aliases.brands)
        if not matches and is_name and (unlisted := unlisted_name(window, aliases)):
            return [unlisted]
        return matches
