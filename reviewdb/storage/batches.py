"""Neighbouring texts make a batch, so that a stage reads one stretch of the sentences at a time."""

from reviewdb.storage.database import Database

# Four times as many is only a little faster, and linking holds its batch outside DuckDB's memory limit.
TEXTS_IN_BATCH = 25_000


def text_batches(database: Database, table: str) -> list[dict[str, int]]:
    """The `first_text` and `last_text` of each batch of a table with `text_no`."""
    return database.frame("storage/text_batches", table=table, texts_in_batch=TEXTS_IN_BATCH).to_dicts()
