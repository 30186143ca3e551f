"""Reads a column of dates. The order of day and month is shown by the column or the user, never guessed."""

import re

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.names import VALUES

# Between a relative date, such as "2 months ago", and the date that it counts from.
SINCE = "\x1f"
AGO = VALUES["ago"]
_MONTHS = {start: str(number) for number, month in enumerate(VALUES["months"], 1) for start in month.split()}
_MONTH = rf"(?<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?<day>\d{1,2})(?:st|nd|rd|th|er)?"
_NEEDS_SCRAPED = "needs the day that it was scraped: give --scraped DATE"
_PLAIN_LETTERS = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "m": "%m", "dd": "%d", "d": "%d"}


def as_strftime(date_format: str) -> str:
    """The user's format, which may also be written like DD/MM/YYYY."""
    spelled = date_format
    if "%" not in spelled:
        spelled = re.sub("y+|m+|d+", lambda letters: _PLAIN_LETTERS.get(letters[0], "%Y"), spelled.lower())
    if not all(re.search(f"%-?[{letters}]", spelled) for letters in ("deFD", "mbBFD", "YyFD")):
        raise ReviewdbError(f"--date-format {date_format!r} needs a day, a month and a year, as in %d/%m/%Y.")
    try:
        pl.Series(["?"]).str.to_date(spelled, strict=False)
    except pl.exceptions.PolarsError:
        raise ReviewdbError(f"--date-format {date_format!r} is not a date format. Write it like %d/%m/%Y.") from None
    return spelled


def look_like_dates(values: pl.Series, *, is_named_so: bool = True) -> bool:
    """Whether most are dates. Only under a date's name can a bare number or a month be one."""
    some = values.filter(values.str.len_bytes() < 100).head(50).to_frame("value")
    dates, text = _clear_dates(some, takes_months=is_named_so), pl.col("text")
    is_date = pl.col("day").is_not_null() | text.str.contains(f"{VALUES['unclear_date']}|^.{{0,25}}{AGO}.{{0,15}}$")
    return 2 * dates.filter(is_date, is_named_so | text.str.contains(r"[^\d.]|\..*\.")).height > min(50, len(values))


def read_dates(file: str, cells: pl.DataFrame, given: str | None, usual: str | None) -> pl.DataFrame:
    """Adds `day` and `problem` to distinct values, each with its first `line` and its number of `uses`."""
    phrase, scraped = cells["value"].str.split_exact(SINCE, 1).struct.unnest()
    is_relative = phrase.str.contains(AGO) & ~phrase.str.contains(r"\d{4}")
    dates = _clear_dates(cells.with_columns(value=scraped.zip_with(is_relative, phrase)))
    if given or dates["day"].has_nulls():
        dates = _in_order(file, dates, given or usual or "", is_given=bool(given) and not is_relative.any())
    day = pl.col("day")
    if is_relative.any():
        text = pl.lit(phrase).str.to_lowercase()
        count = text.str.extract(r"(\d{1,3})").cast(pl.Int32, strict=False).fill_null(1)
        offset = pl.coalesce(
            pl.when(text.str.contains(rf"(\b|\d)({names})")).then(pl.format("-{}" + unit[1:], count * int(unit[0])))
            for unit, names in VALUES["units"].items()
        )
        day = pl.when(is_relative).then(day.dt.offset_by(offset)).otherwise(day)
    problem = pl.when(is_relative).then(pl.lit(_NEEDS_SCRAPED)).otherwise(pl.lit("is not a date"))
    return cells.hstack(dates.select(day=day, problem=pl.when(day.is_null()).then(problem)))


def _clear_dates(cells: pl.DataFrame, *, takes_months: bool = True) -> pl.DataFrame:
    dates = cells.with_columns(text=pl.col("value").str.normalize("NFKC").str.to_lowercase())
    dates = dates.with_columns(day=_counted(pl.col("text").cast(pl.Float64, strict=False)))
    for spelling in VALUES["clear_dates"] + VALUES["months_alone"] * takes_months:
        if dates["day"].has_nulls():
            pattern = spelling.replace("{month}", _MONTH).replace("{day}", _DAY)
            parts = dates["text"].str.extract_groups(pattern).struct.unnest()
            parts = parts if "day" in parts else parts.with_columns(day=pl.lit("1"))
            dates = dates.with_columns(pl.col("day").fill_null(parts.select(_date("day", "month")).to_series()))
    return dates


def _date(day: str, month: str) -> pl.Expr:
    year = pl.col("year").str.strip_chars()
    year = pl.when(year.str.len_bytes() > 2).then(year).when(year < "70").then("20" + year).otherwise("19" + year)
    number = pl.col(month).replace(_MONTHS)
    return _plausible(pl.format("{}-{}-{}", year, number, day).str.to_date("%Y-%m-%d", strict=False))


def _plausible(day: pl.Expr) -> pl.Expr:
    """Exports write a missing date as the year 1, 1900 or 9999."""
    return pl.when(day.dt.year().is_between(1970, 2099)).then(day)


def _counted(number: pl.Expr) -> pl.Expr:
    """A spreadsheet's days, or seconds since 1970 or their fractions. From 1980 to 2099 their ranges are far apart."""
    days = [number - 25569, *(number / (86400 * per_second) for per_second in (1, 1e3, 1e6, 1e9))]
    day = pl.coalesce(pl.when(each.is_between(3652, 47481)).then(each.floor()) for each in days)
    return day.cast(pl.Int32).cast(pl.Date)


def _in_order(file: str, dates: pl.DataFrame, date_format: str, *, is_given: bool) -> pl.DataFrame:
    """Reads 03/04/2024 by the format given now, or as the column's other dates show, or by an earlier format."""
    parts = dates["text"].str.extract_groups(VALUES["unclear_date"]).struct.unnest()
    dates = dates.hstack(parts.select(dmy=_date("first", "second"), mdy=_date("second", "first")))
    opposite = {"dmy": "mdy", "mdy": "dmy"}
    only = {each: dates.filter(pl.col(each).is_not_null(), pl.col(opposite[each]).is_null()) for each in opposite}
    uses = {each: only[each]["uses"].sum() for each in only}
    stated = "".join(re.findall("%-?([dmYy])", date_format)).lower()
    shown = next((each for each in uses if uses[each] > 20 * uses[opposite[each]]), None)
    if date_format and (is_given or stated not in uses or not any(uses.values())):
        formatted = _plausible(pl.col("value").str.to_date(date_format, strict=False))
        dates = dates.with_columns(day=pl.coalesce(formatted, *{stated} & uses.keys(), "day"))
        is_opposite = stated in uses and uses[opposite[stated]] > uses[stated]
        misfits = only[opposite[stated]] if is_opposite else dates.filter(is_given, pl.col("day").count() == 0)
        problem = f"does not fit --date-format {date_format}. Give its format."
    else:
        misfits = dates.filter(shown is None, pl.col("dmy") != pl.col("mdy"))
        dates = dates.with_columns(day=pl.coalesce("day", *([shown] if shown else opposite)))
        problem = (
            "could have the day or the month first. Say which with --date-format %d/%m/%Y or --date-format %m/%d/%Y."
        )
    for line, value in misfits.sort("line").select("line", "value").iter_rows():
        raise ReviewdbError(f"{file}, line {line}: the date {value[:40]!r} {problem}")
    return dates
