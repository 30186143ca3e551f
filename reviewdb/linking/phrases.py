"""Cuts out the few stretches of text that could hold a product's name, so that only those are read closely."""

from collections.abc import Collection
from string import digits

import polars as pl

from reviewdb.catalogue.titles import SPEC_PATTERN
from reviewdb.catalogue.vocabulary import FUNCTION_WORDS
from reviewdb.linking.aliases import Lexicon
from reviewdb.linking.spellings import CODE_PATTERN
from reviewdb.linking.vocabulary import CUES_AFTER, CUES_BEFORE, DETERMINERS, JOINERS, MAKERS, ORDINARY_WORDS

# How far a name and its cues can reach from the word that gives it away: "than my old Canon EOS Rebel T3i".
_BEFORE, _AFTER = 6, 4
_WORD, _WRITTEN = pl.col("word"), pl.col("written")


def find_phrases(sentences: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The runs of name words, codes and cues in `sentences`, which has `text`, `words` and `starts`.

    A run has its sentence's other columns, the `word_no` of its first word, its `phrase` (the words as written, spaced out),
    and `capitals_count`, which is false in a sentence whose every long word has one.
    """
    lengths = sentences["words"].list.len()
    ends = lengths.cum_sum()
    words, starts, texts = sentences["words"].explode(), sentences["starts"].explode(), sentences["text"]

    def at(places: pl.Series) -> pl.DataFrame:
        rows = ends.search_sorted(places, side="right")
        return pl.DataFrame({"place": places, "row": rows, "word": words[places], "start": starts[places]})

    is_seed = words.is_in(_series(lexicon.models)) | words.str.contains_any(list(digits))
    anchors = _anchors(_with_written(at(is_seed.arg_true()), texts), words, lexicon)
    reach = pl.int_ranges(pl.col("place").cast(pl.Int64) - _BEFORE, pl.col("place") + _AFTER + 1).explode()
    places = anchors.select(reach.clip(0, len(words) - 1).cast(pl.UInt32).sort().rle().struct["value"]).to_series()
    runs = _runs(at(places).join(anchors, on="place", how="left", maintain_order="left"), texts, lexicon)
    return sentences.drop("text", "words", "starts")[runs["row"]].with_columns(
        phrase=runs["phrase"],
        word_no=(runs["place"] - (ends - lengths)[runs["row"]] + 1).cast(pl.Int32),
        capitals_count=texts[runs["row"]].str.contains("(^| )[a-z]{4}"),
    )


def _anchors(seeds: pl.DataFrame, words: pl.Series, lexicon: Lexicon) -> pl.DataFrame:
    """The words without one of which there is no name: a code, a number after a name word, or a model that is a word."""
    before, before_that = (words[(seeds["place"].cast(pl.Int64) - step).clip(0)] for step in (1, 2))
    is_led = _is_in(
        pl.when(before == "-").then(before_that).otherwise(before), (lexicon.leads | MAKERS) - FUNCTION_WORDS - {"x"}
    )
    has_digit = _WORD.str.contains("[0-9]")
    is_like_ours = _is_in(_WORD.str.replace(f"^(?:{CODE_PATTERN})$", "${1}#${2}"), lexicon.families)
    is_code = (is_led | is_like_ours) & has_digit & ~_WORD.str.contains(f"^(?:{SPEC_PATTERN})$")
    return seeds.select(
        "place",
        is_code=is_code | _is_in(_WORD, lexicon.codes),
        is_word=~has_digit & (~_is_in(_WORD, ORDINARY_WORDS) | (_WRITTEN != _WORD)),
    ).filter(pl.col("is_word") | pl.col("is_code"))


def _runs(near: pl.DataFrame, texts: pl.Series, lexicon: Lexicon) -> pl.DataFrame:
    is_anchor, is_named, is_cue = pl.col("is_word").is_not_null(), pl.col("is_named"), pl.col("is_cue")
    precedes_name, follows_name = is_named.shift(-1, fill_value=False), is_named.shift(1, fill_value=False)
    # The E of "E-P1" shows that this is no P1.
    is_hyphenated = (_WORD.shift(-1) == "-") & is_named.shift(-2) & _WORD.str.contains("^[a-z]{1,3}$")
    small_words = lexicon.words & (FUNCTION_WORDS | CUES_BEFORE)
    is_known = is_named | is_cue | _is_in(_WORD, CUES_AFTER | JOINERS) | (_is_in(_WORD, small_words) & precedes_name)
    # A run begins with its cues, so a cue after a name begins the next one, unless it can be inside a name.
    opens_run = is_cue & ~is_cue.shift(1) & ~_is_in(_WORD, small_words)
    is_break = (pl.col("place").diff() != 1) | (pl.col("row").diff() != 0) | opens_run
    members = (
        near.with_columns(
            is_named=is_anchor | _is_in(_WORD, (lexicon.words | MAKERS) - small_words) | _WORD.str.contains("^[0-9]"),
            is_cue=_is_in(_WORD, CUES_BEFORE),
        )
        .with_columns(is_known=is_known | is_hyphenated.fill_null(False))
        .filter(pl.col("is_known") | ((precedes_name | follows_name) & ~_is_in(_WORD, ORDINARY_WORDS)))
        .pipe(_with_written, texts)
        .filter(pl.col("is_known") | (_WRITTEN != _WORD))
        .with_columns(run=is_break.fill_null(True).cum_sum())
        .filter(is_anchor.any().over("run"))
    )
    # Before a code, "the" and "my" say nothing. Without them there are far fewer different phrases.
    is_first = pl.col("run").diff().fill_null(1) != 0
    is_idle = (
        is_first
        & _is_in(_WORD, DETERMINERS - {"than"})
        & _WORD.str.contains("[a-z][0-9]|[0-9][a-z]").and_(is_anchor).any().over("run")
    )
    return (
        members.filter(~is_idle)
        .group_by("run", maintain_order=True)
        .agg(pl.col("row", "place").first(), phrase=_WRITTEN)
        .with_columns(pl.col("phrase").list.join(" "))
    )


def _with_written(words: pl.DataFrame, texts: pl.Series) -> pl.DataFrame:
    return words.with_columns(written=texts[words["row"]].str.slice(words["start"], words["word"].str.len_chars()))


def _is_in(word: pl.Expr, words: Collection[str]) -> pl.Expr:
    return word.is_in(_series(words))


def _series(words: Collection[str]) -> pl.Series:
    return pl.Series(list(words), dtype=pl.String).implode()
