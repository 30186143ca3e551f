import random

import polars as pl
import pytest

from reviewdb.labelling.text.words import WORD_PATTERN, fold, with_words


def split(*texts):
    return with_words(pl.DataFrame({"text": texts}, {"text": pl.String}))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It ISN’T bad, it's fine!!", ["it", "isn't", "bad", ",", "it", "'s", "fine", "!!"]),
        ("f/2.8 for $1,299.99...", ["f", "/", "2.8", "for", "$", "1,299.99", "..."]),
        ("Z-5 vs T2i :)", ["z", "-", "5", "vs", "t2i", ":)"]),
        ("Café❤️ ok\t👎👎", ["café", "❤", "ok", "👎", "👎"]),
        ("", []),
        (" \n", []),
        (None, []),
    ],
)
def test_words(text, words):
    assert split(text)["words"].to_list() == [words]


def test_each_word_stands_at_its_offset():
    rng = random.Random(0)
    alphabet = [*"aB9İé’'.,!-:)~ \t\n\x00\x7f\xa0\u200d\u0301\ufe0f👍日", "n't", "  "]
    rows = split(*("".join(rng.choices(alphabet, k=rng.randrange(25))) for _ in range(2000)))
    folded = rows.select(fold(pl.col("text"))).to_series()
    assert folded.str.len_chars().equals(rows["text"].str.len_chars())
    assert rows["words"].to_list() == folded.str.extract_all(WORD_PATTERN).to_list()
    for text, (words, starts) in zip(folded, rows["words", "starts"].rows(), strict=True):
        assert [text[start : start + len(word)] for word, start in zip(words, starts, strict=True)] == words
        assert starts == sorted(set(starts))


def test_an_empty_frame_has_the_same_columns():
    assert split().schema == split("a").schema
