import gzip
import itertools
import os
import random
import re
from pathlib import Path

import polars as pl
import pytest

from reviewdb.labelling.text.sentences import LONGEST_SENTENCE, split_reviews


def split_all(texts, titles=None):
    frame = pl.DataFrame({"text": texts}, schema={"text": pl.String}).with_row_index("review_key")
    return split_reviews(frame.with_columns(title=pl.Series(titles or [None] * len(texts), dtype=pl.String)))


def split(text):
    return split_all([text])["text"].to_list()


def letters(text):
    return re.sub(r"\s", "", text)


# A bar marks each boundary.
@pytest.mark.parametrize(
    "marked",
    [
        "The zoom is excellent.|The battery is poor.",
        "Fits my hand.|Had both.|they were fine!|Buy it",
        "great camera. |the zoom is slow. |i kept it",
        "GREAT RESULTS.|BAD BATTERY. |WOULD NOT BUY",
        "It cost $300.|The flash (built in).|Is weak",
        "The f/2.8 lens is superb. |The 2.7 in. LCD is dim.",
        "The screen is 3 in. |It is bright. |A 5 min. walk, 2 lbs. (with lens).",
        "Small things, e.g. The strap, i.e. cheap. |Z5 vs. Z6 is close.",
        "Mr. Lee of St. Louis has the U.S. version. |We left the U.S. |It was fine.",
        "Lenses, bags, etc. are extra. |Cards, etc. |Nothing is free.",
        "See https://example.com/a.Html?Id=3.Two for more. |I used amazon.com and Shop.Com for IMG.JPG files.",
        "Mail jane.Doe.smith@mail.example.shop. |We met @ 5. |Nice.",
        "It is No. 1 for me. |I said no. |Never again.",
        'She said "wow!" and kept it. |He said "no." |Then he left.',
        "Really?! |Yes!!! |Love it! :) |Buy it. 👍👍 |Now. :(",
        "Sharp. . . . |Slow.",
        "I hoped it would be great... but no. |Battery life... terrible!",
        "Zoom is fantastic|Full HD video on my powerShot, iPhone and microSD",
        "Pros: zoom, battery life. |Cons: flash, LCD.",
        "pros: zoom |cons: flash",
        "Here are my pros and cons: it has icons: big ones.",
        "Buen precio.|¿Lo recomiendo a todos mis amigos? |No lo tengo muy claro.",
        "Am 3. Tag kam z. B. kein Wasser, ca. 2 Std. lang. |Sehr ärgerlich.|Überall Staub",
        "Très déçu ! |Mme. Vexa a répondu. |C'est réglé.|À refaire",
        "Worth the price? Not really. |Any regrets? None",
        "Vorteile: Akku, |Nachteile: Preis",
        "Fine |• zoom |• size",
        "I have 2. |They work - mostly - in the cold.",
        "I <3 it, as x < y and y > z <sigh>",
        "很好。|电池不行。",
    ],
)
def test_boundaries(marked):
    assert split(marked.replace("|", "")) == [each.strip() for each in marked.split("|")]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Superb lens...awful battery", ["Superb lens...", "awful battery"]),
        ("Lovely staff<br /><br />Dirty carpets", ["Lovely staff", "Dirty carpets"]),
        ("Lovely staff&lt;br /&gt;Dirty carpets", ["Lovely staff", "Dirty carpets"]),
        ('<p>A <b>sharp</b> <a href="x.html">lens</a></p><p>Slow</p><script>a.b()</script>', ["A sharp lens", "Slow"]),
        ("It isn&#39;t &amp;quot;B&amp;amp;W&amp;quot; &#x1F44E;", ['It isn\'t "B&W" 👎']),
        ("AT&T; R&D &nosuch; &copy=1", ["AT&T; R&D &nosuch; &copy=1"]),
        ("It didn?t work and I?ve tried", ["It didn't work and I've tried"]),
        ("  too \t many\u00a0 spaces\x00\x01here ", ["too many spaces here"]),
        ("great zoom\r\nbad battery\n\n\nok flash", ["great zoom", "bad battery", "ok flash"]),
        ("The lens is\nsharp.", ["The lens is sharp."]),
        ("", []),
        (" <br> ", []),
        (None, []),
    ],
)
def test_cleaning(text, sentences):
    assert split(text) == sentences


