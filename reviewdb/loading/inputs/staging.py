"""Puts one table's recognised columns into temporary tables, a batch at a time, and reads their dates and numbers."""

from collections.abc import Mapping, Sequence

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import limits
from reviewdb.loading.inputs.column_names import Kind, stated_scale
from reviewdb.loading.inputs.dates import read_dates
from reviewdb.loading.inputs.options import Choices, Options
from reviewdb.loading.inputs.prices import read_prices
from reviewdb.loading.inputs.ratings import Scales, read_ratings
from reviewdb.loading.inputs.table import LINE, PROBLEM
from reviewdb.storage.database import Database

_LABELS = ("review_id", "product_id", "name", "author", "source", "brand", "category", "aliases", "group", "parent_id")
_IDS = ("review_id", "product_id", "parent_id")
# How databases, spreadsheets and data frames write "nothing" in a text file.
_NOTHING = r"(?i)^(null|none|nan|n/a|#n/a|<na>|\\n|-+|undefined|(?-i:NA))?$"
_NOBODY = r"(?i)^(an? )?(anonym\w*|unknown|guest|(\w+ )?(customer|user|buyer|shopper|member|reviewer))$"
# A whole number as pandas or a spreadsheet may write it: 1001.0, 1.001E+03. With eleven digits, some are lost.
_FLOAT_ID = r"^([1-9]\d{0,14}\.0|0\.0|\d(\.\d+[eE]\+?|[eE]\+)(0?\d|10))$"
_ROUNDED_ID = r"^\d([.,]\d+)?[eE]\+\d\d$"
_TOTALS = r"(?i)^(grand )?totals?:?$"
_LONGEST_LABEL = 2000
_ALIAS = r"""[^|;,\n\[\]"]+"""


def stage(
    database: Database,
    file: str,
    batch: pl.DataFrame,
    kind: Kind,
    columns: Mapping[str, str],
    keep: Sequence[str],
    start: int,
) -> None:
    """Add a batch, whose rows are numbered from `start`."""

    def cell(column: str | None) -> pl.Expr:
        if column not in batch.columns:
            return pl.lit(None, pl.String)
        value = pl.selectors.by_name(column).as_expr().str.strip_chars()
        return pl.when(value != "").then(value)

    values = [field for field in columns if field in ("rating", "date", "price") or field.startswith("rating_")]
    rows = batch.select(
        *(_label(field, cell(columns.get(field))).alias(field) for field in _LABELS if field in columns),
        *(cell(columns.get(field)).alias(field) for field in ("title", "text", *values)),
        *(cell(column).alias(f"kept {column}") for column in keep),
        line=LINE,
        problem=PROBLEM,
    )
    rows = rows.with_columns(pl.lit(None, pl.String).alias(field) for field in _LABELS if field not in columns)
    _refuse_rounded_ids(file, rows)
    rows = rows.with_row_index("row_no", start).with_columns(problem=_problem(kind, columns))
    is_good = pl.col("problem").is_null()
    database.run(
        "stages/load/stage_batch",
        file=file,
        bad_rows=rows.filter(~is_good).select("line", "problem"),
        good_rows=rows.filter(is_good).select(
            "row_no", "line", "title", "text", *(field for field in _LABELS if field != "aliases"), aliases=_aliases()
        ),
        good_cells=rows.filter(is_good)
        .select("row_no", "line", *values, *(f"kept {column}" for column in keep), none=pl.lit(None, pl.String))
        .unpivot(index=["row_no", "line"], variable_name="field")
        .drop_nulls("value"),
    )


def _label(field: str, value: pl.Expr) -> pl.Expr:
    value = value.str.normalize("NFC").str.replace_all("\xa0", " ", literal=True)
    if field in _IDS:
        whole = value.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False).cast(pl.String)
        value = pl.when(value.str.contains(_FLOAT_ID)).then(whole).otherwise(value)
    is_nothing = value.str.contains(_NOTHING)
    if field == "author":
        is_nothing |= value.str.contains(_NOBODY)
    if field == "name":
        # Scrapers leave markup where they found no name.
        is_nothing |= value.str.contains(r"^<\w+ [^>]*>?$")
    return pl.when(~is_nothing).then(value)


def _aliases() -> pl.Expr:
    alias = pl.element().str.strip_chars().str.strip_chars("'")
    return pl.col("aliases").str.extract_all(_ALIAS).list.eval(alias.filter(alias != ""))


def _refuse_rounded_ids(file: str, rows: pl.DataFrame) -> None:
    for field in _IDS:
        rounded = rows.filter(pl.col(field).str.contains(_ROUNDED_ID))
        if rounded.height:
            line, value = rounded.select("line", field).row(0)
            raise ReviewdbError(
                f"{file}, line {line}: a spreadsheet has rounded the {field} to {value}. "
                "Export the file again with that column as text."
            )


def _problem(kind: Kind, columns: Mapping[str, str]) -> pl.Expr:
    """Why a row cannot be loaded, or null."""
    product = pl.col("product_id" if "product_id" in columns else "name")
    named = [field for field in ("text", "product_id", "name", "title", "review_id", "rating") if field in columns][:2]
    is_header = pl.all_horizontal(pl.col(field) == columns[field] for field in named) & (len(named) > 1)
    length = pl.sum_horizontal(pl.col("title", "text").str.len_chars())
    label = pl.when(length < 20).then(pl.coalesce("text", "title")) if kind == "reviews" else product
    checks = {
        "repeats the header": is_header,
        "a row of totals": label.str.contains(_TOTALS) & pl.col("review_id").is_null(),
        "no text": pl.col("text").is_null() & pl.col("title").is_null() & (kind == "reviews"),
        "no product": product.is_null() & ("product_id" in columns or "name" in columns),
        f"the review is longer than {limits.REVIEW_CHARACTERS:,} characters": length > limits.REVIEW_CHARACTERS,
        f"an id or a name is longer than {_LONGEST_LABEL:,} characters": pl.max_horizontal(
            pl.col("review_id", "product_id", "name").str.len_chars()
        )
        > _LONGEST_LABEL,
    }
    return pl.coalesce("problem", *(pl.when(failed).then(pl.lit(reason)) for reason, failed in checks.items()))


def read_values(database: Database, file: str, columns: Mapping[str, str], options: Options, choices: Choices) -> None:
    """Read each distinct date, rating and price once, in the light of its whole column."""
    cells = database.frame("stages/load/distinct_cells")
    given_scale = options.rating_scale or stated_scale(columns.get("rating", ""))
    scales = Scales(given_scale, choices.last_rating_scale, choices.has_same_columns)
    field = pl.col("field")
    readers = (
        (field == "date", lambda some: read_dates(file, some, options.date_format, choices.last_date_format)),
        (field == "rating", lambda some: read_ratings(file, some, scales)),
        (field.str.starts_with("rating_"), lambda some: read_ratings(file, some, scales, of_features=True)),
        (field == "price", read_prices),
    )
    readings = [read(some) for chosen, read in readers if (some := cells.filter(chosen)).height]
    empty = cells.clear().with_columns(
        number=pl.lit(None, pl.Float64), day=pl.lit(None, pl.Date), problem=pl.lit(None, pl.String)
    )
    database.run("stages/load/read_cells", file=file, readings=pl.concat([empty, *readings], how="diagonal"))
