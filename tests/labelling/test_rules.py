import os
import random
from pathlib import Path

import duckdb
import polars as pl
import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.labelling import rules
from reviewdb.labelling.rules import word_lists
from reviewdb.labelling.rules.labeller import CONFIDENCE
from reviewdb.labelling.stage import STAGE
from reviewdb.labelling.text.words import WORD_PATTERN, tokenise, with_words
from reviewdb.resources import sql_text
from reviewdb.storage import schema
from reviewdb.storage.database import Database

needs_data = pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the folder in REVIEWDB_DATA")


def create(path):
    database = Database(duckdb.connect(path))
    schema.upgrade(database)
    rules.install_word_lists(database)
    return database


@pytest.fixture
def database(tmp_path):
    database = create(tmp_path / "rules.duckdb")
    yield database
    database.connection.close()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "rules.duckdb"
    create(path).connection.close()
    with duckdb.connect(path, read_only=True) as connection:
        yield Database(connection)


def call(database, macro, texts):
    query = f"select {macro}(text) from unnest($texts) with ordinality as given(text, place) order by place"
    return [value for (value,) in database.connection.sql(query, params={"texts": texts}).fetchall()]


def label(database, texts):
    sentences = pl.DataFrame({"text": texts}, schema={"text": pl.String}).with_row_index("review_key")
    with STAGE.open(database) as steps:
        return rules.label_sentences(steps, *tokenise(sentences.with_columns(heading=pl.lit(0, pl.Int8)))).sentences


def test_words_of_equals_the_python_tokeniser(client):
    assert WORD_PATTERN in sql_text("definitions/1_text/words_of")
    pieces = [*"aZtsdm09 .,!?:;-()'’`´_/$éÉßİΣΟж很👎❤\u0301\ufe0f\u200d\n\t²½", "n't", "'ll", "'re", "  ", "2.8"]
    generator = random.Random(1)
    texts = ["".join(generator.choices(pieces, k=generator.randrange(12))) for _ in range(5000)]
    expected = with_words(pl.DataFrame({"text": texts}))["words"].to_list()
    found = call(client, "words_of", texts)
    assert [text for text, ours, theirs in zip(texts, found, expected, strict=True) if ours != theirs] == []


def test_polarity(client):
    expected = {
        "This camera has excellent shutter speed.": 1,
        "The flash is dreadful.": -1,
        "It takes two AA batteries.": 0,
        "The lens isn’t good.": -1,
        "THE LENS ISNT VERY GOOD": -1,
        "No real problems with the autofocus.": 1,
        "The room was not clean and awful staff ran the desk.": -1,
        "No, it is great.": 1,
        "It did not come with the card that I love.": 1,
        "The lens is not only good, it is sharp.": 1,
        "It can't be beat.": 1,
        "I couldn't be happier.": 1,
        "The autofocus is hit or miss.": -1,
        "It has a flash as well.": 0,
        "Good lens, bad flash.": 0,
        "Battery life👎👎": -1,
        "": 0,
        None: None,
    }
    assert dict(zip(expected, call(client, "rule_polarity", list(expected)), strict=True)) == expected


def test_comparatives(client):
    yes = ["It outperforms the Z5", "My Z5 was sharper", "The biggest screen", "as good as a Z5", "The same as a Z5"]
    no = ["The camera shutter passed the other test", "I ran as soon as it came", "At least it works", "a lens as", ""]
    assert call(client, "rule_is_comparative", yes + no) == [True] * len(yes) + [False] * len(no)


def test_rule_labels_shows_the_deciding_words(client):
    found = client.connection.sql("from rule_labels('Top notch lens, but not as fast as the Z5 and noisy')").fetchall()
    assert found == [(-1, True, ["top notch"], ["not fast", "noisy"], ["as fast as"])]


@pytest.mark.parametrize("column", ["text", "words", "word", "polarity", "list", "row_no", "is_comparative"])
def test_macros_accept_a_column_of_any_name(client, column):
    query = f"select rule_polarity({column}), rule_is_comparative({column}) from (values ('worse')) as given({column})"
    assert client.connection.sql(query).fetchall() == [(-1, True)]


def test_a_batch_gets_the_labels_of_the_macros_in_order(client):
    pieces = ["good", "bad", "not", "as", "well", "than", "lens", ",", "but", "top", "notch", "can't", "be", "beat"]
    generator = random.Random(2)
    texts = [" ".join(generator.choices(pieces, k=generator.randrange(9))) for _ in range(1000)]
    labelled = label(client, texts)
    assert labelled["text"].to_list() == texts
    assert labelled["polarity"].to_list() == call(client, "rule_polarity", texts)
    assert labelled["is_comparative"].to_list() == call(client, "rule_is_comparative", texts)
    assert labelled.select("is_comparative", "polarity", "confidence").dtypes == [pl.Boolean, pl.Int8, pl.Float32]
    assert label(client, []).schema == labelled.schema


