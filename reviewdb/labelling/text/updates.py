"""Which sentences the reviewer added later."""

import polars as pl

from reviewdb.labelling.text.patterns import any_of

# A date or a count, but not a version: "Update 7.2:" is about software.
_WHEN = rf"\([^()\n]{{1,40}}\)|#?\d{{1,2}}|\d+[/.-]\d+[/.-]\d+|\d+/\d+|\d{{4}}|{any_of('update_time')}[^:\n]{{0,30}}"
_END = r"[*\]) ]*(?::|[-–—]+ |\n|$)"
_UPDATE_LABEL = rf"{any_of('update')}(?:,? ?(?:{_WHEN})){{0,2}}{_END}"
_ORIGINAL_LABEL = rf"{any_of('original')}(?: ?(?:{_WHEN}))?{_END}"


def with_update_numbers(sentences: pl.DataFrame) -> pl.DataFrame:
    """Add `update_no` to a frame of `row` (the review) and `text`, and cut off labels such as "Update (May):".

    It is 0 in the review as first written, also where that stands below its updates under "Original review:".
    """
    label = rf"(?i)^[^\p{{L}}\p{{N}}]{{0,12}}(?:({_UPDATE_LABEL})|{_ORIGINAL_LABEL})[* ]*"
    labelled = sentences["text"].str.contains(label)
    text, is_update = pl.col("text"), pl.col("is_update")
    labels = sentences.with_row_index("place").filter(labelled)
    labels = labels.with_columns(text.str.replace(label, ""), is_update=text.str.extract(label).is_not_null())
    numbers = labels.select((is_update.cum_sum().over("row") * is_update).clip(0, 127).cast(pl.Int8)).to_series()
    starts = sentences.select(pl.when(pl.col("row").is_first_distinct()).then(pl.lit(0, pl.Int8))).to_series()
    return sentences.with_columns(
        sentences["text"].clone().scatter(labels["place"], labels["text"]),
        update_no=starts.scatter(labels["place"], numbers).forward_fill(),
    )
