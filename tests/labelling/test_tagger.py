import random
import shutil

import numpy as np
import pandas as pd
import polars as pl
import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger import label_spans, model_version, tag, word_vectors
from reviewdb.labelling.tagger.lexicon import RESERVED, Lexicon
from reviewdb.labelling.tagger.network import FILES, LEXICON_FILE, current_network, model_folder
from reviewdb.labelling.text.words import tokenise

WORDS = "the battery screen is was not great awful than Nikon D90 my old it but and , . better staff love"


def tagged(*reviews, heading=0):
    """Each review is a list of sentences, or one sentence."""
    rows = [
        (key, number, text)
        for key, review in enumerate(reviews)
        for number, text in enumerate([review] if isinstance(review, str) else review, 1)
    ]
    frame = pl.DataFrame(rows, {"review_key": pl.Int64, "sentence_no": pl.Int32, "text": pl.String}, orient="row")
    return tag(*tokenise(frame.with_columns(heading=pl.lit(heading, pl.Int8))))


def with_text(found, spans):
    rows = spans.join(found.sentences["review_key", "sentence_no", "text"], on=["review_key", "sentence_no"])
    cut = {
        name: pl.col("text").str.slice(f"{name}_start", pl.col(f"{name}_end") - pl.col(f"{name}_start"))
        for name in ("span", "phrase")
        if f"{name}_start" in spans
    }
    return rows.with_columns(**cut).sort("review_key", "sentence_no", "first_word")


def terms(*reviews):
    found = tagged(*reviews)
    return with_text(found, found.aspect_terms)


def random_reviews(count):
    rng = random.Random(0)
    words = WORDS.split()
    lengths = [0, 1, 2, 9, 9, 9, 128, 129, 300]
    return [
        [" ".join(rng.choices(words, k=rng.choice(lengths))) for _ in range(rng.randint(1, 3))] for _ in range(count)
    ]


@pytest.mark.parametrize("heading", [0, 1])
def test_every_word_gets_a_vote_and_a_head_inside_its_sentence(heading):
    rows = tagged(*random_reviews(30), heading=heading).sentences
    assert rows.schema["polarities"] == rows.schema["heads"] == pl.List(pl.Int8)
    for row in rows.rows(named=True):
        assert len(row["polarities"]) == len(row["heads"]) == len(row["word_ids"])
        assert all(0 <= i + offset < len(row["heads"]) for i, offset in enumerate(row["heads"]))
        assert all(abs(value) <= 100 for value in row["polarities"])
        assert 0 < row["confidence"] <= 1.0001


def test_labels_do_not_depend_on_the_rest_of_the_batch():
    reviews = random_reviews(15)
    alone = [tagged(review) for review in reviews]
    for place, together in enumerate(tagged(*reviews)):
        assert len(together) > 10
        kept = pl.exclude("review_key", "word_ids")
        assert together.select(kept).equals(pl.concat(each[place].select(kept) for each in alone))


def test_a_terms_vote_is_the_one_that_sql_reads_off_its_words(empty):
    found = tagged(*random_reviews(30))
    rows = found.aspect_terms.join(
        found.sentences["review_key", "sentence_no", "polarities"], on=["review_key", "sentence_no"]
    )
    empty.database.connection.register("terms", rows.to_arrow())
    pairs = "select internal.span_vote(polarities, first_word, last_word), polarity * confidence from terms"
    in_sql, in_python = empty.database.select(pairs).to_numpy().T
    assert len(set(np.sign(in_sql))) == 3
    assert in_sql == pytest.approx(in_python)


def test_no_sentences_and_no_words():
    assert [frame.schema for frame in tagged()] == [frame.schema for frame in tagged("The Nikon D90 is fine")]
    assert tagged("", heading=1).sentences.select("polarities", "polarity", "is_comparative").row(0) == ([], 0, False)


def test_the_end_of_a_very_long_sentence_is_read():
    found = terms("we went out and then " * 2000 + "found that the battery is terrible")
    assert found.select("span", "polarity").row(-1) == ("battery", -1)


@pytest.mark.parametrize("heading", [1, -1])
def test_a_list_item_takes_its_headings_polarity(heading):
    found = tagged("Zoom range", heading=heading)
    assert found.sentences["polarity"].item() == found.aspect_terms["polarity"].item() == heading


def test_heads():
    assert tagged("The hotel has a lovely pool").sentences["heads"].to_list() == [[1, 1, 0, 2, 1, -3]]


def test_terms_have_their_feature_and_phrase():
    assert terms("📦 The display is gorgeous, pity that the keyboard is mushy").select(
        "span", "feature", "polarity", "phrase"
    ).rows() == [
        ("display", "screen", 1, "gorgeous"),
        ("keyboard", "keyboard", -1, "mushy"),
    ]


def test_a_phrase_can_speak_of_a_further_feature():
    found = terms("Our room was spacious and spotlessly clean")
    assert found.select("feature", "polarity").rows() == [("rooms", 1), ("cleanliness", 1)]


