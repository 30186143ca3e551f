"""Reviews to sentences, as people really type them."""

import polars as pl

from reviewdb.labelling.text.boilerplate import customers_words
from reviewdb.labelling.text.boundaries import CUT, mark_ends
from reviewdb.labelling.text.headings import with_headings
from reviewdb.labelling.text.markup import plain_text
from reviewdb.labelling.text.patterns import any_of
from reviewdb.labelling.text.updates import with_update_numbers

LONGEST_SENTENCE = 600
# A run-on is divided about every _STRIDE characters, at the best break within _SLACK of that.
_STRIDE = 400
_SLACK = (LONGEST_SENTENCE - _STRIDE) // 2


def split_reviews(frame: pl.DataFrame) -> pl.DataFrame:
    """Split a frame of `review_key`, `title` and `text` into a row for each sentence.

    Its columns are `review_key`, `sentence_no`, `text`, `heading`, `update_no`, `in_title`, and `start`: where the
    sentence stands in the title or text as given, or null if markup has changed it.
    """
    parts = frame.select(pl.concat_list(pl.col("title", "text").cast(pl.String)).explode()).to_series()
    text = pl.col("text")
    sentences = (
        mark_ends(customers_words(plain_text(parts)))
        .str.split(CUT)
        .to_frame("text")
        .with_row_index("part")
        .explode("text")
        .filter(text != "", text != " ")
        # Sentences that touch had a line break between them, until a crawler lost it.
        .with_columns(
            text.str.strip_chars(),
            breaks=text.str.count_matches("\n", literal=True).clip(
                (~text.str.ends_with(" ")).shift(fill_value=True).cast(pl.UInt32)
            ),
        )
        .filter(text != "")
    )
    sentences = with_update_numbers(sentences.with_columns(row=pl.col("part") // 2)).filter(text != "")
    sentences = _with_run_ons_divided(with_headings(sentences))
    place = pl.int_range(pl.len(), dtype=pl.Int32)
    first_place = pl.when(pl.col("row").is_first_distinct()).then(place).forward_fill()
    return sentences.select(
        frame["review_key"].gather(sentences["row"]),
        (place - first_place + 1).alias("sentence_no"),
        "text",
        "heading",
        "update_no",
        in_title=pl.col("part") % 2 == 0,
        start=pl.lit(parts).gather("part").str.find(text, literal=True),
    )


def _with_run_ons_divided(sentences: pl.DataFrame) -> pl.DataFrame:
    rows = (sentences["text"].str.len_chars() > LONGEST_SENTENCE).arg_true()
    if rows.is_empty():
        return sentences
    texts = sentences["text"].clone()
    texts.scatter(rows, _mark_best_breaks(texts.gather(rows)))
    return (
        sentences.with_columns(texts.str.split(CUT)).explode("text").with_columns(pl.col("text").str.strip_chars(" "))
    )


def _mark_best_breaks(run_ons: pl.Series) -> pl.Series:
    word, before = pl.col("word"), pl.col("word").shift()
    length = pl.col("text").str.len_chars()
    words = (
        run_ons.to_frame("text")
        .with_row_index("run_on")
        .select(
            "run_on",
            strides=(length / _STRIDE).ceil(),
            stride=length / (length / _STRIDE).ceil(),
            word=pl.col("text").str.extract_all(r"[^ ]{1,60} ?"),
        )
        .explode("word")
        .with_columns(start=word.str.len_chars().cum_sum().over("run_on") - word.str.len_chars())
        .with_columns(nearest=(pl.col("start") / pl.col("stride")).round())
    )
    distance = (pl.col("start") - pl.col("nearest") * pl.col("stride")).abs()
    strength = (
        8 * before.str.ends_with(" ")
        + 4 * before.str.contains(r"[.!?;:] $|^[-–—]+ $")
        + 2 * before.str.ends_with(", ")
        + word.str.contains(f"(?i)^{any_of('clause_start')} $")
    )
    in_reach = (distance <= _SLACK) & pl.col("nearest").is_between(1, pl.col("strides") - 1)
    merit = pl.col("merit")
    is_best = merit.is_not_null() & (pl.int_range(pl.len()) == merit.arg_max()).over("run_on", "nearest")
    return (
        words.with_columns(merit=pl.when(in_reach).then(strength - distance / LONGEST_SENTENCE))
        .with_columns(word=pl.when(is_best).then(CUT + word).otherwise(word))
        .group_by("run_on", maintain_order=True)
        .agg(word.str.join(""))["word"]
    )
