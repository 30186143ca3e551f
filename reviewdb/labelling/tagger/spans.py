"""Labels for targets that the caller points at."""

from typing import Any

import numpy as np
import polars as pl
from rapidfuzz.distance import LCSseq

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger import decisions
from reviewdb.labelling.tagger.words import Spans, Words
from reviewdb.labelling.text.sentences import split_reviews
from reviewdb.labelling.text.words import end_to_end, tokenise, with_words

BATCH_TEXTS = 20_000


def label_spans(frame: Any) -> pl.DataFrame:
    """Label the characters from `start` up to `end` of each `text`, in a Polars, pandas or Arrow frame.

    Each text is read as the warehouse reads a review. Returns the same rows with `polarity` (-1, 0 or 1), its
    `confidence`, `is_comparative` (of the text) and `side` ("winner", "loser" or null). A span that holds no word
    that the model reads has polarity 0.
    """
    given = _as_polars(frame)
    spans = _checked(given).with_row_index("row").with_columns(review_key=pl.col("text").rank("dense") - 1)
    batches = spans.with_columns(batch=pl.col("review_key") // BATCH_TEXTS).partition_by("batch") or [spans]
    return given.with_columns(pl.concat(map(_labelled, batches)).sort("row").drop("row"))


def _labelled(spans: pl.DataFrame) -> pl.DataFrame:
    texts = spans.select("review_key", "text", title=None).unique("review_key").sort("review_key")
    sentences, vocabulary = tokenise(split_reviews(texts))
    words = Words(sentences, vocabulary)

    # With the texts laid end to end, a span's words are a range of all the words, found by binary search.
    room = texts["text"].str.len_chars().cast(pl.Int64)
    bases = (room.cum_sum() - room).to_numpy()
    places, starts, ends = _origins(texts, bases, words, vocabulary)
    base = bases[texts["review_key"].search_sorted(spans["review_key"]).to_numpy()]
    start, end = base + spans["start"].to_numpy(), base + spans["end"].to_numpy()
    first, stop = np.searchsorted(ends, start, "right"), np.searchsorted(starts, end)
    has_words = (stop > first) & (end > start)
    found = Spans(places[first[has_words]], places[stop[has_words] - 1] + 1)

    voters, sides = found.best(words.votes), decisions.sides(words.odds)
    votes, confidence, side = np.zeros(len(spans), np.int8), np.ones(len(spans), np.float32), np.zeros(len(spans), int)
    votes[has_words], side[has_words] = words.votes[voters], np.sign(sides[found.best(sides)])
    confidence[has_words] = decisions.confidence(words.odds[voters], words.votes[voters])
    return spans.select(
        "row",
        polarity=np.sign(votes),
        confidence=confidence,
        is_comparative=pl.col("review_key").is_in(sentences["review_key"].filter(words.is_comparative).implode()),
        side=pl.Series([None, "winner", "loser"]).gather(side),
    )


def _origins(texts: pl.DataFrame, bases: np.ndarray, words: Words, vocabulary: pl.Series) -> np.ndarray:
    """Rows of the words that were read and stand in the texts: their positions, and their starts and ends there.

    Splitting drops markup and a page's furniture, so the two sequences of words are aligned.
    """
    read = vocabulary.gather(end_to_end(words.sentences["word_ids"])[0]).to_list()
    keys = words.sentences["review_key"].to_numpy()[words.owners]
    firsts, stops = (np.searchsorted(keys, texts["review_key"].to_numpy(), side) for side in ("left", "right"))
    origins = [
        (first + block.b + i, base + starts[block.a + i], base + starts[block.a + i] + len(given[block.a + i]))
        for (given, starts), base, first, stop in zip(
            with_words(texts).select("words", "starts").iter_rows(), bases.tolist(), firsts.tolist(), stops, strict=True
        )
        for block in LCSseq.editops(given, read[first:stop]).as_matching_blocks()
        for i in range(block.size)
    ]
    return np.array(origins, np.int64).reshape(-1, 3).T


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