@pytest.mark.parametrize(
    ("text", "pros", "cons"),
    [
        ("Pros:\nzoom\nsize\n\nCons:\nflash\n\nThe strap is blue", ["zoom", "size"], ["flash"]),
        ("PROS\n- zoom\n\n- size\nCONS\n- flash\nA fine camera", ["- zoom", "- size"], ["- flash"]),
        ("<b>Cons</b><ul><li>flash</li><li>menus</li></ul>Sharp lens", [], ["• flash", "• menus"]),
        (
            "Pros: Zoom. Size. Cons: Flash. Menus. I took it to Rome. Sharp lens.",
            ["Pros: Zoom.", "Size."],
            ["Cons: Flash.", "Menus."],
        ),
        ("Cons:\nflash\nOverall, a keeper\nSharp lens", [], ["flash"]),
        ("Cons:\n- flash\nAccessories:\n- bag", [], ["- flash"]),
        ("Cons:- Weak flash. The lens makes up for it.- Price", [], ["- Weak flash.", "- Price"]),
        ("There are a few negatives:\n1. weight\n2. price", [], ["1. weight", "2. price"]),
        ("What I didn't like:\nThe flash", [], ["The flash"]),
        ("Cons: flash, menus. Sharp lens.", [], ["Cons: flash, menus."]),
        ("Cons: flash\nSharp lens", [], ["Cons: flash"]),
        ("Cons: flash. Great lens though.", [], ["Cons: flash."]),
        ("Pros:- Sharp lens- Wi-Fi.Cons:- Price", ["- Sharp lens", "- Wi-Fi."], ["- Price"]),
        ("High points:*Kit lens*3 inch screen", ["*Kit lens", "*3 inch screen"], []),
        ("Likes: 1. Screen2. Speed. 3) Weight", ["1. Screen", "2. Speed.", "3) Weight"], []),
        ("[h2]Cons[/h2][olist][*]lag[*]menus[/olist]", [], ["• lag", "• menus"]),
        ("What did you like most about your stay?\nThe pool\nWhat could be better?\nBeds", ["The pool"], ["Beds"]),
        ("Vorteile:\nAkku\nNachteile:\nPreis\nFazit: gut", ["Akku"], ["Preis"]),
        ("Points forts :\n- le son\nPoints faibles :\naucun", ["- le son"], []),
        ("Lo mejor: la cama\nLo peor: el ruido", ["Lo mejor: la cama"], ["Lo peor: el ruido"]),
        ("PRO:\n- peso\nCONTRO:\n- prezzo", ["- peso"], ["- prezzo"]),
        ("Prós:\nleve\nContras:\ncabo", ["leve"], ["cabo"]),
        ("Pluspunten\nritsen\nMinpunten\nvakken", ["ritsen"], ["vakken"]),
        ("Cons:\nflash\nUpdate: new lens", [], ["flash"]),
        ("Cons: none so far. Sharp lens.", [], []),
        ("Cons:\nNone\nSharp lens", [], []),
        ("Complaints? None. Soft beds.", [], []),
        ("Pros and cons:\nzoom\nflash", [], []),
        ("Bad. Sharp lens. Good. Weak flash.", [], []),
    ],
)
def test_list_items(text, pros, cons):
    sentences = split_all([text])
    assert sentences.filter(heading=1)["text"].to_list() == pros
    assert sentences.filter(heading=-1)["text"].to_list() == cons


def test_titles_come_first_and_lists_stay_in_their_part():
    reviews = pl.DataFrame(
        {"review_key": ["b", "x", "a"], "title": ["Wow! Cons:", None, None], "text": ["Zoom. Cons:", None, "Size"]}
    )
    sentences = split_reviews(reviews)
    assert sentences.select("review_key", "sentence_no", "text", "heading", "in_title").rows() == [
        ("b", 1, "Wow!", 0, True),
        ("b", 2, "Zoom.", 0, False),
        ("a", 1, "Size", 0, False),
    ]
    assert split_reviews(reviews.clear()).schema == sentences.schema


def test_a_run_on_is_divided_at_its_best_break():
    first, second = "the zoom is fine " * 19 + "really;", "the flash is weak " * 22 + "really"
    assert split(f"{first} {second}") == [first, second]


