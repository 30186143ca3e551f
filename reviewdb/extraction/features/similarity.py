"""Carries a user's words and descriptions to synonyms and to other languages, by word vectors."""

from functools import cache

import numpy as np
import polars as pl

from reviewdb.extraction.domains.descriptions import unit_vectors
from reviewdb.extraction.domains.feature_library import library
from reviewdb.extraction.domains.files import built_in_names, choices, read_domain
from reviewdb.extraction.domains.word_classes import word_class

LEAST_COSINE = 0.65
# "Getränke" is like "beer", but it is more like "drinks" by more than this.
MARGIN = 0.1
# The weight of a translation of a listed word, and of a word like one in a description, as a multiple of the cosine.
TRANSLATION, SYNONYM = 1.2, 0.7
_SCHEMA = {"domain": pl.String(), "term_no": pl.UInt64(), "feature": pl.String(), "weight": pl.Float32()}


def similar_terms(term_words: pl.DataFrame, own_words: pl.DataFrame) -> pl.DataFrame:
    """For each term with a word like one of its domain's own: that word's feature, and the weight of the likeness."""
    found = [pl.DataFrame(schema=_SCHEMA)]
    own_by_domain = own_words.partition_by("domain", as_dict=True)
    for domain, words in term_words.partition_by("domain", as_dict=True).items():
        own, vectors = own_by_domain[domain], unit_vectors([word] for word in words["word"])
        cosines = vectors @ unit_vectors(own["phrase"].str.split(" ")).T
        is_listed = own["is_listed"].to_numpy()
        cosines[words["is_english"].to_numpy()[:, None] & is_listed] = 0
        alike = np.flatnonzero(cosines.max(axis=1) >= LEAST_COSINE)
        alike = alike[cosines[alike].max(axis=1) + MARGIN >= (vectors[alike] @ _known_vectors().T).max(axis=1)]
        nearest = cosines[alike].argmax(axis=1)
        weights = pl.Series(cosines[alike, nearest] * np.where(is_listed[nearest], TRANSLATION, SYNONYM))
        terms = words[alike].select(
            "domain", term_no="term_nos", feature=own["feature"].gather(nearest), weight=weights
        )
        found.append(terms.explode("term_no").cast(pl.Schema(_SCHEMA)))
    return pl.concat(found)


@cache
def _known_vectors() -> np.ndarray:
    """Of the English nouns that reviewdb knows for features and for products."""
    phrases = [entry.words for entry in library().values()] + [read_domain(name).product for name in built_in_names()]
    words = {word for listed in phrases for word in choices(listed) if word.isalpha()} | word_class("vague_nouns")
    return unit_vectors([word] for word in sorted(words))
