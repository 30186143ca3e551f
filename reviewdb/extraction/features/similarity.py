"""Carries a user's words and descriptions to synonyms and to other languages, by word vectors."""

import numpy as np
import polars as pl

from reviewdb.extraction.domains.descriptions import unit_vectors

# The least cosine, for the user's word in another language, and for a description's word in any.
TRANSLATION = 0.65
SYNONYM = 0.6
_SCHEMA = {"domain": pl.String(), "term_no": pl.UInt64(), "feature": pl.String(), "weight": pl.Float32()}


def similar_terms(term_words: pl.DataFrame, own_words: pl.DataFrame) -> pl.DataFrame:
    """For each term with a word like one of its domain's own: that word's feature, and the weight of the likeness."""
    found = [pl.DataFrame(schema=_SCHEMA)]
    own_by_domain = own_words.partition_by("domain", as_dict=True)
    for domain, words in term_words.partition_by("domain", as_dict=True).items():
        own = own_by_domain[domain]
        cosines = unit_vectors([word] for word in words["word"]) @ unit_vectors(own["phrase"].str.split(" ")).T
        is_listed = own["is_listed"].to_numpy()
        cosines[words["is_english"].to_numpy()[:, None] & is_listed] = 0
        cosines[cosines < np.where(is_listed, TRANSLATION, SYNONYM)] = 0
        nearest = cosines.argmax(axis=1)
        weights = cosines.max(axis=1) * np.where(is_listed[nearest], 1.2, 0.6)
        alike = words.select(
            "domain", term_no="term_nos", feature=own["feature"].gather(nearest), weight=pl.Series(weights)
        )
        found.append(alike.filter(pl.col("weight") > 0).explode("term_no").cast(pl.Schema(_SCHEMA)))
    return pl.concat(found)