@pytest.mark.parametrize("piece", ["word ", "x", "é", "很", ".", "1", "a, ", "<a ", "&amp", "- ", "x" * 70 + " "])
def test_enormous_text_is_kept_whole_in_short_pieces(piece):
    text = piece * (100_000 // len(piece))
    sentences = split(text)
    assert max(map(len, sentences)) <= LONGEST_SENTENCE
    assert letters("".join(sentences)) == letters(text)


def test_random_text_loses_nothing_and_is_split_alike_in_any_batch():
    marks = "zoom The I a Note: . ... ! ? , - * • 1. 2) 2.8 in. e.g. St. www.x.com :) 👍 é ( ) <3"
    pieces = [*marks.split(), '"']
    pieces += [" "] * 15 + ["\n", "\t", "so on " * 60]
    generator = random.Random(1)
    texts = ["".join(generator.choices(pieces, k=generator.randrange(40))) for _ in range(1500)]
    sentences = split_all(texts)
    joined = dict(sentences.group_by("review_key").agg(pl.col("text").str.join("")).rows())
    assert [letters(joined.get(key, "")) for key in range(len(texts))] == [letters(text) for text in texts]
    assert all(0 < len(text) <= LONGEST_SENTENCE and text == " ".join(text.split()) for text in sentences["text"])
    placed = sentences.drop_nulls("start").select("review_key", "start", "text").rows()
    assert len(placed) > len(texts)
    assert all(texts[key][start : start + len(text)] == text for key, start, text in placed)
    backwards = split_all(texts[::-1]).with_columns(review_key=len(texts) - 1 - pl.col("review_key"))
    assert backwards.sort("review_key", "sentence_no").rows() == sentences.rows()


@pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the folder in REVIEWDB_DATA")
def test_boundaries_agree_with_the_treebank_about_as_well_as_punkt():
    from nltk.tokenize.punkt import PunktSentenceTokenizer

    def read(part):
        with gzip.open(
            Path(os.environ["REVIEWDB_DATA"], f"treebank/en_ewt-ud-{part}.conllu.gz"), "rt", encoding="utf-8"
        ) as file:
            found = re.findall(r"# sent_id = (reviews-\d+)-\d+\n(?:#.*\n)*?# text = (.*)", file.read())
        return [[text for _, text in rows] for _, rows in itertools.groupby(found, key=lambda row: row[0])]

    def ends(reviews):
        return {
            (no, end)
            for no, each in enumerate(reviews)
            for end in itertools.accumulate(map(len, map(letters, each[:-1])))
        }

    gold = read("dev")
    texts = [" ".join(review) for review in gold]
    punkt = PunktSentenceTokenizer(" ".join(itertools.chain(*read("train"))))
    ours = split_all(texts).group_by("review_key", maintain_order=True).agg("text")["text"].to_list()
    scores = {
        name: 2 * len(ends(found) & ends(gold)) / (len(ends(found)) + len(ends(gold)))
        for name, found in {"ours": ours, "punkt": list(map(punkt.tokenize, texts))}.items()
    }
    print(f"Boundary F1 on {len(gold)} reviews: {scores}")
    assert scores["ours"] > max(0.85, scores["punkt"] - 0.02)


def test_a_script_that_lost_its_tags_is_not_text():
    assert split("// <![CDATA[\nvar flash = load(); // bad flash\n// ]]>\nA sharp lens.") == ["A sharp lens."]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (
            "4.0 out of 5 stars Sturdy\nReviewed in Canada on May 3, 2026\nVerified Purchase\nGood lid",
            ["Sturdy", "Good lid"],
        ),
        ("Two Stars\nThe lid leaks.READ MORE\n12 people found this helpful", ["The lid leaks."]),
        ("2,0 von 5 Sternen Zu laut … Mehr", ["Zu laut"]),
        ("I gave it 2 out of 5 stars and want to read more", ["I gave it 2 out of 5 stars and want to read more"]),
        ("Cold soup\nMeal type: Lunch\nService: Take out\nService: slow", ["Cold soup", "Service: slow"]),
        ("Size: X-Large\nColor: Navy\nSize: perfect\nRoom: Tiny", ["Size: perfect", "Room: Tiny"]),
        ("Late again. Owner's reply: Our drivers are the best.", ["Late again."]),
        (
            "Laut.\nAntwort vom Inhaber vor 2 Tagen\nUnsere Zimmer sind ruhig.\nNachtrag: immer noch",
            ["Laut.", "immer noch"],
        ),
        ("No response from the seller: useless", ["No response from the seller: useless"]),
        ("Zimna zupa\n\n(Translated by Google)\nCold soup", ["Cold soup"]),
        ("(Traduit par Google) Soupe froide\n\n(Avis d'origine)\nCold soup", ["Soupe froide"]),
        ("== Audio ==\n🔲 Superb\n✅ Tinny\n🔲 Silent\n== Bugs ==\n✅ None", ["Audio: Tinny", "Bugs: None"]),
        ("Sound is <del>great</del> [strike]fine[/strike] ~~okay~~ g̶o̶o̶d̶ **awful**", ["Sound is awful"]),
        ("It is [u]very[/u] [url=x]slow[/url], f**k", ["It is very slow, f**k"]),
    ],
)
def test_only_the_customers_words_are_kept(text, sentences):
    assert split(text) == sentences


@pytest.mark.parametrize(
    ("text", "numbered"),
    [
        ("Fine. EDIT (two weeks on): It broke.\nUpdate 2: Fixed.", [("Fine.", 0), ("It broke.", 1), ("Fixed.", 2)]),
        ("**UPDATE 3/4/26**\nIt broke.\nOriginal review:\nFine.", [("It broke.", 1), ("Fine.", 0)]),
        ("Top.\nNachtrag nach einer Woche: kaputt", [("Top.", 0), ("kaputt", 1)]),
        ("Update 7.2: it crashes. Updates are slow.", [("Update 7.2: it crashes.", 0), ("Updates are slow.", 0)]),
        ("Since the last update: crashes", [("Since the last update: crashes", 0)]),
    ],
)
def test_updates_are_numbered(text, numbered):
    assert split_all([text, "Next."]).select("text", "update_no").rows() == [*numbered, ("Next.", 0)]
