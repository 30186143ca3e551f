"""Labels texts that are in no warehouse. They go through the very stages of a refresh, so they get the same votes."""

import threading
from contextlib import ExitStack
from functools import cached_property
from os import PathLike
from weakref import finalize

import polars as pl

from reviewdb import loading
from reviewdb.errors import ReviewdbError
from reviewdb.extraction import domains
from reviewdb.labelling import rules
from reviewdb.loading import storing
from reviewdb.options import RefreshOptions
from reviewdb.pipeline import freshness
from reviewdb.pipeline.stages import UP_TO_OPINIONS, UP_TO_PRODUCTS, run_stages
from reviewdb.storage import schema
from reviewdb.storage.database import Database
from reviewdb.storage.file import connected

OPINIONS = pl.List(
    pl.Struct(
        {
            "sentence_no": pl.Int32,
            "feature": pl.String,
            "polarity": pl.Int8,
            "confidence": pl.Float32,
            "words": pl.String,
            "sentence": pl.String,
        }
    )
)
TEXTS_AT_ONCE = 50_000
# What a warehouse's owner has said about labels, besides the domain.
_COPIED = ("opinion_words", "negation_words", "comparative_words", "corrections")


class TextLabeller:
    """Holds a warehouse in memory, whose only reviews are the texts of the latest call."""

    def __init__(self, domain: domains.Domain, labeller: str = "model", like: Database | None = None) -> None:
        self._domain, self._options = domain, RefreshOptions(labeller)
        self._tables = {table: like.select(f"from {table}") for table in _COPIED} if like else {}
        self._lock = threading.Lock()
        self._texts_read = 0

    def opinions(self, texts: pl.Series) -> pl.Series:
        """A list for each text, or null for a null."""
        distinct = texts.cast(pl.String).drop_nulls().unique().to_frame("text")
        if distinct.is_empty():
            return pl.Series(texts.name, [None] * len(texts), OPINIONS)
        found = pl.concat(self._read(batch, "api/text_opinions") for batch in distinct.iter_slices(TEXTS_AT_ONCE))
        rows = texts.cast(pl.String).to_frame("text").join(found, on="text", how="left", maintain_order="left")
        return rows["opinions"].cast(OPINIONS).alias(texts.name)

    def explain(self, text: str) -> pl.DataFrame:
        if not text.strip():
            raise ReviewdbError("The text is empty: give a sentence or a review to label.")
        reading = self._read(pl.DataFrame({"text": [text]}), "api/explain")
        if reading.is_empty():
            raise ReviewdbError("This text has no words of a customer in a language that reviewdb reads.")
        return reading

    def _read(self, texts: pl.DataFrame, query: str) -> pl.DataFrame:
        with self._lock:
            database = self._database
            # A number is never used twice, since the stages keep what they know of a text by its number.
            numbered = texts.with_row_index("text_no", self._texts_read + 1)
            self._texts_read += len(texts)
            database.run("api/replace_texts", new_texts=numbered)
            freshness.note_change(database)
            run_stages(database, UP_TO_OPINIONS[len(loading.STAGES) :], self._options)
            return database.frame(query)

    @cached_property
    def _database(self) -> Database:
        stack = ExitStack()
        finalize(self, stack.close)
        database = stack.enter_context(connected())
        schema.upgrade(database)
        rules.install_word_lists(database)
        for table, rows in self._tables.items():
            database.execute(f"delete from {table}; insert into {table} by name from copied", copied=rows)
        storing.load(database, pl.DataFrame({"text": ["-"], "product_id": ["this"]}))
        run_stages(database, UP_TO_PRODUCTS, self._options)
        domains.choose_domain(database, self._domain)
        self._texts_read += 1
        return database


def explain(text: str, *, domain: str | PathLike[str] | None = None, labeller: str = "model") -> pl.DataFrame:
    """A row for each opinion in `text`, for each side of a comparison, and for each sentence that has neither.

    Without a domain, any feature of the library can be found.
    """
    return TextLabeller(domains.read_domain(domain or "library"), labeller).explain(text)


def opinions_in(text: str | pl.Expr, *, domain: str | PathLike[str] | None = None, labeller: str = "model") -> pl.Expr:
    """A Polars expression: for each text in a column, the list of its opinions, as a warehouse would store them."""
    reader = TextLabeller(domains.read_domain(domain or "library"), labeller)
    column = pl.col(text) if isinstance(text, str) else text
    return column.map_batches(reader.opinions, return_dtype=OPINIONS, is_elementwise=True)
