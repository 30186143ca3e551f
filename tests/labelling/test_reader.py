import os
from pathlib import Path

import polars as pl
import pytest

from reviewdb.labelling import tagger
from reviewdb.labelling.reader import read_reviews
from reviewdb.labelling.tagger.layout import LANGUAGES

ENGLISH = [
    "Great!",
    "A+",
    "5 stars",
    "ok",
    "Meh",
    "Battery life👎👎",
    "👍",
    "DSC-W830 18-55mm f/3.5",
    "great picture weak sound useless remote",
    "THE SPEAKERS AREN'T GOOD",
    "Pros: zoom. Con: die-cast body",
    "Comfy bra",
    "We stayed at La Quinta Las Vegas",
    "Nice café décor, and the crème brûlée was good",
    "Jalapeño con queso was bland",
    "The staff said muchas gracias and we loved it",
    "Itâ€™s fine, doesnâ€™t leak",
    "Stayed near 東京駅, lovely room",
    "Keyboard, trackpad, speakers, webcam, hinge, charger, ports, fan, chassis, display, memory, storage, graphics,"
    " drivers, warranty, software",
]
READ = {
    "Muy buena cámara": "es",
    "MUY MALO": "es",
    "El service fue muy malo y la habitación estaba sucia, no volveremos nunca a este hotel.": "es",
    "Die Kamera war super, der Zoom ist toll und die Bilder sind sehr scharf.": "de",
    "Sehr gut": "de",
    "Tr&egrave;s bon appareil": "fr",
    "Le service est lent et le zoom ne marche pas": "fr",
    "Ottimo prodotto": "it",
    "De batterij is slecht en de zoom is traag": "nl",
    "Muito bom, recomendo": "pt",
}
UNREAD = [
    "Battery bahut jaldi khatam ho jati hai, paisa barbaad",
    "Mycket bra kamera",
    "Bardzo dobry aparat",
    "Çok güzel ürün",
    "Erittäin hyvä",
    "Barang bagus, cepat sampai",
    "Отличная камера",
    "Canon EOS 600D 很好用，电池不错",
    "とても良いカメラです",
    "좋아요",
    "منتج ممتاز",
    "Πολύ καλό",
    "बहुत अच्छा",
    "ดีมาก",
    "Kamera hii ni nzuri sana lakini betri yake inaisha haraka na picha za usiku hazionekani vizuri kabisa kwa kweli",
]


def read(texts, title=None, languages=LANGUAGES):
    reviews = pl.DataFrame({"text": texts}, schema={"text": pl.String}).with_row_index("review_key")
    return read_reviews(reviews.with_columns(title=pl.lit(title, pl.String)), tagger.tag, languages)


def languages_of(texts, title=None):
    return dict(zip(texts, read(texts, title).labelled_texts["language"], strict=True))


def test_english_is_never_taken_for_another_language():
    assert languages_of(ENGLISH) == dict.fromkeys(ENGLISH, "en")


def test_six_more_languages_are_told_apart():
    assert languages_of(list(READ)) == READ


def test_any_other_language_has_no_sentences():
    assert languages_of(UNREAD) == dict.fromkeys(UNREAD)
    labels = read(UNREAD)
    assert labels.labelled_texts["is_unread"].all()
    assert len(labels.sentences) == len(labels.aspect_terms) == 0


def test_a_review_with_no_text_is_not_unread():
    assert read(["", "The lens is sharp."]).labelled_texts["language", "is_unread"].rows() == [
        (None, False),
        ("en", False),
    ]


def test_a_mixed_review_is_read_sentence_by_sentence():
    labels = read(
        ["The room was large and the staff were kind to all of us. Das Frühstück war leider nicht gut. Отель ужасный."]
    )
    assert labels.sentences["language", "polarity"].rows() == [("en", 1), ("de", -1)]
    assert labels.labelled_texts["language"].item() == "en"


def test_a_labeller_of_english_alone_still_names_the_language():
    labels = read(["Die Bilder sind sehr scharf."], languages=["en"])
    assert labels.labelled_texts["language", "is_unread"].rows() == [("de", True)]
    assert labels.sentences.is_empty()


def test_the_title_does_not_outweigh_the_text():
    assert set(languages_of(["The lens is sharp and the price is right"], "Muy buena").values()) == {"en"}
    assert set(languages_of(["Muy buena cámara, la recomiendo"], "Great!").values()) == {"es"}


def test_a_disclosure_marks_its_review_and_is_no_opinion():
    labels = read(["I received this product for free in exchange for my honest review. It leaks.", "It leaks."])
    assert labels.labelled_texts["is_incentivised"].to_list() == [True, False]
    assert labels.sentences["polarity"].to_list() == [-1, -1]


def test_a_sentence_is_stored_as_text_only_where_markup_changed_it():
    sentences = read(["Naïve design. It is <b>not</b> sturdy. It leaks."]).sentences
    assert sentences["start", "length", "text"].rows() == [
        (0, 13, None),
        (None, 17, "It is not sturdy."),
        (39, 9, None),
    ]


@pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the folder in REVIEWDB_DATA")
def test_real_reviews():
    folder = Path(os.environ["REVIEWDB_DATA"])
    cars = pl.read_parquet(folder / "corpora/cars/reviews.parquet", columns=["text"])["text"].drop_nulls()
    assert set(languages_of(cars.gather_every(20)).values()) == {"en"}
    swedish = pl.read_csv(folder / "exports/judgeme.csv", infer_schema=False)["body"]
    assert set(languages_of(swedish.filter(swedish.str.len_chars() > 50)).values()) == {None}
