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
        "It is No. 1 for me. |I said no. |Never again.",
        'She said "wow!" and kept it. |He said "no." |Then he left.',
        "Really?! |Yes!!! |Love it! :) |Buy it. 👍👍 |Now. :(",
        "Sharp. . . . |Slow.",
        "I hoped it would be great... but no. |Battery life... terrible!",
        "Zoom is fantastic|Full HD video on my powerShot, iPhone and microSD",
        "Pros: zoom, battery life. |Cons: flash, LCD.",
        "pros: zoom |cons: flash",
        "Here are my pros and cons: it has icons: big ones.",
        "Pros:|- Sharp lens|- Wi-Fi.|Cons:|- Price|- Built-in flash",
        "High points:|*Kit lens|*Battery life|*3 inch screen",
        "Likes: |1. Screen|2. Speed. |3) Weight",
        "Good |• zoom |• size",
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
        ("Pros: Zoom. Size. Cons: Flash. Menus. I took it to Rome. Sharp lens.", ["Size."], ["Menus."]),
        ("Cons:\nflash\nOverall, a keeper\nSharp lens", [], ["flash"]),
        ("Cons:\n- flash\nAccessories:\n- bag", [], ["- flash"]),
        ("Cons:- Weak flash. The lens makes up for it.- Price", [], ["- Weak flash.", "- Price"]),
        ("There are a few negatives:\n1. weight\n2. price", [], ["1. weight", "2. price"]),
        ("What I didn't like:\nThe flash", [], ["The flash"]),
        ("Cons: flash, menus. Sharp lens.", [], []),
        ("Cons: flash\nSharp lens", [], []),
        ("Cons: flash. Great lens though.", [], []),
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
    assert sentences.rows() == [
        ("b", 1, "Wow!", 0),
        ("b", 2, "Cons:", 0),
        ("b", 3, "Zoom.", 0),
        ("b", 4, "Cons:", 0),
        ("a", 1, "Size", 0),
    ]
    assert sentences.dtypes == [pl.String, pl.Int32, pl.String, pl.Int8]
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
    marks = "zoom The I a Pros: Cons: cons . ... ! ? , - * • 1. 2) 2.8 in. e.g. St. www.x.com :) 👍 é ( ) <3"
    pieces = [*marks.split(), '"']
    pieces += [" "] * 15 + ["\n", "\t", "so on " * 60]
    generator = random.Random(1)
    texts = ["".join(generator.choices(pieces, k=generator.randrange(40))) for _ in range(1500)]
    sentences = split_all(texts)
    joined = dict(sentences.group_by("review_key").agg(pl.col("text").str.join("")).rows())
    assert [letters(joined.get(key, "")) for key in range(len(texts))] == [letters(text) for text in texts]
    assert all(0 < len(text) <= LONGEST_SENTENCE and text == " ".join(text.split()) for text in sentences["text"])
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
