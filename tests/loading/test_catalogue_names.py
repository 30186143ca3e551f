import random

import pytest

from tests.support.catalogue import shared_shop, shop  # noqa: F401

# ruff: noqa: F811

# Each product's display name and brand, with the titles of its listings. No two of these may merge.
CATALOGUE = {
    ("Canon PowerShot SD1100 IS", "Canon"): [
        "Canon PowerShot SD1100IS 8MP Digital Camera with 3x Optical Image Stabilized Zoom (Silver)",
        "Canon PowerShot SD1100 IS Digital Camera (Blue) + 8GB Card + Case",
        "CANON SD1100 8 MP",
    ],
    ("Canon PowerShot S95", "Canon"): ["PowerShot S95 by Canon 10 MP Digital Camera"],
    ("Canon PowerShot S100", "Canon"): ["Canon Powershot S100 12.1 MP Digital Camera"],
    ("Canon EOS 5D", "Canon"): ["Canon EOS 5D 12.8 MP"],
    ("Canon EOS 5D Mark II", "Canon"): [
        "Canon EOS 5D Mark II 21.1MP",
        "Canon EOS 5D Mark II Kit",
        "Canon 5D Mk II Body",
    ],
    ("Canon EOS 5D Mark III", "Canon"): ["Canon EOS 5D Mark III 22.3 MP Full Frame CMOS"],
    ("Canon EF 50mm f/1.4 USM Lens", "Canon"): ["Canon EF 50mm f/1.4 USM Lens"],
    ("Canon EF 85mm f/1.8 USM Lens", "Canon"): ["Canon EF 85mm f/1.8 USM Lens"],
    ("Insta360 Link Webcam", "Insta360"): ["Insta360 Link Webcam 4K"],
    ("Insta360 Sphere Camera", "Insta360"): ["Insta360 Sphere Camera"],
    ("Dell XPS13 9300", "Dell"): ["Dell XPS13 9300 Laptop"],
    ("Dell XPS13 9310", "Dell"): ["Dell XPS13 9310 Laptop"],
    ("Tesla Model 3", "Tesla"): ["Tesla Model 3"],
    ("Fujifilm X100", "Fujifilm"): ["Fujifilm X100 12 MP Digital Camera (Silver)"],
    ("Fujifilm X100S", "Fujifilm"): ["Fujifilm X100S 16 MP Digital Camera (Silver)"],
    ("Sony DSC-W710", "Sony"): ["Sony DSC-W710/B 16 MP Camera (Black)", "Sony DSC-W710/P 16 MP Camera (Pink)"],
    ("Sony WH-XB700", "Sony"): ["Sony WH-XB700 Wireless Headphones"],
    ("Sony WF-XB700", "Sony"): ["Sony WF-XB700 Wireless Earbuds"],
    ("Panasonic NN-SN651", "Panasonic"): [
        "Panasonic NN-SN651B Black 1.2 Cu. Ft Countertop Microwave Oven",
        "Panasonic NN-SN651W White 1.2 Cu. Ft Countertop Microwave Oven",
    ],
    ("Hamilton Beach 0.9 cu ft Microwave", "Hamilton Beach"): ["Hamilton Beach 0.9 cu ft Microwave, Black"],
    ("Hamilton Beach 1.1 cu ft Microwave", "Hamilton Beach"): [
        "Hamilton Beach 1.1 cu ft Microwave, White",
        "Hamilton Beach 1.1 cu ft Microwave, Black",
    ],
    ("Black & Decker EM720CB7", "Black & Decker"): ["BLACK+DECKER EM720CB7 Microwave", "Black & Decker EM720CB7"],
    ('LG C1 55"', "LG"): ['LG C1 55" OLED TV'],
    ('LG C1 65"', "LG"): ["LG C1 65-Inch OLED TV"],
    ("TCL 32S335", "TCL"): ["TCL 32-inch 720p Roku Smart LED TV - 32S335, 2021 Model"],
    ("Apple iPad 2", "Apple"): ["Apple iPad 2 MC763LL/A Tablet (32GB, Wifi + 3G, black) 2nd Generation"],
    ("Apple iPad 2 Smart Cover", "Apple"): ["Apple iPad 2 Smart Cover"],
    ("Tuffo Case for iPad 2", "Tuffo"): ["Tuffo Case for iPad 2 - Black", "Tuffo Case for iPad 2 - Heather Gray"],
    ("Apple iPhone 12", "Apple"): ["Apple iPhone 12, 64GB, Blue - Fully Unlocked", "iPhone 12 (128GB, Space Gray)"],
    ("Apple iPhone 12 Pro", "Apple"): ["Apple iPhone 12 Pro, 128GB, Graphite"],
    ("Apple iPhone 12 Pro Max", "Apple"): ["Apple iPhone 12 Pro Max, 256GB, Pacific Blue"],
    ("Apple AirPods Pro", "Apple"): ["Apple AirPods Pro"],
    ("Apple AirPods Pro (2nd Generation)", "Apple"): ["Apple AirPods Pro (2nd Generation)"],
    ("Samsung Galaxy S8", "Samsung"): ["Samsung Galaxy S8 G950U 64GB", "SAMSUNG Galaxy S8 SM-G950F Black"],
    ("Samsung Galaxy S8 Plus", "Samsung"): [
        "Samsung Galaxy S8+ 64GB",
        "Samsung Galaxy S8+ Gold",
        "Samsung Galaxy S8 Plus",
    ],
    ("Samsung Galaxy Tab S8", "Samsung"): ["Samsung Galaxy Tab S8 128GB"],
    ("Bose QuietComfort 35", "Bose"): ["Bose QuietComfort 35 Wireless Headphones"],
    ("Bose QuietComfort 35 II", "Bose"): ["Bose QuietComfort 35 (Series II) Wireless Headphones"],
    ("2009 Ford Escape", "Ford"): ["2009 Ford Escape"],
    ("2007 Ford Escape", "Ford"): ["2007 Ford Escape"],
    ("2009 Ford Escape Hybrid", "Ford"): ["2009 Ford Escape Hybrid"],
    ("2009 Mazda Mazda3", "Mazda"): ["2009 Mazda Mazda3"],
    ("2009 Mazda Mazdaspeed Mazda3", "Mazda"): ["2009 Mazda Mazdaspeed Mazda3"],
    ("Motel 6 Dallas - North", None): ["Motel 6 Dallas - North"],
    ("Motel 6 Dallas - South", None): ["Motel 6 Dallas - South"],
    ("The Daily Grind", None): ["The Daily Grind"],
    ("7 Inch Android Tablet", None): ["7 Inch Android Tablet"],
}


