"""Reads ratings and prices as people write them."""

import polars as pl

from reviewdb.errors import ReviewdbError

_NUMBER = r"-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?"
_RATING = (
    rf"^(?:rated|rating|score|stars?)?:?\s*(?<number>{_NUMBER})\s*(?:stars?\s*)?"
    rf"(?:(?<percent>%)|(?:/|out of|of|von|sur|de|su|van|av)\s*(?<scale>{_NUMBER}))?[\p{{L}}\s★⭐*.()\x{{fe0f}}-]*$"
)
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
# An amount, or a range of which the lower end is taken.
_PRICE = r"^(?:from |ab )?(?:[a-z]{0,3}\.? ?\p{Sc}?) ?(?<amount>[.,]?\d[\d.,' ]*(?:e[-+]?\d+)?)(?:\D*| ?\D{0,4}(?:-|–|to).*)$"


def _plain(value: pl.Expr) -> pl.Expr:
    return value.str.normalize("NFKC").str.to_lowercase()


def _float(text: pl.Expr) -> pl.Expr:
    return text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def read_ratings(
    file: str, cells: pl.DataFrame, given: float | None, remembered: float | None, *, of_features: bool = False
) -> pl.DataFrame:
    """Adds `number`, from 1 to 5, and `problem` to distinct values, each with its first `line` and number of `uses`."""
    text = _plain(pl.col("value")).str.replace_many(_NUMBER_WORDS)
    parts = text.str.extract_groups(_RATING).struct
    stars = pl.when(text.str.contains(r"^[★⭐*][★⭐*☆\x{fe0f} ]*$")).then(text.str.count_matches("[★⭐*]"))
    ratings = cells.with_columns(
        number=pl.coalesce(_float(parts.field("number")), stars),
        scale=pl.when(parts.field("percent").is_not_null()).then(100.0).otherwise(_float(parts.field("scale"))),
    )
    bare = ratings.filter(pl.col("scale").is_null(), pl.col("number") >= 0)
    stated = ratings.filter(pl.col("scale") > 0)["scale"].unique()
    if of_features and _misfit(bare) is None:
        scale = 5.0
    else:
        scale = given or (stated.item() if len(stated) == 1 else None) or _scale(file, bare, remembered)
    number, out_of = pl.col("number"), pl.col("scale").fill_null(scale)
    # On five stars, 0 is how exports write "not rated".
    fits = (out_of > 0) & number.is_between(pl.when(out_of == 5).then(0.5).otherwise(0), out_of)
    ratings = ratings.select(
        *cells.columns,
        number=pl.when(fits).then((number * 5 / out_of).clip(1, 5).round(4)),
        problem=pl.when(number.is_null()).then(pl.lit("is not a rating")).when(~fits).then(pl.lit("is off the scale")),
    )
    if given and 2 * _uses(bare, number > given) > bare["uses"].sum():
        raise ReviewdbError(f"{file}: most ratings are above --rating-scale {given:g}. Give the scale's top value.")
    return ratings


def _uses(ratings: pl.DataFrame, condition: pl.Expr) -> float:
    return float(ratings.filter(condition)["uses"].sum())


def _misfit(bare: pl.DataFrame) -> pl.Expr | None:
    """The ratings that show a scale other than five stars, if they are too many to be slips."""
    number, total = pl.col("number"), bare["uses"].sum()
    for condition, share in ((number.is_between(5, 10, closed="right"), 0.02), (number > 5, 0.4)):
        if _uses(bare, condition) > max(share * total, total >= 20):
            return condition
    return None


def _scale(file: str, bare: pl.DataFrame, remembered: float | None) -> float:
    number, total = pl.col("number"), bare["uses"].sum()
    misfit = _misfit(bare)
    if remembered:
        looks_smaller = total >= 20 and not _uses(bare, number > remembered / 2)
        if looks_smaller or _uses(bare, number > remembered) > 0.2 * total:
            raise ReviewdbError(
                f"{file}: files with these columns were rated out of {remembered:g}, but these ratings do not look it. "
                "Give the scale's top value with --rating-scale."
            )
        return remembered
    if misfit is None and _uses(bare, number < 1) and _uses(bare, number == 1) and not _uses(bare, number > 1):
        misfit = number < 1
    if misfit is not None:
        line, value = bare.filter(misfit).sort("line").select("line", "value").row(0)
        raise ReviewdbError(
            f"{file}, line {line}: the rating {value[:40]!r} is not on a scale of 1 to 5. "
            "Give the scale's top value, as in --rating-scale 10."
        )
    return 5.0


def read_prices(cells: pl.DataFrame) -> pl.DataFrame:
    """Adds `number` and `problem` to distinct values. "1.299" is read as the column's other prices show."""
    amount = pl.col("amount")
    prices = cells.with_columns(
        amount=_plain(pl.col("value")).str.extract(_PRICE).str.replace_all(r"[' ]|[.,\s]+$", "")
    ).with_columns(
        with_point=pl.when(amount.str.contains(r"^(\d*|[1-9]\d{0,2}(,\d\d\d?)*,\d{3})(\.\d+)?(e.+)?$")).then(
            _float(amount.str.replace_all(",", ""))
        ),
        with_comma=pl.when(amount.str.contains(r"^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?(e.+)?$")).then(
            _float(amount.str.replace_all(r"\.", ""))
        ),
    )
    point, comma = pl.col("with_point"), pl.col("with_comma")
    has_points = _uses(prices, point.is_not_null() & comma.is_null()) > 0
    has_commas = _uses(prices, comma.is_not_null() & point.is_null()) > 0
    if has_points != has_commas:
        settled = point if has_points else comma
    else:
        # No shop prices in tenths of a cent, so beside a currency, or after a comma, three digits are thousands.
        is_thousands = pl.col("value").str.contains(r"[\p{Sc}\p{L},]")
        settled = pl.when(is_thousands).then(pl.max_horizontal(point, comma))
    number = pl.when(point != comma).then(settled).otherwise(pl.coalesce(point, comma))
    number = pl.when(number.is_finite()).then(number)
    problem = (
        pl.when(point != comma).then(pl.lit("could have decimals or thousands")).otherwise(pl.lit("is not a price"))
    )
    return prices.select(*cells.columns, number=number, problem=pl.when(number.is_null()).then(problem))
