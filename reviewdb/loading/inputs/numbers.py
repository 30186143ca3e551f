"""Reads ratings and prices. A scale other than five stars is stated by the file or the user, never guessed."""

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.names import VALUES

# This many ratings out of 10 seldom all stay in the lower half.
_TELLING_RATINGS = 8
_number = pl.col("number")


def parse_ratings(values: pl.Series) -> pl.DataFrame:
    """Each rating's `number`, and its `scale` where it states one. Thumbs are 1 or 0 out of 1."""
    text = values.str.normalize("NFKC").str.to_lowercase().str.replace_many(VALUES["number_words"])
    text = text.str.replace(VALUES["thumbs_up"], "1/1").str.replace(VALUES["thumbs_down"], "0/1")
    parts = text.str.extract_groups(VALUES["rating"]).struct.unnest().with_columns(text=text)
    parts = parts.with_columns(pl.col("number", "scale").str.replace(",", ".").cast(pl.Float64, strict=False))
    stars = pl.when(pl.col("text").str.contains(VALUES["stars"])).then(pl.col("text").str.count_matches("[★⭐*]"))
    scale = pl.when(pl.col("percent").is_not_null()).then(100.0).otherwise("scale")
    return parts.select(number=pl.coalesce("number", stars), scale=scale)


def read_ratings(
    file: str,
    cells: pl.DataFrame,
    given: float | None,
    remembered: float | None,
    *,
    is_same_layout: bool,
    column_scale: float | None = None,
) -> tuple[pl.DataFrame, float]:
    """Adds `number`, from 1 to 5, and `problem` to distinct values. Also returns the top of the bare numbers' scale.

    `column_scale` is that of this very column in the last file like it.
    """
    ratings = cells.hstack(parse_ratings(cells["value"]))
    bare, stated = ratings.filter(pl.col("scale").is_null(), _number >= -1), ratings.filter(pl.col("scale") > 0)
    numbers, misfits = set(bare["number"]), _misfits(bare)
    if cells["field"][0] != "rating" and misfits.is_empty():
        # Low ratings of a feature do not show that its scale has changed, so only the user can lower it.
        scale = 5.0 if given == 5 else column_scale or 5.0
    elif cells["field"][0] != "rating":
        scale = max(given or 0, remembered or 0, 10 if max(numbers) <= 10 else 100)
    elif bare.is_empty():
        scale = 5.0
    elif given:
        scale = given
        if 2 * _uses(bare, above=scale) > _uses(bare):
            raise ReviewdbError(f"{file}: most ratings are above {scale:g}. Give the top value with --rating-scale.")
    elif stated["scale"].n_unique() == 1 and _uses(stated) > _uses(bare):
        scale = stated["scale"][0]
    elif numbers <= {-1, 0, 1} and (len(numbers) > 1 or remembered == 1):
        scale = 1
    elif remembered and remembered > 1:
        scale = remembered
        looks_smaller = scale > 5 and not _uses(bare, above=5 if scale <= 10 else 10)
        is_telling = _uses(bare) >= _TELLING_RATINGS or not is_same_layout
        if (looks_smaller and is_telling) or 5 * _uses(bare, above=scale) > _uses(bare):
            raise ReviewdbError(
                f"{file}: the last file like it was rated out of {scale:g}, but these ratings do not look it. "
                "Give the top value with --rating-scale."
            )
    elif misfits.height:
        line, value = misfits.sort("line").select("line", "value").row(0)
        raise ReviewdbError(
            f"{file}, line {line}: the rating {value[:40]!r} is not on a scale of 1 to 5. "
            "Give the top value, as in --rating-scale 10, or another column with --map rating=COLUMN."
        )
    else:
        scale = 5.0
    top = pl.col("scale").fill_null(scale)
    # On five stars, 0 is how exports write "not rated". Between thumbs of -1 and 1, it is neither.
    fits = (top > 0) & _number.is_between(pl.when(top == 5).then(0.5).when(top == 1).then(-1).otherwise(0), top)
    stars = _number * 2 + 3 if scale == 1 and -1 in numbers else _number * 5 / top
    problem = pl.when(_number.is_null()).then(pl.lit("is not a rating")).when(~fits).then(pl.lit("is off the scale"))
    return ratings.select(*cells.columns, number=pl.when(fits).then(stars.clip(1, 5).round(4)), problem=problem), scale


def _uses(ratings: pl.DataFrame, above: float = -2) -> int:
    return int(ratings.filter(_number > above)["uses"].sum())


def _misfits(bare: pl.DataFrame) -> pl.DataFrame:
    """The ratings that show a scale other than five stars, unless they are few enough to be slips."""
    total, higher = _uses(bare), bare.filter(_number > 5)
    if _uses(higher.filter(_number <= 10)) > (max(1, total // 50) if total >= 20 else 0):
        return higher
    if 2 * _uses(higher) >= total and _uses(higher) > 1:
        return higher
    return bare.filter(_number > 0, _number < 1, _number.max() <= 1)


def read_prices(cells: pl.DataFrame) -> pl.DataFrame:
    """Adds `number` and `problem` to distinct values."""
    # Three digits after a point are thousands: no shop prices in tenths of a cent.
    is_plain = pl.col("value").str.contains(r"^\d+(\.\d\d?|\.\d{4,})?$|^[\d.]+[eE][-+]?\d$")
    prices = cells.with_columns(number=pl.when(is_plain).then(pl.col("value").cast(pl.Float64, strict=False)))
    written = prices.filter(_number.is_null(), pl.col("value").str.contains(VALUES["price"]))["value"]
    if len(written):
        from price_parser import Price

        amounts = {each: Price.fromstring(each).amount_float for each in written}
        prices = prices.with_columns(
            _number.fill_null(pl.col("value").replace_strict(amounts, default=None, return_dtype=pl.Float64))
        )
    return prices.with_columns(problem=pl.when(_number.is_null()).then(pl.lit("is not a price")))
