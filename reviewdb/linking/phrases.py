"""Cuts out the few stretches of text that could hold a product's name, so that only those are read closely."""

import polars as pl

from reviewdb.catalogue.vocabulary import FUNCTION_WORDS
from reviewdb.linking.vocabulary import CUES, MAKERS, ORDINARY_WORDS

# A cue matters this many words from a name at most: "than my old '05 Accord".
_REACH = 5


def find_phrases(sentences: pl.DataFrame, name_words: set[str]) -> pl.DataFrame:
    """The runs of name words, codes and cues in `sentences`, which has `text`, `words` and `starts`.

    A run has its sentence's `row`, the `word_no` of its first word, its `phrase` (the words as written, spaced out),
    and `capitals_count`, which is false in a sentence whose every long word has one.
    """
    word, written = pl.col("word"), pl.col("written")
    is_seed = pl.col("is_seed")
    near = (
        sentences.select(row=pl.int_range(pl.len(), dtype=pl.UInt32), word="words", start="starts")
        .explode("word", "start")
        .with_row_index("place")
        .with_columns(
            is_seed=_is_in(word, (name_words - FUNCTION_WORDS) | MAKERS | {"mark"}) | word.str.contains("[0-9]")
        )
        .filter(is_seed.cast(pl.UInt8).rolling_max(2 * _REACH + 1, min_samples=1, center=True) > 0)
        .with_columns(is_beside=is_seed.shift(1, fill_value=False) | is_seed.shift(-1, fill_value=False))
        .filter(is_seed | pl.col("is_beside") | _is_in(word, CUES | name_words))
    )
    is_capitalised = written != word
    has_letter = word.str.contains(r"\p{L}")
    members = (
        near.with_columns(
            written=sentences["text"].gather(near["row"]).str.slice(near["start"], near["word"].str.len_chars())
        )
        .filter(is_seed | is_capitalised | _is_in(word, CUES | name_words))
        .with_columns(
            run=((pl.col("place").diff() != 1) | (pl.col("row").diff() != 0)).fill_null(True).cum_sum(),
            is_anchor=is_seed & has_letter & (~_is_in(word, ORDINARY_WORDS | CUES) | is_capitalised),
            is_numbered=has_letter
            & _is_in(word, name_words - {"a", "the", "and"})
            & word.shift(-1).str.contains("^[0-9]"),
        )
    )
    runs = (
        members.filter((pl.col("is_anchor") | pl.col("is_numbered")).any().over("run"))
        .group_by("run", maintain_order=True)
        .agg(pl.col("row", "place").first(), phrase=written)
    )
    first_places = sentences["words"].list.len().cum_sum().shift(1, fill_value=0)
    return runs.select(
        "row",
        word_no=(pl.col("place") - first_places.gather(runs["row"]) + 1).cast(pl.Int32),
        phrase=pl.col("phrase").list.join(" "),
        capitals_count=sentences["text"].gather(runs["row"]).str.contains(r"(^|\s)\p{Ll}{4}"),
    )


def _is_in(word: pl.Expr, words: set[str] | frozenset[str]) -> pl.Expr:
    return word.is_in(pl.Series(list(words), dtype=pl.String).implode())