def test_a_loaded_list_replaces_only_its_own_and_outlives_a_release(database, tmp_path, monkeypatch):
    before = rules.word_lists_digest(database)
    rules.install_word_lists(database)
    assert rules.word_lists_digest(database) == before
    (tmp_path / "mine.txt").write_text("; mine\nPeng\nwell-lush\npeng\n")
    assert rules.load_word_lists(database, positive=tmp_path / "mine.txt") == {"positive": 2}
    assert rules.word_lists_digest(database) != before
    texts = ["peng", "not well-lush", "good", "bad", "naff"]
    assert call(database, "rule_polarity", texts) == [1, -1, 0, -1, 0]

    release = word_lists._built_in() | {"positive": ("good", "new"), "negative": ("naff", "new")}
    monkeypatch.setattr(word_lists, "_built_in", lambda: release)
    rules.install_word_lists(database)
    assert call(database, "rule_polarity", texts) == [1, -1, 0, 0, -1]


def test_a_list_reads_the_same_however_it_was_saved(database, tmp_path):
    lines = "naïve\r\nisn’t fab\r\n\r\n  Meh \r\n"
    saved = [lines.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    for content in [*saved, '"naïve", isn’t fab, meh'.encode()]:
        (tmp_path / "list.txt").write_bytes(content)
        assert rules.load_word_lists(database, negative=tmp_path / "list.txt") == {"negative": 3}
        assert call(database, "rule_polarity", ["Naïve", "it isn't fab", "meh"]) == [-1, -1, -1]


def test_a_bad_list_is_refused_and_changes_nothing(database, tmp_path):
    before = rules.word_lists_digest(database)
    (tmp_path / "good.txt").write_text("peng")
    for content, cause in [
        (None, "cannot be read"),
        (b"; only a comment\n", "has no words"),
        (b"PK\x03\x04\x00\x00\x81\x8d\x00", "is not text"),
        (b"bad\t-2\nawful\t-3\n", "scores or labels"),
        (b"bad,negative\nawful,negative\ngood,positive\nfine,positive", "scores or labels"),
        (b"this is a whole review and not a list of words at all", "more than 8 words"),
        (b"bad\n" * 1_300_000, "over 5 MB"),
    ]:
        if content:
            (tmp_path / "bad.txt").write_bytes(content)
        with pytest.raises(ReviewdbError, match=cause):
            rules.load_word_lists(database, positive=tmp_path / "good.txt", negative=tmp_path / "bad.txt")
    assert rules.word_lists_digest(database) == before


@needs_data
def test_published_lists_load_as_they_are(database):
    folder = Path(os.environ["REVIEWDB_DATA"], "lexicon")
    counts = rules.load_word_lists(
        database,
        positive=folder / "positive-words.txt",
        negative=folder / "negative-words.txt",
        comparatives=folder / "comparative-keywords.txt",
    )
    assert (counts["positive"], counts["negative"]) == (2006, 4783)
    assert call(database, "rule_polarity", ["an a+ lens", "2-faced", "the citation"]) == [1, -1, 0]
    assert call(database, "rule_is_comparative", ["up against it", "sharper", "pos tag jjr"]) == [True, True, False]


@needs_data
def test_accuracy_on_held_out_sentences(database):
    folder = Path(os.environ["REVIEWDB_DATA"])
    mentions = (
        pl.read_parquet(folder / "labelled/opinions.parquet").filter(split="dev").drop_nulls(["start", "polarity"])
    )
    mentions = mentions.unique(["text", "start", "polarity"])
    flags = (
        pl.read_parquet(folder / "labelled/comparisons.parquet")
        .filter(split="dev", source="camera_coqe")
        .unique("text")
    )

    def measure():
        polarity = label(database, mentions["text"])["polarity"]
        right, compares = polarity == mentions["polarity"], label(database, flags["text"])["is_comparative"]
        return {
            "mentions right": right.filter(mentions["polarity"] != 0).mean(),
            "votes right": right.filter(polarity != 0).mean(),
            "comparative F1": 2
            * (compares & flags["is_comparative"]).sum()
            / (compares.sum() + flags["is_comparative"].sum()),
        }

    built_in = measure()
    rules.load_word_lists(
        database,
        positive=folder / "lexicon/positive-words.txt",
        negative=folder / "lexicon/negative-words.txt",
        comparatives=folder / "lexicon/comparative-keywords.txt",
    )
    print(f"Built-in lists: {built_in}\nPublished lists: {measure()}")
    assert built_in["mentions right"] > 0.65
    assert built_in["comparative F1"] > 0.8
    assert built_in["votes right"] == pytest.approx(CONFIDENCE, abs=0.05)
