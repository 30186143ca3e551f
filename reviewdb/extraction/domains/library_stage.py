"""The stage that stores the library's phrases, once for all domains."""

import hashlib
from collections import defaultdict
from functools import cache

import polars as pl

from reviewdb.extraction.domains import word_classes
from reviewdb.extraction.domains.feature_library import FILES, library
from reviewdb.extraction.domains.files import choices
from reviewdb.extraction.domains.spellings import spell, tokenised
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps


@cache
def library_phrases() -> pl.DataFrame:
    """The rows of `internal.library_phrases`."""
    by_language: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
    for key, entry in library().items():
        lists = [("en", "word", entry.words), ("en", "implied", entry.implied_by)]
        lists += [(language, "word", phrases) for language, phrases in entry.translations.items()]
        for language, kind, phrases in lists:
            for phrase in choices(phrases):
                by_language[language].setdefault((key, phrase), kind)
    words = tokenised(phrase for kinds in by_language.values() for _, phrase in kinds)
    polarities = _polarities_by_sense(by_language["en"])
    rows = []
    for language, kinds in by_language.items():
        spellings = spell([(words[phrase], kind == "word" and language == "en") for (_, phrase), kind in kinds.items()])
        rows += [
            (key, phrase, kind, language, polarities.get((key, phrase), 0), "\t".join(spelt))
            for ((key, phrase), kind), spelt in zip(kinds.items(), spellings, strict=True)
        ]
    columns = ["library_key", "phrase", "kind", "language", "polarity", "spellings"]
    return pl.DataFrame(rows, columns, orient="row").with_columns(pl.col("spellings").str.split("\t"))


def _polarities_by_sense(phrases: dict[tuple[str, str], str]) -> dict[tuple[str, str], int]:
    """The words that imply one feature as praise and another as a complaint, as "loud" does volume and noise."""
    signs = {
        (key, word): sign
        for key, entry in library().items()
        for sign, words in ((1, entry.praise), (-1, entry.complaint))
        for word in choices(words)
        if (key, word) in phrases
    }
    signed_words = {(word, sign) for (_, word), sign in signs.items()}
    return {(key, word): sign for (key, word), sign in signs.items() if (word, -sign) in signed_words}


def _store(steps: Steps, options: RefreshOptions) -> None:
    if steps.database.select("from internal.library_phrases limit 1").is_empty():
        steps.store("library_phrases", library_phrases())


@cache
def _digest() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in (*FILES, word_classes.FILE))).hexdigest()


LIBRARY = Stage(
    name="library",
    version=1,
    reads=(),
    writes=("internal.library_phrases",),
    caches=("internal.library_phrases",),
    steps=(),
    settings=lambda database, options: _digest(),
    run=_store,
)
