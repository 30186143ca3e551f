"""A user's own labelled sentences."""

from itertools import chain
from pathlib import Path

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger.layout import POLARITY, TERM
from reviewdb.labelling.text.words import fold, with_words
from reviewdb.training.examples import Passage
from reviewdb.training.gold import LONGEST_SENTENCE, opinion_passages

POLARITIES = {"1": 1, "+1": 1, "positive": 1, "0": 0, "neutral": 0, "-1": -1, "negative": -1}
# With no term, every word takes the row's polarity this many times as firmly as the words around a term do.
NO_TERM_WEIGHT = 5


def read_extra(file: Path) -> list[Passage]:
    """Read a CSV or Parquet file of `text`, `polarity` and, optionally, the `term` in the text that it is about."""
    try:
        rows = pl.read_parquet(file) if file.suffix == ".parquet" else pl.read_csv(file, infer_schema=False)
    except (OSError, pl.exceptions.PolarsError) as error:
        reason = str(error).splitlines()[0]
        raise ReviewdbError(f"Can't read {file} ({reason}): give a UTF-8 CSV file or a Parquet file.") from error
    rows = rows.rename(lambda name: name.strip().lower())
    if missing := [name for name in ("text", "polarity") if name not in rows.columns]:
        raise ReviewdbError(f"{file} needs the columns text and polarity: add {' and '.join(missing)}.")
    term = (
        (pl.col("term").cast(pl.String) if "term" in rows.columns else pl.lit("")).str.strip_chars().replace("", None)
    )
    polarity = pl.col("polarity").cast(pl.String).str.strip_chars().str.to_lowercase().str.strip_suffix(".0")
    rows = rows.select(
        pl.col("text").cast(pl.String), term=term, polarity=polarity.replace_strict(POLARITIES, default=None)
    )
    whole_term = pl.lit(r"\b{start-half}") + fold(pl.col("term")).str.escape_regex() + pl.lit(r"\b{end-half}")
    rows = with_words(rows).with_columns(start=fold(pl.col("text")).str.find(whole_term))
    faults = {
        "has no text: fill it in": pl.col("text").str.strip_chars().fill_null("") == "",
        f"has over {LONGEST_SENTENCE} words: label one sentence a row": pl.col("words").list.len() > LONGEST_SENTENCE,
        "has no usable polarity: give -1, 0 or 1": pl.col("polarity").is_null(),
        "has a term that is not in its text: copy it from there": pl.col("term").is_not_null()
        & pl.col("start").is_null(),
    }
    for message, fault in faults.items():
        if len(bad := rows.select(fault).to_series().arg_true()):
            raise ReviewdbError(f"Row {bad[0] + 1} of {file} {message}.")
    end = pl.col("start") + pl.col("term").str.len_chars()
    rows = rows.with_columns(source=pl.lit("extra"), end=end, domain=None, category=None)
    passages = opinion_passages(rows, None, set(), [])
    for example in chain.from_iterable(passages):
        if not example.records["labels"][:, TERM.stop - 1].any():
            example.records["labels"][:, POLARITY] *= NO_TERM_WEIGHT
    return passages
