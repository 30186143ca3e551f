"""What reviewdb makes of one text, by the very stages that a refresh runs."""

from os import PathLike

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.extraction import domains
from reviewdb.extraction.domains.spellings import phrase_table
from reviewdb.labelling import rules
from reviewdb.labelling.text.words import with_words
from reviewdb.loading import inputs
from reviewdb.options import RefreshOptions
from reviewdb.pipeline.stages import UP_TO_OPINIONS, run_stages
from reviewdb.storage import schema
from reviewdb.storage.file import connected


def explain(text: str, *, domain: str | PathLike[str] | None = None, labeller: str = "model") -> pl.DataFrame:
    """A row for each opinion in `text`, for each side of a comparison, and for each sentence that has neither.

    Without a domain it is the built-in one whose words the text uses most.
    """
    if not text.strip():
        raise ReviewdbError("The text is empty: give a sentence or a review to label.")
    chosen = domains.read_domain(domain) if domain else _fitting_domain(text)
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


def _fitting_domain(text: str) -> domains.Domain:
    """A refresh chooses from hundreds of reviews. One text allows only a rough count of the phrases in it."""
    words = " " + " ".join(with_words(pl.DataFrame({"text": [text]}))["words"][0])

    def hits(domain: domains.Domain) -> int:
        return sum(f" {phrase}" in words for phrase in phrase_table(domain)["phrase"].unique())

    return max(map(domains.read_domain, sorted(domains.built_in_names(), key=lambda name: name != "general")), key=hits)
