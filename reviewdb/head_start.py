"""Loading keeps one core busy. A build uses another to load the model and to label the first reviews."""

from collections.abc import Iterator
from concurrent.futures import Executor, Future

import polars as pl

from reviewdb import labelling
from reviewdb.labelling import Labels
from reviewdb.storage.database import Database
from reviewdb.tagger.network import current_network


class HeadStart:
    """A fault in the model is left for the refresh to report."""

    def __init__(self, database: Database, thread: Executor) -> None:
        self._database, self._thread = database, thread
        self._reading: Future[Labels] | None = None
        thread.submit(current_network)

    def begin(self) -> None:
        """Call this when the first reviews are staged. They have no numbers yet, so they go by their hashes."""
        texts = self._database.frame("stages/labelling/staged", most_bytes=labelling.BATCH_BYTES)
        if len(texts):
            self._reading = self._thread.submit(lambda: labelling.read_with_model(texts, labelling.model_digest()))

    def __iter__(self) -> Iterator[Labels]:
        """Once the load is over, the labels of those texts that it kept."""
        if self._reading:
            texts, sentences = self._reading.result()
            numbers = self._database.frame("stages/labelling/numbers", hashes=texts)
            yield _renumbered(texts, numbers), _renumbered(sentences, numbers)


def _renumbered(frame: pl.DataFrame, numbers: pl.DataFrame) -> pl.DataFrame:
    kept = frame.join(numbers, on="review_key", maintain_order="left")
    return kept.drop("review_key").rename({"text_no": "review_key"})
