"""The columns `words` and `labels`, from the tagger's output. It goes when no SQL reads them."""

import numpy as np
import polars as pl

from reviewdb.labelling import tagger
from reviewdb.labelling.text.language import is_english
from reviewdb.labelling.text.words import as_lists, end_to_end

_BYTES = {"polarities": 128, "sides": 128, "heads": 128, "targets": 0}


def languages(sentences: pl.DataFrame) -> pl.Expr:
    reviews = sentences.group_by("review_key").agg(pl.col("text").str.join(" ")).with_columns(title=None)
    return pl.when(pl.col("review_key").is_in(reviews.filter(is_english(reviews))["review_key"].implode())).then(
        pl.lit("en")
    )


def packed(sentences: pl.DataFrame) -> pl.DataFrame:
    parts = [end_to_end(sentences[name]) for name in _BYTES]
    labels = np.empty((len(parts[0][0]), len(_BYTES)), np.uint8)
    for byte, ((values, _), added) in enumerate(zip(parts, _BYTES.values(), strict=True)):
        labels[:, byte] = values.to_numpy().astype(np.uint8) + np.uint8(added)
    return sentences.drop(*_BYTES).with_columns(labels=as_lists(pl.Series(labels.view("<i4").ravel()), parts[0][1]))


def tag(sentences: pl.DataFrame, vocabulary: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    tagged, terms, names = tagger.tag(sentences, vocabulary)
    ids, offsets = end_to_end(tagged["word_ids"])
    firsts = tagged.select("review_key", "sentence_no", offset=offsets[:-1] - 1)
    named = names.join(firsts, on=["review_key", "sentence_no"]).select(
        "side", place=pl.int_ranges(pl.col("offset") + pl.col("first_word"), pl.col("offset") + pl.col("last_word") + 1)
    )
    named, sides = named.explode("place"), np.zeros(len(ids), np.int8)
    sides[named["place"].to_numpy()] = (named["side"] * 100).round().to_numpy()
    lists = tagged.with_columns(
        sides=as_lists(pl.Series(sides), offsets), targets=as_lists(pl.Series(0 * sides), offsets)
    )
    return tagged.with_columns(packed(lists)["labels"], words=as_lists(vocabulary.gather(ids), offsets)), terms, names
