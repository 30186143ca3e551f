"""Words: the unit that the tagger labels and that features and product names are matched on."""

import polars as pl

# Written in the syntax that Polars and DuckDB share, because the SQL macro `words_of` uses it too.
WORD_PATTERN = (
    r"[0-9]+(?:[.,][0-9]+)+"
    r"|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'t\b)?"
    r"|'(?:s|d|m|ll|re|ve)\b"
    r"|\.{2,}|[!?]+|[:;]-?[()]"
    r"|[\p{P}\p{S}]"
)
APOSTROPHES = "’‘`´"


def fold(text: pl.Expr) -> pl.Expr:
    """Lower case and straight apostrophes, with every character still at its offset."""
    # The dotted capital I is the one letter that grows in lower case.
    return text.str.replace_many([*APOSTROPHES, "İ"], [*"'" * len(APOSTROPHES), "i"]).str.to_lowercase()


def with_words(frame: pl.DataFrame) -> pl.DataFrame:
    """Add `words` (folded) and `starts` (each word's character offset in `text`) to a frame with `text`."""
    # Each piece is a word with the gap before it, so the running length is the offset at which the word ends.
    pieces = fold(pl.col("text")).str.extract_all(rf"[^\p{{L}}\p{{N}}\p{{P}}\p{{S}}]*(?:{WORD_PATTERN})")
    word = pl.element().str.replace(r"^[^\p{L}\p{N}\p{P}\p{S}]+", "")
    return (
        frame.with_columns(pieces=pieces)
        .with_columns(
            words=pl.col("pieces").list.eval(word),
            ends=pl.col("pieces").list.eval(pl.element().str.len_chars().cum_sum()),
        )
        .with_columns(starts=pl.col("ends") - pl.col("words").list.eval(pl.element().str.len_chars()))
        .drop("pieces", "ends")
    )
