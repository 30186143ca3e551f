import random
import re

import pytest

from reviewdb.extraction import linking
from reviewdb.extraction.linking import mentions
from tests.support.linking import labelled

CAMERAS = {
    "this": "Vexa V2 (Black)",
    "z5": "Lumo Z5 (Silver)",
    "t2i": "Canon EOS Rebel T2i 18 MP Digital SLR Camera",
    "xt": "Canon Digital Rebel XT 8MP",
    "sd1200": "Canon PowerShot SD1200IS 10 MP Digital Camera",
    "a590": "Canon PowerShot A590IS 8MP",
    "elph": "Canon PowerShot ELPH 300 HS 12.1 MP",
    "mark3": "Canon EOS 5D Mark III",
    "maxxum": "Konica Minolta Maxxum 5D 6.1MP",
    "zs7": "Panasonic Lumix DMC-ZS7 12.1 MP",
    "s5200": "Nikon COOLPIX S5200 Wi-Fi Camera",
    "p1": "Nikon Coolpix P1 8MP",
    "nikon-l20": "Nikon Coolpix L20",
    "orbi-l20": "Orbi L20",
    "x20": "Fujifilm X20 12 MP",
    "galaxy": "Samsung Galaxy Camera",
    "book": "Nikon D300 Laminated Reference Card",
    "recorder": "Orange Sources HD 1080P Recorder",
}
CARS = {
    "this": "2007 Ford Escape Hybrid",
    "escape": "2007 Ford Escape",
    "accord": "2007 Honda Accord",
    "fit": "2007 Honda Fit",
    "crv": "2007 Honda Cr-V",
    "focus": "2007 Ford Focus",
    "camry": "2007 Toyota Camry",
    "malibu": "2007 Chevrolet Malibu",
    "a4": "2007 Audi A4",
    "is": "2007 Lexus Is 250",
    "300": "2007 Chrysler 300",
    "3": "2007 Bmw 3 Series",
    "mazda3": "2007 Mazda Mazda3",
    "speed": "2007 Mazda Mazdaspeed Mazda3",
    "town": "2007 Chrysler Town And Country",
}
PHONES = {
    "this": "Apple iPhone 12 Pro 128GB",
    "12": "Apple iPhone 12 64GB",
    "xr": "Apple iPhone XR 64GB",
    "s8": "Samsung Galaxy S8 64GB",
    "s8+": "Samsung Galaxy S8+ 64GB",
    "note": "Samsung Galaxy Note 10 256GB",
    "pixel": "Google Pixel 6 128GB",
    "fire": "Kindle Fire HD 16GB",
    "tab7": "Samsung Galaxy Tab 3 (7-Inch, White)",
    "tab10": 'Samsung Galaxy Tab 3 10.1" 16GB',
    "ipad3": "Apple iPad 32GB (3rd Generation)",
    "ice": "Latte ICE 8GB Tablet",
}
HOTELS = {
    "this": "Hotel Rex",
    "adolphus": "The Adolphus Hotel",
    "square": "Hotel Union Square",
    "chancellor": "Chancellor Hotel on Union Square",
    "airport": "Hilton Dallas Airport",
    "garden": "Hilton Garden Inn Dallas",
    "palace": "Palace Hotel",
}
APPS = {"this": "Munchly", "zoomer": "Zoomer"}
CATALOGUES = {"cameras": CAMERAS, "cars": CARS, "phones": PHONES, "Dallas": HOTELS, "apps": APPS}
# What each review of "this" names, in order: a product, or None for one outside the catalogue.
# Brackets are the model's names, and a star says that the wording makes it another product than the reviewed one.
NAMED = {
    "cameras": {
        "Sharper than [the T2i]*, [my sd-1200]* or an [SD 1200 IS]*.": ["t2i", "sd1200", "sd1200"],
        "Unmarked: the V2 blows the Z-5 away, and the LumoZ5's lens.": ["this", "z5", "z5"],
        "I had a [Cannon Digital Rebel XT]* and a canon [elph]* 300.": ["xt", "elph"],
        "The [5D mk3], [5DIII] or [5D] Mark III.": ["mark3", "mark3", "mark3"],
        "[Panny ZS7] or [DMC-ZS7K] or [zs7/T2i]": ["zs7", "zs7", "zs7", "t2i"],
        "Faster than [my Lumo Z50]* or the [Z55]*.": [None, None],
        "The [5D] Mark II and the [Z5 Pro] are fine.": [None, None],
        "My [Samsung Galaxy]* phone, and the [Samsung Galaxy]* Camera.": [None, "galaxy"],
        "The [5D] was slow.": [None],
        "The [Minolta 5D] was slow.": ["maxxum"],
        "My Fuji [S5200]* broke. | The [S5200] was loud.": [None, None],
        "I like the [Zorki Z5]* more.": [None],
        "An [Olympus E-P1] is small.": [None],
        "The [L20] is cheap.": [None],
        "The [Orbi L20] is cheap. | But the [L20] is slow.": ["orbi-l20", "orbi-l20"],
        "The HD video is 1080p with the 18-55 lens, and prints at 16 x 20.": [],
        "It cost a 590 dollars, with a Canon 300 mm lens.": [],
        "[My Nikon D300]* is heavy.": [None],
        "Schärfer als [meine alte Lumo Z5]*, y que [mi T2i]*.": ["z5", "t2i"],
        "Better than a [550d]*, a Kiss X4 or an [iPhone XR]*.": ["t2i", "t2i", None],
    },
    "cars": {
        "Quieter than the [Accord]*, a [CRV]* or the [Chevy Malibu]*.": ["accord", "crv", "malibu"],
        "We tried the [Fit]*, the [Focus]* and a [Toyota Camery]*.": ["fit", "focus", "camry"],
        "The fit and finish let me focus of my own accord.": [],
        "It is a 4 cylinder, not a V6, and is 250 pounds lighter with 300 miles of range.": [],
        "Cheaper than the [IS 250]*, [A4]*, [BMW 3 series]* or [Chrysler 300]*.": ["is", "a4", "3", "300"],
        "Nicer than my '03 [Accord]* or [my old Camry]*, but not the [2007 Malibu]*.": [None, None, "malibu"],
        "The [Accord Hybrid]* and the [Toyota Celica]* cost more.": [None, None],
        "I love my [Escape], which is quieter than the [Escape]*.": ["this", "escape"],
        "The [Mazda 3]* and the [Town & Country]* were loud.": ["mazda3", "town"],
    },
    "phones": {
        "Brighter than the [iPhone 12]* or [my iphone xr]*.": ["12", "xr"],
        "The [Galaxy Tab 3] is slow, but the [Tab 3 10.1] and the [iPad 3] are fine.": [None, "tab10", "ipad3"],
        "It shows the HD videos with Ice Cream Sandwich.": [],
        "The [iPhone 12 Pro Max]* and [iPhone 11]* are bigger.": [None, None],
        "The [S8], [S8+] and [Galaxy S8 Plus].": ["s8", "s8+", "s8+"],
        "My [Note 10]*, my [pixel 6]* and a [kindle fire hd]*.": ["note", "pixel", "fire"],
        "Please note 10 things.": [],
    },
    "apps": {"Cheaper than [Zoomer]* or [Zoomer Eats]*.": ["zoomer"]},
    "Dallas": {
        "Last year we stayed at [the Adolphus]*, and then the [Hotel Union Square]*.": ["adolphus", "square"],
        "It is near Union Square and the palace.": [],
        "Cleaner than the [Hilton Garden Inn]*.": ["garden"],
        "Cleaner than [the Hilton]*.": [None],
        "The [Rex Hotel] is lovely.": ["this"],
    },
}
PRODUCTS = [
    {"product_id": f"{category}:{key}", "name": name, "category": category, "aliases": "550D|Kiss X4" * (key == "t2i")}
    for category, names in CATALOGUES.items()
    for key, name in names.items()
]


