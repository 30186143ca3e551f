"""The library's phrases with their spellings, which a warehouse stores once for all domains."""

import hashlib
from collections import defaultdict
from functools import cache

import polars as pl

from reviewdb.extraction.domains import word_classes
from reviewdb.extraction.domains.feature_library import FILES, library
from reviewdb.extraction.domains.files import choices
from reviewdb.extraction.domains.spellings import spell, tokenised


@cache
def library_phrases() -> pl.DataFrame:
    """The rows of `internal.library_phrases`."""
    by_language: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
    for key, entry in library().items():
        lists = [("en", "word", entry.words), ("en", "implied", entry.implied_by)]
        lists += [("en", "implied", entry.praise + entry.complaint)]
        lists += [(language, "word", phrases) for language, phrases in entry.translations.items()]
        for language, kind, phrases in lists:
            for phrase in choices(phrases):
                by_language[language].setdefault((key, phrase), kind)
    words = tokenised(phrase for kinds in by_language.values() for _, phrase in kinds)
    polarities = {(key, word): 1 for key, entry in library().items() for word in entry.praise}
    polarities |= {(key, word): -1 for key, entry in library().items() for word in entry.complaint}
    rows = []
    for language, kinds in by_language.items():
        spellings = spell([(words[phrase], False) for _, phrase in kinds])
        rows += [
            (key, phrase, kind, language, polarities.get((key, phrase), 0), "\t".join(spelt))
            for ((key, phrase), kind), spelt in zip(kinds.items(), spellings, strict=True)
        ]
    columns = ["library_key", "phrase", "kind", "language", "polarity", "spellings"]
    return pl.DataFrame(rows, columns, orient="row").with_columns(pl.col("spellings").str.split("\t"))


@cache
def library_digest() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in (*FILES, word_classes.FILE))).hexdigest()
