"""Which sentences are items of a "Pros:" or "Cons:" list. A list is taken to be over at the first sign of prose."""

import polars as pl

_PROS = r"pro'?s|positives|plus+es|likes|advantages|upsides|strengths|(?:good|strong|high|plus) (?:points|things|stuff)"
_CONS = (
    r"con'?s|negatives|minus+es|dislikes|disadvantages|downsides|drawbacks|weaknesses|complaints|gripes"
    r"|(?:bad|weak|low|negative) (?:points|things|stuff)"
)
_LIKED = r"(?:what|things)(?: that)? (?:i|we) (?:really )?(?:like|love)d?"
_DISLIKED = r"(?:what|things)(?: that)? (?:i|we) (?:(?:do|did)(?:n['’]?t| not) (?:like|love)|disliked?|hated?)"
# Ordinary words, which head a list only before a colon.
_PRO_WORDS = r"pro|positive|plus|good|liked?|upside|favou?rite features"
_CON_WORDS = r"con|negative|minus|bad|not[ -]so[ -]good|ugly|disliked?|downside|suggested improvements"
LIST_NAMES = "|".join([_PROS, _CONS, "liked|disliked"])

# A quick first sieve.
_MAY_OPEN = (
    rf"(?i)^[^a-z]*(?:the |my |some )?(?:{_PROS}|{_CONS}|{_LIKED}|{_DISLIKED}|{_PRO_WORDS}|{_CON_WORDS})(?-u:\b)"
    r"|^(?:first|and|now|on ?to)[a-z, ]*:"
)
_BULLET = r"^(?:[-+*•·▪●◦►✓✔–—>]|\(?[0-9]{1,2}[.)][^0-9])"
_NOTHING = (
    r"(?i)^(?:[^:]{0,30}[:?-])?\W*(?:none|nothing(?: (?:yet|so far|really|at all|much|major|to|that|i)\b|\W*$)"
    r"|n/?a\b|no(?:t any)?\W*$"
    r"|no (?:real )?(?:cons|complaints)"
    r"|(?:i )?(?:really )?(?:can['’]?t|cannot|have(?:n['’]?t| not)) (?:think|f[iou]+nd))"
)
_CONCLUSION = (
    r"(?i)^\W*(?:over ?all(?:[,:]| i| it| this| an?| very| great| good)|all in all"
    r"|in (?:all|short|summary|conclusion|the end)"
    r"|(?:the )?(?:bottom ?line|summary|conclusions?|verdict)|final (?:thoughts?|words?)|to sum"
    r"|update|edit|p\.?s|(?:tips?|hints?|notes?):"
    r"|other (?:than th|thoughts|notes)|otherwise|(?:apart|aside) from th|that (?:being )?said|despite|anyway"
    r"|(?:i )?hope this|(?:i |would |highly |still |definitely )+recommend(?:ed)?)(?:\W|$)"
)
_PROSE = r"(?i)^(?:i|we|my|this|these|it|they|you|if|so|for (?:the|me|my)|after|when|as|all|buy|get|thanks?)\b"
_TURN = r"(?i)^\W*(?:but|however|though|although|still|yet|luckily|fortunately|unfortunately)\b"
_WARM = r"(?i)^(?:an? |very |really )?(?:great|good|nice|excellent|amazing|awesome|fantastic|perfect|best|love|happy)"

_LONGEST_ITEM = 120
_MOST_ITEMS = 15


def _heads(names: str, phrases: str, words: str) -> pl.Expr:
    text = pl.col("text")
    return text.str.contains(
        rf"(?i)^\W*(?:(?:the |my |some )?(?:{names}|{phrases})(?: about [\w ]{{1,20}}| so far)?[*_ ]*(?:[:;?]|-+ |\W*$)"
        rf"|(?:(?:(?:first|and|now|for|on ?to),? )*the )?(?:{words})[*_ ]*:|the (?:{words})[*_ ]*(?:;|-+ |-*$))"
    )


def _introduces(names: str, others: str) -> pl.Expr:
    """A sentence such as "There are a few negatives:"."""
    text = pl.col("text")
    return text.str.contains(rf"(?i)\b(?:{names})\b[^:]{{0,40}}:$") & ~text.str.contains(
        rf"(?i)\b(?:{others}|no|despite)\b"
    )


def headings(sentences: pl.DataFrame) -> pl.Series:
    """1, -1 or 0 for each row of a frame with `part` (a title or body), `text` and `breaks` (before it), in order."""
    text = pl.col("text")
    sign = (
        pl.when(_heads(_CONS, _DISLIKED, _CON_WORDS) | _introduces(f"{_CONS}|{_DISLIKED}", f"{_PROS}|{_LIKED}"))
        .then(-1)
        .when(_heads(_PROS, _LIKED, _PRO_WORDS) | _introduces(f"{_PROS}|{_LIKED}", f"{_CONS}|{_DISLIKED}"))
        .then(1)
    )
    numbered = sentences.with_row_index("row")
    openings = numbered.filter(text.str.contains(_MAY_OPEN) | text.str.ends_with(":"))
    openings = openings.select("row", "part", sign=sign).drop_nulls()
    items = _items(
        numbered.join(openings, on="part", how="semi", maintain_order="left")
        .join(openings.drop("part"), on="row", how="left", maintain_order="left")
        .with_columns(section=pl.when(pl.col("sign").is_not_null()).then("row").forward_fill().over("part"))
        .drop_nulls("section")
    )
    return pl.zeros(len(sentences), pl.Int8, eager=True).scatter(items["row"], items["sign"].cast(pl.Int8))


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
        .when(text.str.contains(_CONCLUSION) | text.str.ends_with(":"))
        .then(True)
        .when(pl.col("bulleted"))
        .then(breaks > 0)
        .otherwise(((pl.col("sign") < 0) & text.str.contains(_WARM)) | (trails_off & ~first & ~closed))
    )
    # What follows an item on its line explains or softens it, and is read for itself.
    remark = pl.col("bulleted") | prose | text.str.contains(_TURN)
    is_item = (place > 0) & (first | pl.col("bullet") | (breaks > 0) | ~remark)
    return described.with_columns(ends=ends).filter(is_item & (pl.col("ends").cum_sum().over("section") == 0))
