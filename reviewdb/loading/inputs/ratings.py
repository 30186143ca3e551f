"""Reads a column of ratings onto a scale of 1 to 5. Another scale is stated by the file or the user, never guessed."""

from dataclasses import dataclass

import polars as pl

from reviewdb.errors import ReviewdbError

_NUMBER = r"-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?"
_RATING = (
    rf"^(?:rated|rating|score|stars?)?:?\s*(?<number>{_NUMBER})[\s-]*(?:stars?\s*)?"
    rf"(?:(?<percent>%)|(?:/|out of|of|von|sur|de|su|van|av)\s*(?<scale>{_NUMBER}))?"
    r"(?:[\s★⭐*.(][\p{L}\s★⭐*.()\x{fe0f}-]*)?$"
)
_STARS = r"^[★⭐*][★⭐*☆\x{fe0f} ]*$"
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
# This many ratings out of 10 seldom all stay in the lower half.
_TELLING_RATINGS = 8

_number = pl.col("number")


@dataclass(frozen=True)
class Scales:
    """What is known of the scale's top value, apart from the ratings themselves."""

    given: float | None = None
    remembered: float | None = None
    is_for_same_columns: bool = False


def read_ratings(file: str, cells: pl.DataFrame, scales: Scales, *, of_features: bool = False) -> pl.DataFrame:
    """Adds `number` and `problem` to distinct values, each with its first `line` and its number of `uses`."""
    ratings = _parsed(cells)
    bare = ratings.filter(pl.col("scale").is_null(), _number >= 0)
    stated = ratings.filter(pl.col("scale") > 0)
    if bare.is_empty() or (of_features and _misfits(bare).is_empty()):
        scale = 5.0
    elif scales.given:
        scale = scales.given
        if 2 * _uses(bare.filter(_number > scale)) > _uses(bare):
            raise ReviewdbError(f"{file}: most ratings are above {scale:g}. Give the top value with --rating-scale.")
    elif stated["scale"].n_unique() == 1 and _uses(stated) > _uses(bare):
        scale = stated["scale"][0]
    elif scales.remembered:
        scale = _remembered_scale(file, bare, scales.remembered, scales.is_for_same_columns)
    else:
        scale = _five_stars(file, bare)
    top = pl.col("scale").fill_null(scale)
    # On five stars, 0 is how exports write "not rated".
    fits = (top > 0) & _number.is_between(pl.when(top == 5).then(0.5).otherwise(0), top)
    return ratings.select(
        *cells.columns,
        number=pl.when(fits).then((_number * 5 / top).clip(1, 5).round(4)),
        problem=pl.when(_number.is_null()).then(pl.lit("is not a rating")).when(~fits).then(pl.lit("is off the scale")),
    )


def _parsed(cells: pl.DataFrame) -> pl.DataFrame:
    """With each rating's `number`, and its `scale` where it states one."""
    text = cells["value"].str.normalize("NFKC").str.to_lowercase().str.replace_many(_NUMBER_WORDS)
    parts = text.str.extract_groups(_RATING).struct.unnest().with_columns(text=text)
    parts = parts.with_columns(pl.col("number", "scale").str.replace(",", ".").cast(pl.Float64, strict=False))
    stars = pl.when(pl.col("text").str.contains(_STARS)).then(pl.col("text").str.count_matches("[★⭐*]"))
    scale = pl.when(pl.col("percent").is_not_null()).then(100.0).otherwise("scale")
    return cells.hstack(parts.select(number=pl.coalesce("number", stars), scale=scale))


def _uses(ratings: pl.DataFrame) -> int:
    return int(ratings["uses"].sum())


def _misfits(bare: pl.DataFrame) -> pl.DataFrame:
    """The ratings that show a scale other than five stars, unless they are few enough to be slips."""
    total = _uses(bare)
    out_of_ten, higher = bare.filter(_number > 5, _number <= 10), bare.filter(_number > 5)
    slips = max(1, total // 50) if total >= 20 else 0
    if _uses(out_of_ten) > slips:
        return out_of_ten
    if 2 * _uses(higher) >= total and _uses(higher) > 1:
        return higher
    is_thumbs = bare["number"].max() == 1
    return bare.filter(_number < 1) if is_thumbs else bare.clear()


def _five_stars(file: str, bare: pl.DataFrame) -> float:
    misfits = _misfits(bare)
    if misfits.height:
        line, field, value = misfits.sort("line").select("line", "field", "value").row(0)
        raise ReviewdbError(
            f"{file}, line {line}: the {field} {value[:40]!r} is not on a scale of 1 to 5. "
            "Give the top value, as in --rating-scale 10, or another column with --map rating=COLUMN."
        )
    return 5.0


def _remembered_scale(file: str, bare: pl.DataFrame, scale: float, is_for_same_columns: bool) -> float:
    is_telling = _uses(bare) >= _TELLING_RATINGS or not is_for_same_columns
    looks_smaller = scale > 5 and is_telling and bare.filter(_number > (5 if scale <= 10 else 10)).is_empty()
    if looks_smaller or 5 * _uses(bare.filter(_number > scale)) > _uses(bare):
        raise ReviewdbError(
            f"{file}: the last file like it was rated out of {scale:g}, but these ratings do not look it. "
            "Give the top value with --rating-scale."
        )
    return scale