def marked(text):
    return text.replace("]", "](name)").replace("(name)*", "(name other)")


def named(warehouse):
    return dict(
        warehouse.rows("""
            select
                review_id,
                coalesce(
                    list(split_part(named_id, ':', 2) order by sentence_no, first_word) filter (first_word > 0), []
                )
            from internal.counted_reviews
            left join internal.product_mentions using (product_id, text_no)
            group by review_id
        """)
    )


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    reviews = {f"{category}:this": list(map(marked, texts)) for category, texts in NAMED.items()}
    with labelled(tmp_path_factory.mktemp("linked"), PRODUCTS, reviews) as warehouse:
        yield warehouse


@pytest.mark.parametrize("category", NAMED)
def test_names_as_people_write_them(linked, category):
    found = named(linked)
    assert {text: found[marked(text)] for text in NAMED[category]} == NAMED[category]


def test_the_views_show_rivals_inside_and_outside_the_catalogue(linked):
    links = linked.rows(
        "select written, rival, sentence[span_start + 1:span_end] from links where sentence like 'Sch%'"
    )
    assert sorted(links) == [("Lumo Z5", "Lumo Z5", "Lumo Z5"), ("T2i", "Canon EOS Rebel T2i", "T2i")]
    unknown = dict(linked.rows("select name, reviews from unknown_rivals"))
    assert {"Lumo Z50", "Z5 Pro", "Accord Hybrid"} <= unknown.keys()
    assert "Hilton" not in unknown


