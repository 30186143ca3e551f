import os
from pathlib import Path

import polars as pl
import pytest

from reviewdb.labelling.text.language import is_english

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
    "La Quinta Las Vegas",
    "Hotel de la Paix, Los Angeles",
    "Café décor, crème brûlée",
    "Jalapeño con queso was bland",
    "Über cool",
    "The staff said muchas gracias and we loved it",
    "32Ω ¯\\_(ツ)_/¯",
    "𝐆𝐫𝐞𝐚𝐭 𝐥𝐞𝐧𝐬",
    "Itâ€™s fine, doesnâ€™t leak",
    "Stayed near 東京駅, lovely room",
    "Keyboard, trackpad, speakers, webcam, hinge, charger, ports, fan, chassis, display, memory, storage, graphics,"
    " drivers, warranty, software",
    "",
    None,
]
FOREIGN = [
    "Muy buena cámara",
    "Excelente",
    "MUY MALO",
    "no funciona",
    "El service fue muy malo y la habitación estaba sucia, no volveremos nunca a este hotel.",
    "Die Kamera war super, der Zoom ist toll und die Bilder sind sehr scharf.",
    "Sehr gut",
    "Tr&egrave;s bon appareil",
    "Le service est lent et le zoom ne marche pas",
    "Ottimo prodotto",
    "De batterij is slecht en de zoom is traag",
    "Muito bom, recomendo",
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


def verdicts(texts, title=None):
    return is_english(pl.DataFrame({"text": texts}, schema={"text": pl.String}).with_columns(title=pl.lit(title)))


def test_english_is_never_foreign():
    assert [text for text, english in zip(ENGLISH, verdicts(ENGLISH), strict=True) if not english] == []


def test_other_languages_and_scripts_are_foreign():
    assert [text for text, english in zip(FOREIGN, verdicts(FOREIGN), strict=True) if english] == []


def test_rows_keep_their_order():
    long = "I took this on a trip and it was fine, but the strap broke and they would not replace it."
    assert verdicts([long, "Muy buena", "Great", long, "Sehr gut"]).to_list() == [True, False, True, True, False]
    assert verdicts([]).dtype == pl.Boolean


def test_the_title_counts_but_does_not_outweigh_the_text():
    assert verdicts([None, "The lens is sharp and the price is right"], title="Muy buena").to_list() == [False, True]
    assert not verdicts(["Muy buena cámara, la recomiendo"], title="Five Stars").item()


@pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the folder in REVIEWDB_DATA")
def test_real_reviews():
    folder = Path(os.environ["REVIEWDB_DATA"])
    cars = pl.read_parquet(folder / "corpora/cars/reviews.parquet", columns=["text"])
    assert verdicts(cars["text"]).all()
    swedish = pl.read_csv(folder / "exports/judgeme.csv", infer_schema=False)["body"]
    assert not verdicts(swedish.filter(swedish.str.len_chars() > 50)).any()
