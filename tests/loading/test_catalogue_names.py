import random

import polars as pl
import pytest

import reviewdb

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
    ("Motel 6 Dallas - North", "Motel 6"): ["Motel 6 Dallas - North"],
    ("Motel 6 Dallas - South", "Motel 6"): ["Motel 6 Dallas - South"],
    ("The Salted Caramel Core", None): ["The Salted Caramel Core"],
    ("Trail Boot 2", None): ["trail-boot-2"],
    ("The Daily Grind", None): ["The Daily Grind"],
    ("7 Inch Android Tablet", None): ["7 Inch Android Tablet"],
}


# Categories, each with its titles and their brands.
BRANDS = {
    "headphones": {
        "Beats Studio Buds": "Beats",
        "Beats by Dr. Dre Solo3 Wireless On-Ear Headphones": "Beats",
        "Ultimate Ears FITS True Wireless Earbuds": "Ultimate Ears",
        "UE 900s Earphones": "Ultimate Ears",
        "Bang & Olufsen Beoplay H9": "Bang & Olufsen",
        "AirPods Max": "Apple",
        "Flytone Wave": "Flytone",
        "Flytone Wave 2 Case for Sony WF-C500": "Flytone",
        "Ann Rowe's Sony Headphones Guide to Better Sound": None,
        "Bose Headphones For Dummies": None,
        "Mastering the Mix 2": None,
    },
    "backpacks": {"Lumo Trail": "Lumo", "Lumo City": "Lumo", "Orbi Alpine": "Orbi", "Orbi Commuter": "Orbi"}
    | {f"Nora Vale {model}": "Nora Vale" for model in ("Summit", "Harbour", "Meadow")},
    "restaurants": dict.fromkeys(
        ["Gabriel Moss", "Trattoria Uno", "Trattoria Due", "Ford Street Deli", "Per Lei", "Oak Room"]
    )
    | {"Pizza Hut Camden": "Pizza Hut"},
    "hotels": dict.fromkeys(["Golden Gate Inn", "Golden Lion Hotel", "Golden Sands Resort", "The Adolphus"])
    | {"Hilton Garden Inn": "Hilton", "Quay Lodge - Leeds": "Quay Lodge", "Quay Lodge - York": "Quay Lodge"},
    "novels": dict.fromkeys(["Anna Vale and the Storm", "Anna Vale and the Sea", "Winter Light", "Apple Tree Yard"]),
    "flavours": dict.fromkeys(["Chocolate Fudge", "Chocolate Mint", "Mint Chocolate", "Vanilla Bean", "Apple Crumble"]),
}


def catalogue(folder, names, **columns):
    warehouse = reviewdb.open(folder / "w.duckdb")
    warehouse.load(
        products=pl.DataFrame({"product_id": [f"p{n:04}" for n in range(len(names))], "name": names} | columns)
    )
    return warehouse


def brands_of(warehouse):
    return dict(warehouse.sql("select listings.name, brand from listings join products using (product_id)").rows())


@pytest.mark.parametrize("seed", range(2))
def test_titles_become_products_in_any_order(tmp_path, seed):
    titles = [title for titles in CATALOGUE.values() for title in titles]
    random.Random(seed).shuffle(titles)
    found = catalogue(tmp_path, titles).sql("""
        select products.name, brand, list(listings.name) from products join listings using (product_id) group by all
    """)
    assert {(name, brand): set(titles) for name, brand, titles in found.rows()} == {
        key: set(titles) for key, titles in CATALOGUE.items()
    }


def test_goods_have_brands_and_other_names_have_none(tmp_path):
    expected = {title: brand for titles in BRANDS.values() for title, brand in titles.items()}
    categories = [category for category, titles in BRANDS.items() for _ in titles]
    assert brands_of(catalogue(tmp_path, list(expected), category=categories)) == expected


def test_a_shop_that_begins_titles_with_the_kind_of_thing(tmp_path):
    expected = {
        "Fritadeira Philips HD9200": "Philips",
        "Geladeira Electrolux DF44": "Electrolux",
        "Panela Zuma P5": None,
    }
    assert brands_of(catalogue(tmp_path, list(expected))) == expected


def test_places_of_one_name_stay_apart_and_are_told_apart(tmp_path):
    warehouse = catalogue(tmp_path, ["Holiday Inn", "Holiday Inn", "Holiday Inn Airport", "Starbucks", "Starbucks"])
    names = warehouse.sql("select name from products order by product_id")["name"].to_list()
    assert names[:3] == ["Holiday Inn (p0000)", "Holiday Inn (p0001)", "Holiday Inn Airport"]
    assert len(names) == 5


def test_a_brand_from_the_input_has_one_spelling(tmp_path):
    titles = ["Z5 Digital Camera", "Lumotek Z5 (Red)", "Lumotek Z7", "Lumotek Z9"]
    warehouse = catalogue(tmp_path, titles, brand=["LUMOTEK Inc.", "lumotek", "Unknown", None])
    assert warehouse.sql("select name, brand from products order by 1").rows() == [
        (f"Lumotek Z{number}", "Lumotek") for number in (5, 7, 9)
    ]


def test_any_string_is_a_name(tmp_path):
    rng = random.Random(0)
    words = (
        "The for with Z5 7 1.2.3 Mark II Black Hotel Gen ß 相机 2009 Case Camera inch Lumo DMC IS ² ٣ Kit New by a mm"
    )
    pieces = [*"()[]-+&,/\"'®.  ", *words.split(), "Sony", "UE", "iPad"]
    names = [rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(3000)]
    warehouse = catalogue(tmp_path, [*names, "Lumo Z9 " * 100])
    assert warehouse.sql("select count(*) from listings").item() == 3001
    assert warehouse.sql("select name from products where trim(name) = '' or length(name) > 90").rows() == []
    assert warehouse.sql("select name from products group by name having count(*) > 1").rows() == []