def test_only_new_texts_and_changed_categories_are_read_again(linked, monkeypatch):
    before, read = linked.rows("from internal.product_mentions order by all"), []
    link = mentions._Linker.link
    monkeypatch.setattr(
        mentions._Linker, "link", lambda self, seeds: read.extend(seeds["category"]) or link(self, seeds)
    )
    linked.run(*linking.STAGES)
    assert read == []
    linked.rows("delete from internal.linked_texts where product_id = 'cars:this' and text_no % 2 = 0")
    linked.rows("update internal.model_names set tags = ['new'] where product_id = 'phones:ice'")
    linked.run(*linking.STAGES)
    assert set(read) == {"cars", "phones"}
    assert linked.rows("from internal.product_mentions order by all") == before


def test_a_code_that_many_makers_share(tmp_path):
    products = [{"product_id": maker, "name": f"{maker.title()}tek X12 Camera"} for maker in "abcdefghijklmnopq"]
    texts = list(map(marked, ["My [X12] is fine.", "I had a [Qtek X12]*.", "I had a [Zorki X12]*."]))
    with labelled(tmp_path, products, {"p": texts}) as warehouse:
        assert warehouse.rows("select named_id from internal.product_mentions order by all") == [
            ("p",),
            ("q",),
            (None,),
        ]


def test_a_review_that_only_shortens_its_own_code_names_no_rival_by_it(tmp_path):
    products = [
        {"product_id": "kit", "name": "Sony NEX-6L Camera"},
        {"product_id": "body", "name": "Sony NEX-6 Camera"},
    ]
    expected = {
        "The [NEX-6] is small. | I am glad I waited for the [NEX-6]*.": ["kit", "kit"],
        "The [NEX-6L] is small. | The [NEX-6] is too, unlike my old [NEX-6]*.": ["kit", "kit", "body"],
        "Better than my old [NEX-6]*.": ["body"],
    }
    with labelled(tmp_path, products, {"kit": list(map(marked, expected))}) as warehouse:
        found = dict(
            warehouse.rows("""
                select review_id, list(named_id order by sentence_no, first_word)
                from internal.counted_reviews join internal.product_mentions using (product_id, text_no)
                group by review_id
            """)
        )
    assert {text: found[marked(text)] for text in expected} == expected


