"""Stores, lists and undoes the user's corrections. The stage `corrections` applies them."""

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import Source, read_table
from reviewdb.storage.database import Database

_POLARITIES = {
    **dict.fromkeys(["1", "+1", "1.0", "+", "praise", "positive"], 1),
    **dict.fromkeys(["-1", "-1.0", "-", "complaint", "negative"], -1),
    **dict.fromkeys(["0", "0.0", "none", "neutral"], 0),
}


def add_corrections(database: Database, source: Source) -> int:
    """Store them in place of any earlier ones of the same sentence and feature, and return the first one's number."""
    given = _read(database, source)
    known = ["overall", *database.select("select distinct feature from features order by feature")["feature"]]
    for row in given.iter_rows(named=True):
        if row["feature"] not in (None, *known):
            raise _mistake(row, f"there is no feature {row['feature']!r}. Choose from {', '.join(known)}")
        if row["polarity"] is None:
            problem = f"{row['typed']!r} is no polarity" if row["typed"] else "the polarity is missing"
            raise _mistake(row, f"{problem}. Write 1 (praise), -1 (complaint) or 0 (no vote)")
    first: int = database.select("select coalesce(max(correction_no), 0) + 1 from corrections").item()
    database.run("corrections/remove", given=given)
    database.run("corrections/add", given=given, first=first)
    return first


def undo_corrections(database: Database, source: Source) -> pl.DataFrame:
    """Remove those of the same sentence and feature, or all of a sentence's where no feature is given."""
    before = list_corrections(database)
    database.run("corrections/remove", given=_read(database, source))
    return before.join(list_corrections(database), on="correction_no", how="anti", maintain_order="left")


def list_corrections(database: Database) -> pl.DataFrame:
    return database.frame("corrections/list")


def _read(database: Database, source: Source) -> pl.DataFrame:
    rows = read_table(source, ["text", "sentence", "feature", "polarity"])
    rows = rows.with_columns(text=pl.coalesce("text", "sentence"), typed="polarity")
    rows = rows.filter(pl.any_horizontal(pl.col("text", "feature", "polarity").is_not_null()))
    if rows["text"].is_null().all():
        raise ReviewdbError("The corrections need the columns text, feature and polarity, and a row for each sentence.")
    polarity = pl.col("polarity").str.to_lowercase().str.strip_prefix("'").str.replace("−", "-")
    rows = rows.with_columns(polarity.replace_strict(_POLARITIES, default=None, return_dtype=pl.Int8))
    given = database.frame("corrections/given", rows=rows.with_row_index("place"))
    for row in given.filter(pl.col("key").fill_null("") == "").iter_rows(named=True):
        raise _mistake(row, "the text has no words. Copy the sentence from the report or from opinion_details")
    return given


def _mistake(row: dict[str, object], problem: str) -> ReviewdbError:
    return ReviewdbError(f"{row['file']}, line {row['line']}: {problem}. Nothing was changed.")