@pytest.mark.parametrize("seed", range(2))
def test_titles_become_products_in_any_order(shop, seed):
    titles = [title for titles in CATALOGUE.values() for title in titles]
    random.Random(seed).shuffle(titles)
    shop.list({f"{number:02}": title for number, title in enumerate(titles)})
    shop.products()
    found = shop.rows("""
        select products.name, brand, list(listings.name) from products join listings using (product_id) group by all
    """)
    assert {(name, brand): set(titles) for name, brand, titles in found} == {
        key: set(titles) for key, titles in CATALOGUE.items()
    }


def test_places_of_one_name_stay_apart_and_are_told_apart(shop):
    shop.list({"a": "Holiday Inn", "b": "Holiday Inn", "c": "Holiday Inn Airport", "d": "Starbucks", "e": "Starbucks"})
    assert len(shop.products()) == 5
    assert shop.rows("select name from products where product_id < 'c' order by 1") == [
        ("Holiday Inn (a)",),
        ("Holiday Inn (b)",),
    ]


def test_a_brand_from_the_input_has_one_spelling(shop):
    shop.list({"a": "Z5 Digital Camera"}, brand="LUMOTEK Inc.")
    shop.list({"b": "Lumotek Z5 (Red)"}, brand="lumotek")
    shop.list({"c": "Lumotek Z7"}, brand="Unknown")
    shop.products()
    assert shop.rows("select name, brand from products order by 1") == [
        ("Lumotek Z5", "Lumotek"),
        ("Lumotek Z7", "Lumotek"),
    ]


def test_any_string_is_a_name(shop):
    rng = random.Random(0)
    pieces = [
        *"()[]-+&,/\"'®.  ",
        "The",
        "for",
        "with",
        "Z5",
        "7",
        "1.2.3",
        "Mark",
        "II",
        "Black",
        "Hotel",
        "Gen",
        "ß",
        "相机",
    ]
    pieces += ["2009", "Case", "Camera", "inch", "Lumo", "DMC", "IS", "²", "٣", "Kit", "New", "by", "a", "mm"]
    names = {
        str(number): rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(1, 7))) for number in range(3000)
    }
    shop.list(names | {"long": "Lumo Z9 " * 5000})
    shop.products()
    assert shop.rows("select count(*) from listings") == [(3001,)]
    assert shop.rows("select name from products where trim(name) = '' or length(name) > 90") == []
    assert shop.rows("select name from products group by name having count(*) > 1") == []
