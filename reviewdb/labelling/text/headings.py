"""Which sentences are items of a "Pros:" or "Cons:" list. A list is taken to be over at the first sign of prose."""

import polars as pl

from reviewdb.labelling.text.patterns import any_of

_START = rf"(?i)^[^\p{{L}}]{{0,12}}(?:{any_of('heading_start')},? ){{0,4}}"
_PROS, _CONS = any_of("pros", "pros_prompt"), any_of("cons", "cons_prompt")
_NAMES = any_of("pros", "pros_prompt", "pro_word", "cons", "cons_prompt", "con_word")
_BULLET = r"^(?:[-+*•·▪●◦►✓✔–—>]|\(?[0-9]{1,2}[.)][^0-9])"
_NOTHING = rf"(?i)^(?:[^:]{{0,30}}[:?-])?\W*{any_of('nothing')}"
_CONCLUSION = rf"(?i)^\W*{any_of('conclusion')}(?:\W|$)"
_PROSE = rf"(?i)^{any_of('prose')}\b"
_TURN = rf"(?i)^\W*{any_of('contrast')}\b"
_WARM = rf"(?i)^{any_of('praise')}"

_LONGEST_ITEM = 120
_MOST_ITEMS = 15
# The list's name must stand within this many characters of the colon.
_INTRODUCTION = 55


def _heads(names: str, words: str) -> pl.Expr:
    return pl.col("text").str.contains(
        rf"{_START}(?:{names}[*_ ]*(?:[:;?]|-+ |\W*$)|{words}[*_ ]*:)"
        rf"|^\W*{any_of('heading_start')} {words}[*_ ]*(?:;|-+ |-*$)"
    )


def _introduces(names: str, others: str) -> pl.Expr:
    """A sentence such as "There are a few negatives:"."""
    text = pl.col("text")
    is_denied = text.str.contains(rf"(?i)\b(?:{others}|{any_of('negation')})\b")
    return text.str.ends_with(":") & text.str.tail(_INTRODUCTION).str.contains(rf"(?i)\b{names}\b") & ~is_denied


def with_headings(sentences: pl.DataFrame) -> pl.DataFrame:
    """Add `heading` (1, -1 or 0) to a frame of `part` (a title or body), `text`, `breaks` (before it) and `update_no`.

    A heading or a prompt that stands alone is no opinion, and is left out.
    """
    text = pl.col("text")
    sign = (
        pl.when(_heads(_CONS, any_of("con_word")) | _introduces(_CONS, _PROS))
        .then(-1)
        .when(_heads(_PROS, any_of("pro_word")) | _introduces(_PROS, _CONS))
        .then(1)
    )
    numbered = sentences.with_row_index("place_in_batch")
    openings = numbered.filter(text.str.contains(_START + _NAMES) | text.str.ends_with(":"))
    openings = openings.with_columns(sign=sign).drop_nulls("sign")
    items = _items(
        numbered.join(openings, on="part", how="semi", maintain_order="left")
        .join(openings.select("place_in_batch", "sign"), on="place_in_batch", how="left", maintain_order="left")
        .with_columns(section=pl.when(pl.col("sign").is_not_null()).then("place_in_batch").forward_fill().over("part"))
        .drop_nulls("section")
    )
    signs = pl.zeros(len(sentences), pl.Int8, eager=True).scatter(items["place_in_batch"], items["sign"].cast(pl.Int8))
    bare = openings.filter(text.str.contains(rf"{_START}{_NAMES}\W*$"))["place_in_batch"]
    return (
        numbered.with_columns(heading=signs)
        .remove(pl.col("place_in_batch").is_in(bare.implode()))
        .drop("place_in_batch")
    )


def _items(sections: pl.DataFrame) -> pl.DataFrame:
    """The items among sentences that follow a heading, each `section` starting with its heading."""
    text, place, breaks = pl.col("text"), pl.col("place"), pl.col("breaks")
    described = sections.with_columns(
        place=pl.int_range(pl.len()).over("section"),
        sign=pl.col("sign").forward_fill(),
        bullet=text.str.contains(_BULLET),
        # "Pros: zoom" has its first item on the heading's line, and "Pros: zoom, size" has them all.
        inline=text.str.contains(r"[:;?-] \w").first().over("section"),
        complete=text.str.contains(r"[:;?-] \w.*,").first().over("section"),
        alone=(~text.str.contains(r"[:;?-] ?\w")).first().over("section"),
    ).with_columns(
        bulleted=(pl.col("bullet") & (place == 1)).any().over("section"),
        # The opposite heading soon after shows where the list ends.
        closed=((pl.col("sign").shift(-1) != pl.col("sign")) & (pl.col("part").shift(-1) == pl.col("part"))).fill_null(
            False
        ),
    )
    closed = pl.col("closed").last().over("section") & (pl.len().over("section") <= _MOST_ITEMS)
    first = (place == 1) & pl.col("alone")
    prose = text.str.contains(_PROSE) | (text.str.len_chars() > _LONGEST_ITEM)
    trails_off = (
        prose
        | pl.col("complete")
        | text.str.contains(_TURN)
        | (pl.col("inline") & (breaks > 0))
        | (breaks > 1)
        | (place > _MOST_ITEMS)
    )
    ends = (
        pl.when(text.str.contains(_NOTHING) & ((place == 0) | first))
        .then(True)
        .when((place == 0) | (pl.col("bullet") & pl.col("bulleted") & ~text.str.ends_with(":")))
        .then(False)
        .when(text.str.contains(_CONCLUSION) | text.str.ends_with(":") | (pl.col("update_no").diff() != 0))
        .then(True)
        .when(pl.col("bulleted"))
        .then(breaks > 0)
        .otherwise(((pl.col("sign") < 0) & text.str.contains(_WARM)) | (trails_off & ~first & ~closed))
    )
    # What follows an item on its line explains or softens it, and is read for itself.
    remark = pl.col("bulleted") | prose | text.str.contains(_TURN)
    is_item = pl.when(place == 0).then(pl.col("inline")).otherwise(first | pl.col("bullet") | (breaks > 0) | ~remark)
    return described.with_columns(ends=ends).filter(is_item & (pl.col("ends").cum_sum().over("section") == 0))
