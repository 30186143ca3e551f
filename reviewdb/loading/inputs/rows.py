"""Turns a batch of the input into rows with our own fields, and says which of them cannot be loaded."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.dates import SINCE
from reviewdb.loading.inputs.layouts import Layout
from reviewdb.loading.inputs.names import VALUES, Kind, key
from reviewdb.loading.inputs.table import LINE, PROBLEM, input_columns

_LABELS = ("review_id", "product_id", "name", "author", "source", "brand", "category", "group", "parent_id")
_IDS = ("review_id", "product_id", "parent_id")
_SEGMENTS = ("version", "variant", "country")
_VALUES = ("rating", "date", "updated", "scraped", "price")
# A whole number as pandas or a spreadsheet may write it: 1001.0, 1.001E+03. With eleven digits, some are lost.
_FLOAT_ID = r"^([1-9]\d{0,14}\.0|0\.0|\d(\.\d+[eE]\+?|[eE]\+)(0?\d|10))$"
_ROUNDED_ID = r"^\d([.,]\d+)?[eE]\+\d\d$"
_LONGEST_REVIEW = 100_000
_LONGEST_LABEL = 2_000
_NOTHING = pl.lit(None, pl.String)


@dataclass(frozen=True)
class Reading:
    """How one table is read."""

    file: str
    kind: Kind
    columns: Mapping[str, str]
    layout: Layout
    keep: Sequence[str]
    constants: Mapping[str, str]
    """Each fills a field where a row has no value for it."""


def read_rows(batch: pl.DataFrame, reading: Reading, start: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows, numbered from `start`, each with its `problem` or null; and their dates, numbers and kept values."""

    def cell(column: str | None) -> pl.Expr:
        value = pl.selectors.by_name(column).as_expr().str.strip_chars() if column in batch.columns else _NOTHING
        return pl.when(value != "").then(value)

    def field(name: str) -> pl.Expr:
        value = cell(column := reading.columns.get(name))
        if patterns := reading.layout.patterns(name, column or ""):
            value = pl.coalesce(value.str.extract(each) for each in patterns)
        if name in (*_LABELS, *_SEGMENTS) and column:
            value = _label(name, value)
        return value.fill_null(pl.lit(reading.constants[name])) if name in reading.constants else value

    values = {
        name: field(name)
        for name in (*reading.columns, *reading.constants)
        if name in _VALUES or name.startswith("rating_")
    }
    if "scraped" in values and "date" in values:
        is_relative = values["date"].str.contains("(?i)" + VALUES["ago"])
        values["date"] = pl.concat_str(
            values["date"], pl.when(is_relative).then(SINCE + values["scraped"]), ignore_nulls=True
        ).replace("", None)
    if "scale" in reading.columns and "rating" in values:
        is_bare = values["rating"].str.contains(r"^[\d.,]+$") & field("scale").str.contains(r"^[\d.]+$")
        values["rating"] = pl.when(is_bare).then(values["rating"] + "/" + field("scale")).otherwise(values["rating"])
    values |= {f"kept {name}": field(name) for name in _SEGMENTS if name in reading.columns}
    values |= {f"kept {column}": cell(column) for column in reading.keep}
    others = (*_LABELS, "aliases", "title", "text", "pros", "cons", "translation", "language")
    rows = batch.select(line=LINE, problem=_left_out(batch), **{name: field(name) for name in others}, **values)
    for name in _IDS:
        for line, value in rows.filter(pl.col(name).str.contains(_ROUNDED_ID)).select("line", name).iter_rows():
            raise ReviewdbError(
                f"{reading.file}, line {line}: a spreadsheet has rounded the {name} to {value}. "
                "Export the file again with that column as text."
            )
    alias = pl.element().str.strip_chars().str.strip_chars("'")
    rows = _with_whole_text(rows).with_row_index("row_no", start)
    rows = rows.with_columns(
        problem=_problem(reading, values.keys() & {"rating"}),
        aliases=pl.col("aliases").str.extract_all(r'[^|;,\n\[\]"]+').list.eval(alias.filter(alias != "")),
    )
    cells = rows.filter(pl.col("problem").is_null()).select("row_no", "line", *values, none=_NOTHING)
    return rows.drop(values), cells.unpivot(index=["row_no", "line"], variable_name="field").drop_nulls("value")


