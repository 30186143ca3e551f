"""Reviews to sentences, as people really type them."""

import polars as pl

from reviewdb.text.headings import with_headings
from reviewdb.text.markup import plain_text

LONGEST_SENTENCE = 600

# Regular expressions here cannot look around, so the text is marked up with characters that cleaning has removed.
_CUT = "\x01"
_KEEP = "\x02"  # Follows a full stop that ends nothing.

_CLOSERS = r"""["'”’)\]]*"""
_MARKS = [
    (r"(?i)(?-u:\b)(?:e\.g|i\.e|vs|mr|mrs|ms|dr|st|mt|approx|esp|incl|cf)\.", f"$0{_KEEP}"),
    (
        r"([0-9] ?(?:in|ft|oz|lbs?|sec|min|hrs?)\.|(?-u:\b)(?:etc|[A-Za-z]\.[A-Za-z])\.)( [a-z(]| [A-Z]{2})",
        f"${{1}}{_KEEP}$2",
    ),
    (r"((?:^|[\n.:!] ?)[0-9]{1,2}\.) ", f"${{1}}{_KEEP} "),
    (rf"[.!?]{_CLOSERS} ", f"$0{_CUT}"),
    (rf"([a-z0-9)][.!?]+{_CLOSERS})([A-Z][a-z ']|[A-Z]{{3}})", f"${{1}}{_CUT}$2"),
    (r"(\.\.|…)(\p{L})", f"${{1}}{_CUT}$2"),
    (r"\s*\n\s*", f"{_CUT}$0"),
    (r"(?i)(?:the )?(?:pros|cons) ?:", f"{_CUT}$0"),
]


def split_reviews(frame: pl.DataFrame) -> pl.DataFrame:
    """Split a frame of `review_key`, `title` and `text` into `review_key`, `sentence_no`, `text` and `heading`."""
    parts = frame.select(pl.concat_list(pl.col("title", "text").cast(pl.String)).explode()).to_series()
    marked = plain_text(parts)
    for pattern, replacement in _MARKS:
        marked = marked.str.replace_all(pattern, replacement)
    text = pl.col("text")
    sentences = (
        marked.str.replace_all(_KEEP, "", literal=True)
        .str.split(_CUT)
        .to_frame("text")
        .with_row_index("part")
        .explode("text")
        .with_columns(text.str.strip_chars(), breaks=text.str.count_matches("\n", literal=True))
        .filter(text != "")
        .with_columns(
            pl.when(text.str.len_bytes() > LONGEST_SENTENCE)
            .then(text)
            .str.extract_all(r".{1,600}$|.{200,599}[,;] |.{200,599} |.{600}")
            .fill_null(pl.concat_list(text))
            .alias("text")
        )
        .explode("text")
        .with_columns(text.str.strip_chars())
    )
    row = pl.col("part") // 2
    return with_headings(sentences).select(
        review_key=pl.lit(frame["review_key"]).gather(row),
        sentence_no=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over(row),
        text=text,
        heading="heading",
    )
