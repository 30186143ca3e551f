"""Turns a batch of the input into rows with our own fields, and says which of them cannot be loaded."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.dates import AGO, SINCE
from reviewdb.loading.inputs.layouts import Layout
from reviewdb.loading.inputs.names import VALUES, Kind, key
from reviewdb.loading.inputs.table import LINE, PROBLEM, own_columns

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
class RowFormat:
    """Where a table's rows have each field."""

    file: str
    kind: Kind
    columns: Mapping[str, str]
    layout: Layout
    keep: Sequence[str]
    constants: Mapping[str, str]
    """Each fills a field where a row has no value for it."""


def read_rows(batch: pl.DataFrame, form: RowFormat, start: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows, numbered from `start`, each with its `problem` or null; and their dates, numbers and kept values."""

    def field(name: str) -> pl.Expr:
        value = _cell(column) if (column := form.columns.get(name)) in batch.columns else _NOTHING
        if patterns := form.layout.patterns(name, column or ""):
            value = pl.coalesce(value.str.extract(each) for each in patterns)
        if name in (*_LABELS, *_SEGMENTS) and column:
            value = _label(name, value)
        return value.fill_null(pl.lit(form.constants[name])) if name in form.constants else value

    numeric = [name for name in (*form.columns, *form.constants) if name in _VALUES or name.startswith("rating_")]
    values = {name: _unless_missing(field(name)) for name in numeric}
    if "scraped" in values and (day := values.get("date")) is not None:
        values["date"] = pl.coalesce(pl.when(day.str.contains(AGO)).then(day + SINCE + values["scraped"]), day)
    if "scale" in form.columns and (stars := values.get("rating")) is not None:
        is_bare = stars.str.contains(r"^[\d.,]+$") & field("scale").str.contains(r"^[\d.]+$")
        values["rating"] = pl.when(is_bare).then(stars + "/" + field("scale")).otherwise(stars)
    values |= {f"kept {name}": field(name) for name in _SEGMENTS if name in form.columns}
    values |= {f"kept {column}": _cell(column) for column in form.keep if column in batch.columns}
    others = (*_LABELS, "aliases", "title", "text", "pros", "cons", "translation")
    rows = batch.select(line=LINE, problem=_left_out(batch), **{name: field(name) for name in others}, **values)
    for name in _IDS:
        for line, value in rows.filter(pl.col(name).str.contains(_ROUNDED_ID)).select("line", name).iter_rows():
            raise ReviewdbError(
                f"{form.file}, line {line}: a spreadsheet has rounded the {name} to {value}. "
                "Export the file again with that column as text."
            )
    alias = pl.element().str.strip_chars().str.strip_chars("'")
    rows = _with_pros_and_cons(_translated(rows)).with_row_index("row_no", start)
    rows = rows.with_columns(
        problem=_problem(form, values.keys() & {"rating"}),
        aliases=pl.col("aliases").str.extract_all(r'[^|;,\n\[\]"]+').list.eval(alias.filter(alias != "")),
    )
    cells = rows.filter(pl.col("problem").is_null()).select("row_no", "line", *values, none=_NOTHING)
    return rows.drop(values), cells.unpivot(index=["row_no", "line"], variable_name="field").drop_nulls("value")


def _cell(column: str) -> pl.Expr:
    return pl.selectors.by_name(column).as_expr().str.strip_chars().replace("", None)


def _label(name: str, value: pl.Expr) -> pl.Expr:
    value = value.str.normalize("NFC").str.replace_all("\xa0", " ", literal=True)
    if name in _IDS:
        # Of a list of ids, the first.
        value = value.str.replace(r"(?s)\n.*", "")
        whole = value.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False).cast(pl.String)
        value = pl.when(value.str.contains(_FLOAT_ID)).then(whole).otherwise(value)
    # Scrapers leave markup where they found no name.
    return _unless_missing(value, {"author": VALUES["anonymous"], "name": r"^<\w+ [^>]*>?$"}.get(name, "^$"))


def _unless_missing(value: pl.Expr, nothing: str = "^$") -> pl.Expr:
    return pl.when(~value.str.contains(f"(?:{VALUES['missing']})|{nothing}")).then(value)


def _left_out(batch: pl.DataFrame) -> pl.Expr:
    marks = (
        pl.when(_cell(column).str.contains(rule["value"]) != rule.get("keep", False)).then(pl.lit(rule["reason"]))
        for rule in VALUES["leave_out"]
        for column in own_columns(batch)
        if any(re.fullmatch(rule["column"], spell(column.rpartition("[].")[2])) for spell in (key, str))
    )
    return pl.coalesce(PROBLEM, *marks)


def _translated(rows: pl.DataFrame) -> pl.DataFrame:
    """A text in a language that we cannot read gives way to its translation, which Google puts in the same cell."""
    text, translation = pl.col("text"), pl.col("translation")
    for pattern in VALUES["translated_by_google"] * rows["text"].str.contains(" Google)", literal=True).any():
        parts = text.str.extract_groups(pattern).struct
        rows = rows.with_columns(pl.coalesce(parts[name].str.strip_chars(), name) for name in ("text", "translation"))
    if not len(texts := rows.filter(translation.is_not_null(), translation.ne_missing(text))["text"].unique()):
        return rows
    from py3langid import classify

    foreign = [each for each in texts if each and classify(each[:1000])[0] not in VALUES["languages"]]
    is_foreign = text.is_in(pl.Series(foreign, dtype=pl.String).implode())
    return rows.with_columns(text=pl.coalesce(pl.when(is_foreign).then(translation), text, translation))


def _with_pros_and_cons(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds each line to the text under its heading, which gives a bare "The shower" its sign."""
    text, parts = pl.col("text"), []
    for name in (name for name in ("pros", "cons") if rows[name].count()):
        part = pl.col(name).str.normalize("NFC").str.replace_all("\r\n", "\n")
        # Some exports give the pros and cons both apart and within the text.
        is_quoted = (part.str.len_chars() > 30) & text.fill_null("").str.contains(part, literal=True)
        lines = f"{name.title()}: " + part.str.replace_all(r"\s*\n\s*", f"\n{name.title()}: ")
        parts.append(pl.when(~part.str.contains(VALUES["no_answer"]), ~is_quoted).then(lines))
    if not parts:
        return rows.with_columns(added_characters=0)
    whole = pl.concat_str(text, *parts, separator="\n", ignore_nulls=True).replace("", None)
    return rows.with_columns(text=whole, added_characters=whole.str.len_chars() - text.str.len_chars())


def _problem(form: RowFormat, stars: set[str]) -> pl.Expr:
    columns, is_review = form.columns, form.kind == "reviews"
    product = pl.col("product_id" if "product_id" in columns else "name")
    named = [name for name in ("text", "product_id", "name", "title", "review_id", "rating") if name in columns][:2]
    length = pl.sum_horizontal(pl.col("title", "text").str.len_chars())
    label = pl.when(length < 20).then(pl.coalesce("text", "title", product, "review_id")) if is_review else product
    checks = {
        "repeats the header": pl.all_horizontal(len(named) > 1, *(pl.col(each) == columns[each] for each in named)),
        "a row of totals": label.str.contains(VALUES["totals"]) & (pl.col("review_id").is_null() | (length == 0)),
        "no text": pl.all_horizontal(pl.col("text", "title", *stars).is_null()) & is_review,
        "no product": product.is_null() & ("product_id" in columns or "name" in columns),
        f"the review is longer than {_LONGEST_REVIEW:,} characters": length > _LONGEST_REVIEW,
        f"an id or a name is longer than {_LONGEST_LABEL:,} characters": pl.any_horizontal(
            pl.col("review_id", "product_id", "name").str.len_chars() > _LONGEST_LABEL
        ),
    }
    return pl.coalesce("problem", *(pl.when(failed).then(pl.lit(reason)) for reason, failed in checks.items()))
