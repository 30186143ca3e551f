"""Which sentences are items of a "Pros:" or "Cons:" list."""

import polars as pl

_PRAISE = (
    r"pro'?s|positives?|plus(?:s?es)?|likes|liked|advantages|upsides?|strengths|strong points|highs"
    r"|good(?: points| things| stuff| parts?)?|what i (?:like|love)d?|things i (?:like|love)d?|favou?rite features"
)
_COMPLAINT = (
    r"con'?s|negatives?|minus(?:s?es)?|dislikes|disliked|disadvantages|downsides?|drawbacks|weaknesses|weak points|lows"
    r"|(?:bad|not[ -]so[ -]good)(?: points| things| stuff| parts?)?|ugly|complaints|gripes"
    r"|(?:what|things) i (?:(?:don|didn)['’]?t like|(?:do|did) not like|disliked?|hated?)|suggested improvements"
)
BULLET = r"(?:[-+*•·▪●◦–—>]+|\(?[0-9]{1,2}[.)])"


def _heading(names: str) -> str:
    return rf"(?i)^[\W_]*(?:the )?(?:{names})[*_ ]*(?::|-+\s|[-.=*_]*$)"


def with_headings(sentences: pl.DataFrame) -> pl.DataFrame:
    """Add `heading` to sentences in order, with `part` (a title or a body), `text` and `breaks` (line feeds before)."""
    text = pl.col("text")
    sign = pl.when(text.str.contains(_heading(_PRAISE))).then(1).when(text.str.contains(_heading(_COMPLAINT))).then(-1)
    listed = sentences.with_columns(sign=sign).with_columns(
        section=(pl.col("sign").is_not_null() | (pl.col("part") != pl.col("part").shift()).fill_null(True)).cum_sum()
    )
    place = pl.int_range(pl.len())
    ends = (place > 0) & ((text.str.len_chars() > 100) | (place > 6) | ((place > 1) & (pl.col("breaks") > 1)))
    heading = pl.when((place > 0) & (ends.cum_sum() == 0)).then(pl.col("sign").first()).over("section")
    return listed.with_columns(heading=heading.fill_null(0).cast(pl.Int8))
