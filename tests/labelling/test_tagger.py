import random
import shutil

import pandas as pd
import polars as pl
import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger import label_spans, model_version, packed, tag
from reviewdb.labelling.tagger.network import FILES, VOCABULARY_FILE, current_network, model_folder
from reviewdb.labelling.tagger.vocabulary import SHAPES, Vocabulary
from reviewdb.labelling.text.words import with_words

PER_WORD = ["polarities", "sides", "heads", "targets"]


def tagged(*texts, heading=0, threads=None):
    frame = pl.DataFrame({"text": texts}, {"text": pl.String}).with_columns(heading=pl.lit(heading, pl.Int8))
    return tag(with_words(frame), threads)


def of_word(column, text, word, heading=0):
    row = tagged(text, heading=heading).row(0, named=True)
    return row[column][row["words"].index(word)]


def random_texts(count):
    rng, common = random.Random(0), current_network().vocabulary.known[:400]
    return [" ".join(rng.choices(common, k=rng.choice([0, 1, 2, 9, 9, 9, 128, 129, 300]))) for _ in range(count)]


@pytest.mark.parametrize("heading", [0, 1])
def test_every_word_gets_labels_and_a_head_inside_its_sentence(heading):
    texts = random_texts(60)
    rows = tagged(*texts, heading=heading)
    assert rows["text"].to_list() == texts
    assert {rows.schema[column] for column in PER_WORD} == {pl.List(pl.Int8)}
    for row in rows.rows(named=True):
        assert {len(row[column]) for column in PER_WORD} == {len(row["words"])}
        assert all(0 <= i + offset < len(row["words"]) for i, offset in enumerate(row["heads"]))
        assert all(abs(value) <= 100 for value in row["polarities"] + row["sides"] + row["targets"])
        assert 0 < row["confidence"] <= 1


def test_labels_do_not_depend_on_the_rest_of_the_batch():
    texts = random_texts(25)
    together, alone = tagged(*texts, threads=2), pl.concat(tagged(text, threads=1) for text in texts)
    assert together.drop("confidence").equals(alone.drop("confidence"))
    assert (together["confidence"] - alone["confidence"]).abs().max() < 1e-4


def test_sql_reads_the_labels_that_were_packed(stage):
    rows = tagged(*random_texts(40))
    stage.database.connection.register("stored", packed(rows).to_arrow())
    unpacked = ", ".join(f"internal.{part}_of(label)" for part in ("polarity", "side", "head", "target"))
    found = stage.rows(f"select {unpacked} from (select unnest(labels) as label from stored)")
    assert found == rows.select(PER_WORD).explode(PER_WORD).rows()


def test_no_sentences_and_no_words():
    assert tagged().schema == tagged("fine").schema
    assert tagged("", heading=1).select("polarities", "polarity", "is_comparative").row(0) == ([], 0, False)


def test_the_end_of_a_very_long_sentence_is_read():
    text = "we went out and then " * 2000 + "found that the battery is terrible"
    assert of_word("polarities", text, "battery") < 0


@pytest.mark.parametrize("heading", [1, -1])
def test_a_list_item_takes_its_headings_polarity(heading):
    assert of_word("polarities", "Zoom range", "zoom", heading) * heading > 70
    assert tagged("Zoom range", heading=heading)["polarity"].item() == heading


def test_heads_and_targets():
    text = "The hotel has a lovely pool"
    assert tagged(text)["heads"].to_list() == [[1, 1, 0, 2, 1, -3]]
    assert of_word("targets", text, "pool") > 50 > of_word("targets", text, "lovely")


def test_slips_of_spelling_find_their_word_and_names_their_shape():
    vocabulary = Vocabulary(["good", "god", "isnt", "horrible"])
    rows = vocabulary.rows(pl.Series(["god", "gooood", "isn't", "horible", "t2i", "d90", "zorking"])) - len(SHAPES)
    assert rows[:4].to_list() == [1, 0, 2, 3]
    assert rows[4] == rows[5] != rows[6]
    assert rows[4:].max() < 0


SPANS = {
    "id": [7, 8, 9],
    "text": ["😀 Great screen but awful sound"] * 2 + ["Fine"],
    "start": [25, 8, 2],
    "end": [30, 14, 2],
}


@pytest.mark.parametrize("make", [pl.DataFrame, pl.LazyFrame, pd.DataFrame, lambda rows: pl.DataFrame(rows).to_arrow()])
def test_label_spans_keeps_the_rows_of_any_frame(make):
    got = label_spans(make(SPANS))
    assert got.columns == [*SPANS, "polarity", "confidence", "is_comparative", "side"]
    assert got.select("id", "polarity", "side").rows() == [(7, -1, None), (8, 1, None), (9, 0, None)]


def test_label_spans_agrees_with_tag():
    words = tagged(*random_texts(12)).explode("words", "starts", "polarities", "sides")
    got = label_spans(words.select("text", start="starts", end=pl.col("starts") + pl.col("words").str.len_chars()))
    assert (got["polarity"] == words["polarities"].sign()).mean() > 0.99  # Exact ties may round either way.
    assert got["is_comparative"].equals(words["is_comparative"])


@pytest.mark.parametrize("texts", [[], [""], [None]])
def test_label_spans_with_nothing_to_read(texts):
    zeros = [0] * len(texts)
    assert label_spans(pl.DataFrame({"text": texts, "start": zeros, "end": zeros}))["polarity"].to_list() == zeros


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pl.DataFrame({"text": ["a"]}), "add start and end"),
        (pl.DataFrame({"text": [1], "start": 0, "end": 1}), "give it strings"),
        (["a"], "not a list"),
        *(
            (pl.DataFrame({"text": "four", "start": [start], "end": [end]}), "Row 0 .* <= 4")
            for start, end in [(-1, 2), (3, 2), (0, 5), (None, 2), (0.5, 2), ("x", 2)]
        ),
    ],
)
def test_label_spans_names_the_mistake(frame, message):
    with pytest.raises(ReviewdbError, match=message):
        label_spans(frame)


def test_the_shipped_model_is_small():
    assert sum(file.stat().st_size for file in model_folder().iterdir()) < 8_000_000


def test_another_model_is_used_and_has_another_version(tmp_path, monkeypatch):
    shipped, folder = model_version(), shutil.copytree(model_folder(), tmp_path / "model")
    monkeypatch.setenv("REVIEWDB_MODEL", str(folder))
    assert model_version() == shipped
    swapped = {"great": "terrible", "terrible": "great"}
    words = (folder / VOCABULARY_FILE).read_text("utf-8").split()
    (folder / VOCABULARY_FILE).write_text("\n".join(swapped.get(word, word) for word in words), "utf-8")
    assert model_version() != shipped
    assert of_word("polarities", "The lens is great", "lens") < 0


def test_a_missing_or_broken_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("REVIEWDB_MODEL", str(tmp_path))
    with pytest.raises(ReviewdbError, match="has no"):
        tagged("fine")
    for name in FILES:
        (tmp_path / name).write_text("junk")
    with pytest.raises(ReviewdbError, match="can't be read"):
        tagged("fine")
