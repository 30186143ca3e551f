import random

import pytest

from reviewdb.extraction import linking
from reviewdb.storage import batches
from tests.support.catalogue import shared_shop, shop  # noqa: F401
from tests.support.linking import link, review

# ruff: noqa: F811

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
# What each review names, in order: a product, or None for one outside the catalogue.
NAMED = [
    (
        CAMERAS,
        {
            "Sharper than the T2i, my sd-1200 or an SD 1200 IS.": ["t2i", "sd1200", "sd1200"],
            "The V2 blows the Z-5 away, and the LumoZ5's lens.": ["this", "z5", "z5"],
            "I had a Cannon Digital Rebel XT and a canon elph 300.": ["xt", "elph"],
            "The 5D mk3, 5DIII or 5D Mark III.": ["mark3", "mark3", "mark3"],
            "Panny ZS7 or DMC-ZS7K or zs7": ["zs7", "zs7", "zs7"],
            "Faster than my Lumo Z50 or the Z55.": [None, None],
            "The 5D Mark II and the Z5 Pro are fine.": [None, None],
            "The 5D was slow.": [None],
            "The Minolta 5D was slow.": ["maxxum"],
            "My Fuji S5200 broke. | The S5200 was loud.": [None, None],
            "I like the Zorki Z5 more.": [],
            "An Olympus E-P1 is small.": [None],
            "The L20 is cheap.": [None],
            "The Orbi L20 is cheap. | But the L20 is slow.": ["orbi-l20", "orbi-l20"],
            "The HD video is 1080p with the 18-55 lens, and prints at 16 x 20.": [],
            "It cost a 590 dollars, with a Canon 300 mm lens.": [],
            "My Nikon D300 is heavy.": [None],
        },
    ),
    (
        CARS,
        {
            "Quieter than the Accord, a CRV or the Chevy Malibu.": ["accord", "crv", "malibu"],
            "We tried the Fit, the Focus and a Toyota Camery.": ["fit", "focus", "camry"],
            "It rides better than the accord.": ["accord"],
            "The fit and finish let me focus of my own accord.": [],
            "Great Fit For Us": [],
            "It is a 4 cylinder, not a V6, and is 250 pounds lighter with 300 miles of range.": [],
            "Cheaper than the IS 250, A4, BMW 3 series or Chrysler 300.": ["is", "a4", "3", "300"],
            "Nicer than my '03 Accord or my old Camry, but not the 2007 Malibu.": [None, None, "malibu"],
            "My 95' Camry ran for ever.": [None],
            "The Accord Hybrid and the Toyota Celica cost more.": [None, None],
            "I love my Escape, which is quieter than the Escape.": ["this", "escape"],
            "The Mazda 3 and the Town & Country were loud.": ["mazda3", "town"],
        },
    ),
    (
        PHONES,
        {
            "Brighter than the iPhone 12 or my iphone xr.": ["12", "xr"],
            "The Galaxy Tab 3 is slow, but the Tab 3 10.1 and the iPad 3 are fine.": [None, "tab10", "ipad3"],
            "It shows the HD videos with Ice Cream Sandwich.": [],
            "The iPhone 12 is brighter.": [None],
            "The iPhone 12 Pro Max and iPhone 11 are bigger.": [None, None],
            "The S8, S8+ and Galaxy S8 Plus.": ["s8", "s8+", "s8+"],
            "My Note 10, my pixel 6 and a kindle fire hd.": ["note", "pixel", "fire"],
            "Please note 10 things about the Pixel 6 months on.": [],
        },
    ),
    (
        HOTELS,
        {
            "Last year we stayed at the Adolphus, and then the Hotel Union Square.": ["adolphus", "square"],
            "It is near Union Square and the palace.": [],
            "Cleaner than the Hilton Garden Inn.": ["garden"],
            "Cleaner than the Hilton.": [None],
            "It is like any grand Adolphus hotel.": [],
            "The Rex Hotel is lovely.": ["this"],
        },
    ),
]


def named(shop):
    return dict(
        shop.rows("""
            select review_id, list(named_id order by sentence_no, first_word) filter (first_word is not null)
            from internal.counted_reviews
            left join internal.product_mentions using (product_id, text_no)
            group by review_id
        """)
    )


@pytest.mark.parametrize(("names", "expected"), NAMED, ids=["cameras", "cars", "phones", "hotels"])
def test_names_as_people_write_them(shop, names, expected):
    shop.list(names, category="Dallas" if names is HOTELS else None)
    review(shop, "this", list(expected))
    link(shop)
    found = named(shop)
    assert {text: found[text] or [] for text in expected if (found[text] or []) != expected[text]} == {}


