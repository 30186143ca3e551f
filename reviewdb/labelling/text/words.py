"""Words: the unit that the tagger labels and that features and product names are matched on."""

import numpy as np
import polars as pl
import pyarrow as pa

# Written in the syntax that Polars and DuckDB share, because the SQL macro `words_of` uses it too.
WORD_PATTERN = (
    r"[0-9]+(?:[.,][0-9]+)+"
    r"|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'t\b)?"
    r"|'(?:s|d|m|ll|re|ve)\b"
    r"|\.{2,}|[!?]+|[:;]-?[()]"
    r"|[\p{P}\p{S}]"
)
APOSTROPHES = "’‘`´"
_GAP = r"[^\p{L}\p{N}\p{P}\p{S}]"


def fold(text: pl.Expr) -> pl.Expr:
    """Lower case and straight apostrophes, with every character still at its offset."""
    # The dotted capital I is the one letter that grows in lower case.
    return text.str.replace_all(f"[{APOSTROPHES}]", "'").str.replace_all("İ", "i", literal=True).str.to_lowercase()


def with_words(frame: pl.DataFrame) -> pl.DataFrame:
    """Add `words` (folded) and `starts` (each word's character offset in `text`) to a frame with `text`."""
    # Each piece is a word with the gap before it, so the running length is the offset at which the word ends.
    listed = frame.select(fold(pl.col("text").fill_null("")).str.extract_all(f"{_GAP}*(?:{WORD_PATTERN})")).to_series()
    pieces, offsets = end_to_end(listed)
    words = pieces.str.strip_chars_start(" ")
    # A pattern is slow, so it sees only the words that don't start with printable ASCII.
    if len(unusual := ((words < "!") | (words > "~")).arg_true()):
        words = words.scatter(unusual, words.gather(unusual).str.replace(f"^{_GAP}+", ""))
    ends = np.concatenate([[0], pieces.str.len_chars().to_numpy().cumsum(dtype=np.int64)])
    starts = ends[1:] - np.repeat(ends[offsets[:-1]], np.diff(offsets)) - words.str.len_chars().to_numpy()
    return frame.with_columns(
        words=as_lists(words, offsets), starts=as_lists(pl.Series(starts, dtype=pl.UInt32), offsets)
    )


def tokenise(frame: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """Add `word_ids` and `starts` to a frame with `text`. The ids are positions in the returned vocabulary."""
    frame = with_words(frame)
    words, offsets = end_to_end(frame["words"])
    encoded = words.to_arrow(compat_level=pl.CompatLevel.newest()).dictionary_encode()
    word_ids = as_lists(pl.Series(encoded.indices), offsets)
    return frame.drop("words").with_columns(word_ids=word_ids), pl.Series("word", encoded.dictionary)


def end_to_end(lists: pl.Series) -> tuple[pl.Series, np.ndarray]:
    """The values of all the lists in one series, and the offsets that divide them."""
    counts = lists.list.len().fill_null(0).to_numpy()
    return lists.explode(keep_nulls=False, empty_as_null=False), np.concatenate([[0], counts.cumsum(dtype=np.int64)])


def as_lists(values: pl.Series, offsets: np.ndarray) -> pl.Series:
    """Divide values into lists at the offsets, without copying them."""
    # Given a NumPy array, pyarrow would import pandas, which takes longer than labelling a small file.
    arrays = (each.to_arrow(compat_level=pl.CompatLevel.newest()) for each in (pl.Series(offsets), values))
    return pl.Series(pa.LargeListArray.from_arrays(*arrays))
