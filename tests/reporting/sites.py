"""Made-up reviews for the report's tests. The rules label them, so that a test can foresee each label."""

import random
from datetime import date

MARKUP = '<img src=x onerror="window.hacked=1">'
FORMULA = '=HYPERLINK("x")'
AWKWARD_NAMES = {
    "../../escape": f"Slash/Back\\slash {MARKUP}",
    "Same": "</script><script>window.hacked=1</script>",
    "same": "</script><script>window.hacked=1</script>",
    "con": FORMULA,
    "カメラ": "カメラ 😀 {{ 7 * 7 }}",
    "مصور": "كاميرا 'quoted' & <!--",
    "long": "Wide" * 500,
}
AWKWARD_CATEGORY = "a/b </title><b>"
AWKWARD_BRAND = "@Br<u>and"
CONTACTS = ("jane.doe@example.com", "415-555-0134")

FEATURES = """name = "made-up"
[features.battery]
words = ["battery"]
[features.lens]
words = ["lens"]
[features.flash]
words = ["flash"]
"""
MODELS = {"sx": "Acme SX260 HS", "mx": "Bolt MX-1", "crv": "Cato CR-V", "f": "Dyna F-150"}
CAMERAS = 620


def awkward():
    texts = [
        "😀😀 The battery is great </q></script > 1 < 2 & 3.",
        "=1+1 is what this awful lens says.",
        f"The flash is terrible, so mail {CONTACTS[0]} or call {CONTACTS[1]} today.",
        "Superb screen " + "very " * 900,
        *(f"On day {day} the battery was excellent." for day in range(5)),
    ]
    reviews = [
        {"product_id": product_id, "text": f"{text} Order {number}.", "source": MARKUP}
        for number, product_id in enumerate(AWKWARD_NAMES)
        for text in texts
    ]
    products = [
        {"product_id": product_id, "category": AWKWARD_CATEGORY, "brand": AWKWARD_BRAND if number < 3 else "Other"}
        for number, product_id in enumerate(AWKWARD_NAMES)
    ]
    return reviews, products


def shop():
    """Over 600 cameras, of which the four MODELS have many reviews, and two phones, of which one has no name."""
    chance, reviews = random.Random(0), []

    def add(product_id, count, year=2024, **praise):
        for _ in range(count):
            said = [
                f"The {word} is {'great' if chance.random() < share else 'awful'}." for word, share in praise.items()
            ]
            text = f"{' '.join(said)} Order {len(reviews)}."
            stars = 1 + round(4 * text.count("great") / len(said))
            reviews.append(
                {"product_id": product_id, "text": text, "rating": stars, "date": date(year, 6, 1 + len(reviews) % 28)}
            )

    # The lens of the first falls in 2022, and its last year has only three reviews, which all praise it.
    for year, count, lens in ((2021, 100, 0.9), (2022, 150, 0.4), (2023, 3, 1)):
        add("sx", count, year, battery=0.7, lens=lens, flash=0.85)
    add("mx", 30, battery=1, lens=0.1, flash=0.5)
    add("crv", 30, battery=0.1, lens=1, flash=0.5)
    add("f", 30, battery=0.1, lens=1, flash=0.5)
    # It is praised for all that it is reviewed on, but nobody speaks of its battery.
    add("item-4", 30, lens=1, flash=1)
    for number in range(5, CAMERAS):
        add(f"item-{number}", 1 if number % 10 == 0 else 4, battery=0.6, lens=0.6)
    add("12345", 20, battery=1, flash=1)
    add("phone", 20, battery=0.1, flash=0.1)

    names = MODELS | {f"item-{number}": f"Item{number} Z{number}" for number in range(5, CAMERAS)}
    names["item-4"] = "Echo E1"
    products = [
        {"product_id": key, "name": name, "category": "cameras", "price": None if place % 3 == 1 else 100 + place}
        | {"brand": name.split()[0] if key in MODELS else None}
        for place, (key, name) in enumerate(names.items())
    ]
    products += [{"product_id": "12345", "category": "phones"}, {"product_id": "phone", "category": "phones"}]
    return reviews, products
