"""Reads prices as shops write them."""

import polars as pl

# An amount with its currency, or a range, of which the lower end is taken.
_PRICE = (
    r"^(?:from |ab )?[a-z]{0,3}\.? ?\p{Sc}? ?(?<amount>[.,]?\d[\d.,'’ ]*(?:e[-+]?\d+)?)"
    r"(?:-|\p{Sc}\D*|[\p{L}/(]\D+| ?\D{0,4}(?:-|–|to).*)?$"
)
_WITH_POINT = r"^(\d*|[1-9]\d{0,2}(,\d\d\d?)*,\d{3})(\.\d+)?(e.+)?$"
_WITH_COMMA = r"^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$|^\d,\d+e.+$"


def read_prices(cells: pl.DataFrame) -> pl.DataFrame:
    """Adds `number` and `problem` to distinct values. "1.299" is read as the column's other prices show."""
    text = pl.col("value").str.normalize("NFKC").str.to_lowercase()
    amount = text.str.extract(_PRICE).str.replace_all(r"['’ ]|[.,\s]+$", "")
    prices = cells.with_columns(
        point=pl.when(amount.str.contains(_WITH_POINT)).then(amount.str.replace_all(",", "")),
        comma=pl.when(amount.str.contains(_WITH_COMMA)).then(amount.str.replace_all(r"\.", "").str.replace(",", ".")),
    ).with_columns(pl.col("point", "comma").cast(pl.Float64, strict=False))
    point, comma = pl.col("point"), pl.col("comma")
    has_points = (point.is_not_null() & comma.is_null()).any()
    has_commas = (comma.is_not_null() & point.is_null()).any()
    # No shop prices in tenths of a cent, so beside a currency, or after a comma, three digits are thousands.
    is_thousands = pl.col("value").str.contains(r"[\p{Sc}\p{L},]")
    number = (
        pl.when((point == comma).fill_null(True))
        .then(pl.coalesce(point, comma))
        .when(is_thousands | (has_commas & ~has_points))
        .then(pl.max_horizontal(point, comma))
        .when(has_points & ~has_commas)
        .then(point)
    )
    prices = prices.with_columns(number=pl.when(number.is_finite()).then(number))
    problem = pl.when(point != comma).then(pl.lit("may have decimals or thousands")).otherwise(pl.lit("is not a price"))
    return prices.select(*cells.columns, "number", problem=pl.when(pl.col("number").is_null()).then(problem))
