"""Cuts out the few stretches of text that could hold a product's name, so that only those are read closely."""

from collections.abc import Collection
from dataclasses import fields
from string import digits

import polars as pl

from reviewdb.extraction.linking.aliases import Lexicon
from reviewdb.extraction.linking.spellings import CODE_PATTERN
from reviewdb.extraction.linking.vocabulary import CUES_AFTER, CUES_BEFORE, DETERMINERS, JOINERS, MAKERS, ORDINARY_WORDS
from reviewdb.loading.catalogue.titles import SPEC_PATTERN
from reviewdb.loading.catalogue.vocabulary import FUNCTION_WORDS

# How far a name and its cues can reach from the word that gives it away: "than my old Canon EOS Rebel T3i".
_BEFORE, _AFTER = 6, 4
_WORD, _WRITTEN = pl.col("word"), pl.col("written")


class PhraseFinder:
    """Works on all categories at once, each with its own lexicon."""

    def __init__(self, lexicons: dict[str, Lexicon]) -> None:
        self._marks = {category: f"{number} " for number, category in enumerate(lexicons)}
        self._marked_words = {
            part.name: _series(
                [
                    self._marks[category] + word
                    for category, each in lexicons.items()
                    for word in getattr(each, part.name)
                ]
            )
            for part in fields(Lexicon)
        }
        # A sentence with no digit and none of these words names no product.
        models = list(set().union(*(lexicon.models for lexicon in lexicons.values())))
        self.models = pl.DataFrame({"word": models}, {"word": pl.String}).with_columns(
            is_ordinary=_is_in(_WORD, ORDINARY_WORDS)
        )

    def find(self, sentences: pl.DataFrame) -> pl.DataFrame:
        """The runs of name words, codes and cues in `sentences`, which has `category`, `text`, `words` and `starts`.

        A run has its sentence's `row` and other columns, the `word_no` of its first word, its `phrase` (the words as
        written, spaced out), and `capitals_count`, which is false in a sentence whose every long word has one.
        """
        lengths = sentences["words"].list.len()
        ends = lengths.cum_sum()
        words, starts, texts = sentences["words"].explode(), sentences["starts"].explode(), sentences["text"]
        marks = sentences["category"].replace_strict(self._marks, return_dtype=pl.String)

        def at(places: pl.Series) -> pl.DataFrame:
            rows = ends.search_sorted(places, side="right")
            return pl.DataFrame(
                {"place": places, "row": rows, "mark": marks[rows], "word": words[places], "start": starts[places]}
            )

        is_seed = words.is_in(self.models["word"].implode()) | words.str.contains_any(list(digits))
        anchors = self._anchors(_with_written(at(is_seed.arg_true()), texts), words)
        first = pl.max_horizontal(pl.col("place").cast(pl.Int64) - _BEFORE, (ends - lengths)[anchors["row"]])
        end = pl.min_horizontal(pl.col("place") + _AFTER + 1, ends[anchors["row"]])
        places = anchors.select(pl.int_ranges(first, end).explode().cast(pl.UInt32).sort().rle().struct["value"])
        near = at(places.to_series()).with_columns(is_anchor=pl.col("place").is_in(anchors["place"].implode()))
        runs = _runs(self._members(near, texts))
        return sentences.drop("text", "words", "starts")[runs["row"]].with_columns(
            row=runs["row"],
            phrase=runs["phrase"],
            word_no=(runs["place"] - (ends - lengths)[runs["row"]] + 1).cast(pl.Int32),
            capitals_count=texts[runs["row"]].str.contains("(^| )[a-z]{4}"),
        )

    def _has(self, part: str, word: pl.Expr = _WORD) -> pl.Expr:
        return (pl.col("mark") + word).is_in(self._marked_words[part])

    def _anchors(self, seeds: pl.DataFrame, words: pl.Series) -> pl.DataFrame:
        """The words that give a name away: a code, a number after a name word, or a model that is a word."""
        before, before_that = (words[(seeds["place"].cast(pl.Int64) - step).clip(0)] for step in (1, 2))
        lead = pl.when(before == "-").then(before_that).otherwise(before)
        is_led = (self._has("leads", lead) | _is_in(lead, MAKERS)) & ~_is_in(lead, FUNCTION_WORDS | {"x"})
        is_like_ours = self._has("families", _WORD.str.replace(f"^(?:{CODE_PATTERN})$", "${1}#${2}"))
        is_code = (is_led & (pl.col("start") > 0)) | is_like_ours
        is_figure = _WORD.str.contains("[0-9]") & ~_WORD.str.contains(f"^(?:{SPEC_PATTERN})$")
        is_word = self._has("models") & (~_is_in(_WORD, ORDINARY_WORDS) | (_WRITTEN != _WORD))
        return seeds.filter((is_code & is_figure) | self._has("codes") | is_word)

    def _members(self, near: pl.DataFrame, texts: pl.Series) -> pl.DataFrame:
        """The words near an anchor that could be part of a name, or a cue to one."""
        is_anchor, is_ours, is_named = pl.col("is_anchor"), pl.col("is_ours"), pl.col("is_named")
        is_small = _is_in(_WORD, FUNCTION_WORDS | CUES_BEFORE)

        def beside(column: pl.Expr, step: int) -> pl.Expr:
            is_there = (pl.col("place").shift(-step) == pl.col("place").cast(pl.Int64) + step) & (
                pl.col("row").shift(-step) == pl.col("row")
            )
            return (column.shift(-step) & is_there).fill_null(False)

        # The E of "E-P1" shows that this is no P1, and the plus of "S8+" that this is no S8.
        is_hyphenated = beside(_WORD == "-", 1) & beside(is_named, 2) & _WORD.str.contains("^[a-z]{1,3}$")
        is_plus = (_WORD == "+") & beside(pl.col("start") + _WORD.str.len_chars() == pl.col("start").shift(-1), -1)
        is_known = is_named | _is_in(_WORD, CUES_BEFORE | (CUES_AFTER - {"+"}) | JOINERS) | is_hyphenated | is_plus
        return (
            near.with_columns(is_ours=self._has("words"))
            .with_columns(
                is_named=is_anchor | (is_ours & ~is_small) | _is_in(_WORD, MAKERS) | _WORD.str.contains("^[0-9]")
            )
            .with_columns(is_known=is_known | (is_ours & beside(is_named, 1)))
            .filter(
                pl.col("is_known") | ((beside(is_named, 1) | beside(is_named, -1)) & ~_is_in(_WORD, ORDINARY_WORDS))
            )
            .pipe(_with_written, texts)
            .filter(pl.col("is_known") | (_WRITTEN != _WORD))
        )


def _runs(members: pl.DataFrame) -> pl.DataFrame:
    is_anchor, is_cue = pl.col("is_anchor"), _is_in(_WORD, CUES_BEFORE)
    # A run begins with its cues, so a cue after a name begins the next one, unless it can be inside a name.
    opens_run = is_cue & ~is_cue.shift(1) & ~pl.col("is_ours")
    is_break = ((pl.col("place").diff() != 1) | (pl.col("row").diff() != 0) | opens_run).fill_null(True)
    # Before a code, "the" and "my" say nothing. Without them there are far fewer different phrases.
    has_code = (is_anchor & _WORD.str.contains("[a-z][0-9]|[0-9][a-z]")).any().over("run")
    is_idle = pl.col("is_first") & _is_in(_WORD, DETERMINERS - {"than"}) & has_code
    return (
        members.with_columns(is_first=is_break)
        .with_columns(run=pl.col("is_first").cum_sum())
        .filter(is_anchor.any().over("run"))
        .filter(~is_idle)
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
