"""What reviewdb makes of one text, by the very stages that a refresh runs."""

from os import PathLike

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.extraction import domains
from reviewdb.labelling import rules
from reviewdb.loading import inputs
from reviewdb.options import RefreshOptions
from reviewdb.pipeline.stages import UP_TO_OPINIONS, run_stages
from reviewdb.storage import schema
from reviewdb.storage.file import connected


def explain(text: str, *, domain: str | PathLike[str] | None = None, labeller: str = "model") -> pl.DataFrame:
    """A row for each opinion in `text`, for each side of a comparison, and for each sentence that has neither.

    Without a domain it may find any feature of the library.
    """
    if not text.strip():
        raise ReviewdbError("The text is empty: give a sentence or a review to label.")
    chosen = domains.read_domain(domain or "library")
    with connected() as database:
        schema.upgrade(database)
        rules.install_word_lists(database)
        inputs.load(database, pl.DataFrame({"text": [text], "product_id": ["this"]}))
        domains.choose_domain(database, chosen)
        run_stages(database, UP_TO_OPINIONS, RefreshOptions(labeller))
        reading = database.frame("api/explain")
    if reading.is_empty():
        raise ReviewdbError("This text is not in English, or has no words, so it casts no vote.")
    return reading
