"""Labels for targets that the caller points at."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger import decisions
from reviewdb.labelling.tagger.layout import COMPARATIVE, POLARITY, SIDE
from reviewdb.labelling.tagger.network import Reading, current_network
from reviewdb.labelling.text.words import with_words


def label_spans(frame: Any) -> pl.DataFrame:
    """Label the characters from `start` up to `end` of each `text`, in a Polars, pandas or Arrow frame.

    Returns the same rows with `polarity` (-1, 0 or 1), its `confidence`, `is_comparative` (of the text) and `side`
    ("winner", "loser" or null). A span that holds no word has polarity 0.
    """
    return spans_read_by(current_network().read, frame)


def spans_read_by(read: Callable[[pl.Series], Reading], frame: Any) -> pl.DataFrame:
    given = _as_polars(frame)
    spans = _checked(given)
    texts = with_words(spans.select("text").unique(maintain_order=True))
    reading = read(texts["words"])

    # With the texts laid end to end, a span's words are a range of all the words, found by binary search.
    room = pl.col("text").str.len_chars().cast(pl.Int64)
    texts = texts.with_row_index("text_no").with_columns(base=room.cum_sum() - room)
    words = texts.select("words", "starts", "base").explode("words", "starts").drop_nulls()
    starts = (words["base"] + words["starts"]).to_numpy()
    ends = starts + words["words"].str.len_chars().to_numpy()
    spans = spans.join(texts.select("text", "text_no", "base"), on="text", how="left", maintain_order="left")
    first = np.searchsorted(ends, (spans["base"] + spans["start"]).to_numpy(), "right")
    last = np.searchsorted(starts, (spans["base"] + spans["end"]).to_numpy())
    last = np.where((spans["end"] > spans["start"]).to_numpy(), last, first)
    totals = np.pad(reading.words.cumsum(1), ((0, 0), (1, 0)))
    chances = (totals[:, last] - totals[:, first]) / np.maximum(last - first, 1) / 100

    polarity = decisions.polarity(chances[POLARITY])
    side = pl.Series(np.sign(decisions.side(chances[SIDE])), dtype=pl.Int8)
    return given.with_columns(
        polarity=pl.Series(np.sign(polarity), dtype=pl.Int8),
        confidence=pl.Series(
            np.where(last > first, decisions.confidence(chances[POLARITY], polarity), 1), dtype=pl.Float32
        ),
        is_comparative=pl.Series(decisions.is_comparative(reading.sentences[COMPARATIVE])[spans["text_no"].to_numpy()]),
        side=side.replace_strict({1: "winner", -1: "loser"}, default=None, return_dtype=pl.String),
    )


def _as_polars(frame: Any) -> pl.DataFrame:
    if isinstance(frame, pl.LazyFrame):
        return frame.collect()
    if not hasattr(frame, "__arrow_c_stream__"):
        raise ReviewdbError(f"label_spans takes a Polars, pandas or Arrow frame, not a {type(frame).__name__}.")
    return pl.DataFrame(frame)


def _checked(frame: pl.DataFrame) -> pl.DataFrame:
    if missing := [name for name in ("text", "start", "end") if name not in frame.columns]:
        raise ReviewdbError(f"label_spans needs the columns text, start and end: add {' and '.join(missing)}.")
    if len(frame) and frame["text"].dtype not in (pl.String, pl.Categorical, pl.Enum, pl.Null):
        raise ReviewdbError(f"The text column holds {frame['text'].dtype}: give it strings.")
    offsets = pl.col("start", "end").cast(pl.Float64, strict=False)
    spans = frame.select(pl.col("text").cast(pl.String).fill_null(""), offsets)
    start, end, length = pl.col("start"), pl.col("end"), pl.col("text").str.len_chars()
    fits = (start >= 0) & (start <= end) & (end <= length) & (start % 1 == 0) & (end % 1 == 0)
    if len(bad := spans.select(~fits.fill_null(False)).to_series().arg_true()):
        row = bad[0]
        raise ReviewdbError(
            f"Row {row} has start {frame['start'][row]} and end {frame['end'][row]}: give whole character offsets "
            f"with 0 <= start <= end <= {len(spans['text'][row])}, the length of its text."
        )
    return spans.with_columns(offsets.cast(pl.Int64))