@pytest.mark.parametrize(
    ("before", "remark"),
    [
        ("Before this one I had a Garmin.", "Its battery was terrible."),
        pytest.param(
            "I used to have a Pentax K10.",
            "Its viewfinder was superb.",
            marks=pytest.mark.xfail(reason="the shipped weights miss most such remarks", strict=True),
        ),
    ],
)
def test_the_sentence_before_tells_whose_feature_it_is_but_only_within_a_review(before, remark):
    assert terms([before, remark]).select("is_other", "polarity").row(-1) == (True, 0)
    assert terms(before, remark).drop("review_key").row(-1) == terms(remark).drop("review_key").row(-1)


def test_names_and_unnamed_parties():
    found = tagged("This one focuses faster than the Olympus E520 ever did.")
    sides = found.name_spans.select("name", "is_name", pl.col("side").sign())
    assert sides.rows() == [("This one", False, 1), ("Olympus E520", True, -1)]


LANGUAGES = {
    "en": ["nice", "ok app", "👍", "Canon PowerShot ELPH", "super delivery", "𝐆𝐫𝐞𝐚𝐭 𝐟𝐨𝐫 𝐭𝐡𝐞 𝐩𝐫𝐢𝐜𝐞"],
    "es": ["El hervidor dejó de calentar a los dos días"],
    "fr": ["La bouilloire ne chauffe plus"],
    "de": ["Der Wasserkocher wird nicht mehr heiß"],
    "pt": ["A chaleira não esquenta mais"],
    "it": ["Il bollitore non scalda più"],
    "nl": ["De waterkoker wordt niet meer warm"],
    None: [
        "Kettle bilkul garam nahi hoti hai",
        "Vattenkokaren är inte bra",
        "Czajnik już nie grzeje",
        "水壶坏了",
        "Плохо",
    ],
}


def test_each_language_is_told_and_any_other_has_no_labels():
    found = tagged(*(text for texts in LANGUAGES.values() for text in texts))
    assert found.sentences["language"].to_list() == [code for code, texts in LANGUAGES.items() for _ in texts]
    unread = found.sentences.filter(pl.col("language").is_null())
    assert set(unread["polarities"].explode()) == set(unread["polarity"]) == {0}
    assert set(unread["review_key"]).isdisjoint([*found.aspect_terms["review_key"], *found.name_spans["review_key"]])


def test_a_mixed_review_is_read_sentence_by_sentence():
    review = [
        "Das Zimmer war leider sehr laut und viel zu klein.",
        "Top!",
        "The people at the desk were lovely, though.",
    ]
    assert tagged(review).sentences.select("language", "polarity").rows() == [("de", -1), ("de", 1), ("en", 1)]


def test_misspellings_find_their_word_and_compounds_their_parts():
    entries = [*RESERVED, "camera", "god", "good", "horrible", "akku", "laufzeit", "d", "##90", "très"]
    lexicon = Lexicon(entries, np.zeros((len(entries), 1)), np.ones(len(entries)))
    rows = lexicon.rows(pl.Series(["god", "camra", "horibleee", "akkulaufzeit", "d90", "d☃"]))
    assert [" ".join(entries[row] for row in word if row) for word in rows] == [
        "god",
        "camera <corrected>",
        "horrible <corrected>",
        "akku laufzeit",
        "d ##90",
        "d <unknown>",
    ]


def test_a_words_vector_is_nearest_to_its_translations():
    english, others = (
        word_vectors(pl.Series(words.split()))
        for words in ("cheese refund screen noisy", "käse rimborso écran ruidoso")
    )
    assert (english @ others.T).argmax(1).tolist() == [0, 1, 2, 3]
    assert np.linalg.norm(word_vectors(pl.Series(["the"]))) < 0.1 * np.linalg.norm(english[0])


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


def test_label_spans_reads_a_text_as_the_warehouse_does():
    text = "<b>Nice</b> lens &amp; grip.<br>Cons:\nflash\nmenus"
    spans = [(text, text.index(word), text.index(word) + len(word)) for word in ("br", "lens", "grip", "menus")]
    assert label_spans(pl.DataFrame(spans, ["text", "start", "end"], orient="row"))["polarity"].to_list() == [
        0,
        1,
        1,
        -1,
    ]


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
    assert sum(file.stat().st_size for file in model_folder().iterdir()) < 20_000_000


def test_another_model_is_used_and_has_another_version(tmp_path, monkeypatch):
    shipped, folder = model_version(), shutil.copytree(model_folder(), tmp_path / "model")
    monkeypatch.setenv("REVIEWDB_MODEL", str(folder))
    assert model_version() == shipped
    swapped = {"great": "terrible", "terrible": "great"}
    lexicon = current_network().lexicon
    Lexicon([swapped.get(word, word) for word in lexicon.entries], lexicon.vectors, lexicon.scales).save(
        folder / LEXICON_FILE
    )
    assert model_version() != shipped
    assert terms("The lens is great")["polarity"].item() < 0


def test_a_missing_or_broken_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("REVIEWDB_MODEL", str(tmp_path))
    with pytest.raises(ReviewdbError, match="has no"):
        tagged("fine")
    for name in FILES:
        (tmp_path / name).write_text("junk")
    with pytest.raises(ReviewdbError, match="can't be read"):
        tagged("fine")
