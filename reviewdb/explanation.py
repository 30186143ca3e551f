"""What reviewdb makes of one text, by the very stages that a refresh runs."""

from os import PathLike

import polars as pl

from reviewdb import catalogue, domains, inputs, rules
from reviewdb.errors import ReviewdbError
from reviewdb.progress import silent
from reviewdb.refresh import RefreshOptions, find_labels
from reviewdb.storage import schema
from reviewdb.storage.file import connected


def explain(text: str, *, domain: str | PathLike[str] | None = None, labeller: str = "model") -> pl.DataFrame:
    """A row for each opinion in `text`, for each side of a comparison, and for each sentence that has neither.

    Without a domain it is the built-in one whose words the text uses most.
    """
    if not text.strip():
        raise ReviewdbError("The text is empty: give a sentence or a review to label.")
    with connected() as database:
        schema.upgrade(database)
        rules.install_word_lists(database)
        inputs.load(database, pl.DataFrame({"text": [text], "product_id": ["this"]}))
        catalogue.assign_products(database)
        readings = []
        for each in [domain] if domain else domains.built_in_names():
            domains.choose_domain(database, domains.read_domain(each))
            find_labels(database, RefreshOptions(labeller), silent)
            readings.append(database.frame("api/explain"))
    if readings[0].is_empty():
        raise ReviewdbError("This text is not in English, or has no words, so it casts no vote.")
    return max(readings, key=lambda reading: (reading["feature"].drop_nulls() != "overall").sum())