def test_the_rules_find_names_by_their_words(tmp_path):
    texts = ["Quieter than the Accord or a Honda Fit.", "The fit is good.", "I love my Ford Escape Hybrid."]
    with labelled(tmp_path, PRODUCTS, {"cars:this": texts}, labeller="rules") as warehouse:
        assert [named(warehouse)[text] for text in texts] == [["accord", "fit"], [], ["this"]]


def test_a_nameless_product_takes_the_name_that_its_reviews_agree_on(tmp_path):
    reviews = {
        "B001": ["[Orbi Q7] a", "my [Q7] b", "[the orbi Q7's] c", "[Canon]* [Q-7] d", "[Z5]* e", "from [Amazon] f"],
        "B002": ["[Canon SD450] g", "[SD450] h", "[Canon SD450] i", "[Canon] j", "Better than the [Q7]* k"],
        "B003": ["[Z5] l", "[Lumo Z5] m", "[Lumo Z5] n"],
        "B004": ["[Z1] o", "[Z1] p", "[Z1] q", "[Z2] r", "[Z2] s", "[Z2] t"],
        "B005": ["[Amazon] u", "[Amazon] v", "[Amazon] w"],
        "B006": ["[HP 11] a", "[HP11] b", "[HP11] c", "[HP11] d"],
        "0123456789": ["[Z5] book", "[Lumo Z5] guide", "[Lumo Z5] manual"],
        "H1": ["Hotel [Mirlo] in [Porto]", "the [Hotel Mirlo]", "[Mirlo], a [Porto] hotel", "This [Porto] hotel"],
        **{f"H{n}": [f"A [Porto] hotel by the [Torre{n * 'x'}] {day}" for day in "abc"] for n in (2, 3, 4)},
        "Uber": ["[Lyft] x", "[Lyft] y", "[Lyft] z"],
    }
    products = [
        {"product_id": key, "name": "Lumo Z5" if key == "z5" else None, "category": "c"} for key in [*reviews, "z5"]
    ]
    with labelled(tmp_path, products, {key: list(map(marked, texts)) for key, texts in reviews.items()}) as warehouse:
        assert warehouse.rows("select name, brand from products order by product_id") == [
            ("0123456789", None),
            ("Orbi Q7", None),
            ("Canon SD450", "Canon"),
            ("Lumo Z5 (B003)", "Lumo"),
            *((key, None) for key in ("B004", "B005")),
            ("HP HP11", "HP"),
            ("Hotel Mirlo", None),
            *((key, None) for key in ("H2", "H3", "H4", "Uber")),
            ("Lumo Z5", "Lumo"),
        ]
        assert sorted(warehouse.rows("select product_id, rival_id from links")) == [("B001", "z5"), ("B002", "B001")]


def test_any_words_can_be_read(tmp_path):
    rng = random.Random(0)
    names = [name for names in CATALOGUES.values() for name in names.values()]
    pieces = [*"-+&/'_$.", *re.sub("[()]", "", " ".join(names)).split()]
    pieces += ["than", "my", "old", "the", "x", "mk", "ii", "İ", "²", "相机", "03", "Chevy"] * 5

    def words(most):
        return " ".join(rng.choices(pieces, k=rng.randint(1, most)))

    products = [{"product_id": f"p{number}", "name": words(5), "aliases": "+|a|The"} for number in range(150)]
    products += [{"product_id": name, "name": name} for name in names]
    texts = sorted({marked(f"{words(4)} [{words(4)}]{rng.choice('* ')} {words(4)}").strip() for _ in range(1500)})
    with labelled(tmp_path, products, {"p0": texts}) as warehouse:
        spans = warehouse.rows("""
            select span_start, span_end, length from internal.product_mentions join internal.sentences using (text_no)
        """)
    assert len(spans) > 1000
    assert all(0 <= start < end <= length for start, end, length in spans)