def _label(name: str, value: pl.Expr) -> pl.Expr:
    value = value.str.normalize("NFC").str.replace_all("\xa0", " ", literal=True)
    if name in _IDS:
        # Of a list of ids, the first.
        value = value.str.replace(r"(?s)\n.*", "")
        whole = value.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False).cast(pl.String)
        value = pl.when(value.str.contains(_FLOAT_ID)).then(whole).otherwise(value)
    # Scrapers leave markup where they found no name.
    nothing = {"author": VALUES["anonymous"], "name": r"^<\w+ [^>]*>?$"}.get(name, "^$")
    return pl.when(~value.str.contains(f"(?:{VALUES['missing']})|{nothing}")).then(value)


def _left_out(batch: pl.DataFrame) -> pl.Expr:
    marks = (
        pl.when(pl.selectors.by_name(column).as_expr().str.strip_chars().str.contains(rule["value"])).then(
            pl.lit(rule["reason"])
        )
        for rule in VALUES["leave_out"]
        for column in input_columns(batch)
        if re.fullmatch(rule["column"], key(column.rpartition("[].")[2]))
    )
    return pl.coalesce(PROBLEM, *marks)


def _with_whole_text(rows: pl.DataFrame) -> pl.DataFrame:
    """Takes the translation of a text that we cannot read, and adds the pros and cons under their headings."""
    text = pl.col("text")
    if rows["translation"].count():
        has_translation = pl.col("translation").is_not_null() & pl.col("translation").ne_missing(text)
        unknown = rows.filter(has_translation, pl.col("language").is_null())["text"].drop_nulls().unique()
        guesses = {each: _language_of(each) for each in unknown}
        language = pl.coalesce("language", text.replace_strict(guesses, default="", return_dtype=pl.String))
        is_foreign = has_translation & (~language.str.contains(VALUES["languages"]) | text.is_null())
        rows = rows.with_columns(text=pl.when(is_foreign).then("translation").otherwise(text))
    parts = [
        pl.when(~part.str.contains(VALUES["no_answer"]), ~_is_quoted(part)).then(f"{name.title()}: " + part)
        for name in ("pros", "cons")
        if rows[name].count()
        for part in [pl.col(name).str.normalize("NFC").str.replace_all("\r\n", "\n")]
    ]
    whole = pl.concat_str(text, *parts, separator="\n", ignore_nulls=True).replace("", None) if parts else text
    return rows.with_columns(
        text=whole, added_characters=whole.str.len_chars() - text.str.len_chars() if parts else pl.lit(0)
    )


def _is_quoted(part: pl.Expr) -> pl.Expr:
    """Some exports give the pros and cons both apart and within the text."""
    return (part.str.len_chars() > 30) & pl.col("text").fill_null("").str.contains(part, literal=True)


def _language_of(text: str) -> str:
    import py3langid

    return py3langid.classify(text[:1000])[0]


def _problem(reading: Reading, stars: set[str]) -> pl.Expr:
    columns, is_review = reading.columns, reading.kind == "reviews"
    product = pl.col("product_id" if "product_id" in columns else "name")
    named = [name for name in ("text", "product_id", "name", "title", "review_id", "rating") if name in columns][:2]
    length = pl.sum_horizontal(pl.col("title", "text").str.len_chars())
    label = pl.when(length < 20).then(pl.coalesce("text", "title", product, "review_id")) if is_review else product
    checks = {
        "repeats the header": pl.all_horizontal(pl.col(each) == columns[each] for each in named) & (len(named) > 1)
        if named
        else pl.lit(False),
        "a row of totals": label.str.contains(VALUES["totals"]) & (pl.col("review_id").is_null() | (length == 0)),
        "no text": pl.all_horizontal(pl.col("text", "title", *stars).is_null()) & is_review,
        "no product": product.is_null() & ("product_id" in columns or "name" in columns),
        f"the review is longer than {_LONGEST_REVIEW:,} characters": length > _LONGEST_REVIEW,
        f"an id or a name is longer than {_LONGEST_LABEL:,} characters": pl.any_horizontal(
            pl.col("review_id", "product_id", "name").str.len_chars() > _LONGEST_LABEL
        ),
    }
    return pl.coalesce("problem", *(pl.when(failed).then(pl.lit(reason)) for reason, failed in checks.items()))