def test_the_views_show_rivals_inside_and_outside_the_catalogue(shop):
    shop.list(CAMERAS)
    review(shop, "this", ["Naïve 😀: the V2 beats the Lumo Z-5.", "My Z50 broke.", "The Z50 and the z-50."])
    link(shop)
    assert shop.rows("select written, rival_id, rival, sentence[span_start + 1:span_end] from links") == [
        ("Lumo Z-5", "z5", "Lumo Z5", "Lumo Z-5")
    ]
    assert shop.rows("select name, mentions, reviews from unknown_rivals") == [("Z50", 3, 2)]


def test_rivals_are_of_the_same_category_and_take_the_users_aliases(shop):
    shop.list({"this": "Vexa V2"}, category="cameras")
    shop.list({"t2i": "Canon Rebel T2i"}, category="cameras", aliases=["550D", "Kiss X4"])
    shop.list({"phone": "Lumo Z5"}, category="phones")
    review(shop, "this", ["Better than a 550d, a Kiss X4 or the Lumo Z5."])
    link(shop)
    assert shop.rows("select rival_id from links") == [("t2i",), ("t2i",)]


def test_a_kit_with_a_code_of_its_own_is_not_its_own_rival(shop):
    shop.list({"body": "Sony NEX-6 16 MP", "kit": "Sony NEX6L 16 MP", "other": "Lumo Z5"})
    review(shop, "kit", [f"I have had the NEX-6 for {days} days." for days in (2, 3, 4)], is_comparative=False)
    review(shop, "other", [f"I have had a NEX-6 for {days} days." for days in (2, 3, 4)], is_comparative=False)
    link(shop)
    assert shop.rows("select product_id, count(*) from links group by all") == [("other", 3)]


def test_only_new_texts_and_changed_categories_are_read_again(shop, monkeypatch):
    shop.list({"this": "Vexa V2"}, category="cameras")
    shop.list({"phone": "Orbi P9"}, category="phones")
    review(shop, "this", ["Beats the Z5."])
    review(shop, "phone", ["Beats the P8."])
    link(shop)
    read = []
    find = linking.PhraseFinder.find
    monkeypatch.setattr(linking.PhraseFinder, "find", lambda self, rows: read.extend(rows["text"]) or find(self, rows))
    shop.list({"red": "Vexa V2 (Red)"}, category="cameras")
    link(shop)
    assert read == []
    shop.list({"z5": "Lumo Z5"}, category="cameras")
    link(shop)
    assert read == ["Beats the Z5."]
    assert shop.rows("select rival_id from links") == [("z5",)]


@pytest.mark.parametrize("seed", range(2))
def test_any_history_ends_as_a_build_from_scratch_does(shop, seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(batches, "TEXTS_IN_BATCH", 15)
    steps = []
    for category, (names, texts) in enumerate(NAMED):
        listed = [(f"{category}-{key}", name) for key, name in names.items()]
        steps += [(shop.list, dict(listed[part::2]), str(category)) for part in range(2)]
        steps += [(review, list(texts)[part::2], listed[part][0]) for part in range(2)]
    for number, (step, content, where) in enumerate(rng.sample(steps, len(steps))):
        review(shop, where, content) if step is review else step(content, category=where)
        if number % 5 == 4:
            link(shop)
    shop.rows("delete from internal.postings where text_no % 5 = 0")
    link(shop)
    incremental = shop.rows("from internal.product_mentions order by all")
    shop.rows("delete from internal.linked_texts")
    monkeypatch.undo()
    link(shop)
    assert len(incremental) > 40
    assert shop.rows("from internal.product_mentions order by all") == incremental


def test_any_words_can_be_read(shop):
    rng = random.Random(0)
    pieces = [*"-+&/'_$.(", *" ".join([*CAMERAS.values(), *CARS.values(), *PHONES.values(), *HOTELS.values()]).split()]
    pieces += ["than", "my", "old", "the", "x", "mk", "ii", "İ", "²", "相机", "03"] * 5
    shop.list({str(number): " ".join(rng.choices(pieces, k=rng.randint(1, 5))) for number in range(150)})
    shop.list({f"{name}": name for name in [*CAMERAS.values(), *CARS.values()]}, aliases=["+", "a", "The"])
    review(shop, "0", sorted({" ".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(2500)}))
    link(shop)
    assert shop.rows(
        "select count(*) > 200, count(*) filter (name = '' or name is null) from internal.product_mentions"
    ) == [(True, 0)]
    overlaps = """
        from internal.product_mentions
        qualify first_word <= lag(last_word) over (partition by text_no order by first_word)
    """
    assert shop.rows(overlaps) == []
