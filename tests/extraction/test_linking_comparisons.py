import pytest

from reviewdb.extraction import linking
from tests.support.catalogue import shared_shop, shop  # noqa: F401
from tests.support.linking import link, review

# ruff: noqa: F811

NAMES = {"this": "Vexa V2", "z5": "Lumo Z5", "q7": "Orbi Q7", "case": "Tuffo Case for Vexa V2"}
EDGES = {
    "It{+} is sharper than the Z5{-}.": {"overall this z5"},
    "The zoom{f} isn't as smooth as the Z5{+}'s.": {"zoom z5 this"},
    "My old Z5{+} had a better lens{f} and flash{f}.": {"lens z5 this", "flash z5 this"},
    "Faster than the Z5{-}, the Q7{-} and the Z50{-}.": {"overall this z5", "overall this q7"},
    "The Z5{+} beats the Q7{-}.": {"overall z5 q7"},
    "As I said, the Z5{+} is an improvement over the Q7{-}.": {"overall z5 q7"},
    "Better than the Z5{-} but not as good as the Q7{+}.": {"overall this z5", "overall q7 this"},
    "The flash{f} is weak, but the lens{f} beats the Z5{-}'s.": {"lens this z5"},
    "A sharper lens{f} than the Z5{-} and the battery{f} is awful.": {"lens this z5"},
    "Compared to the Z5{-}, the lens{f} is sharper.": {"lens this z5"},
    "I had a Z5. | It{+} is sharper than the Z5{-}.": {"overall this z5"},
    "The Z5{+} beats the Z50{-}.": set(),
    "The Z50 is better than the Z5{-}.": set(),
    "The Z5{+} is better than my phone{-}.": set(),
    "The Orbi{+} is better than the Z5{-}.": set(),
    "The Z5{+} is better than I expected.": set(),
    "The Q7 is big but it{+} is faster than the Z5{-}.": set(),
    "I tried the Q7. | It{+} is faster than the Z5{-}.": set(),
    "The V2{+} and the Z5{+} are the best.": set(),
    "The Z5{?} may be nicer.": set(),
    "Is it{+} better than the Z5{-}?": set(),
    "The same battery{f} as the Z5.": set(),
}


def edges(shop):
    shop.insert("category_domains", [{"category": "all", "domain": "cameras"}])
    link(shop)
    linking.find_comparisons(shop.database)
    rows = shop.rows("select review_id, list(concat_ws(' ', feature, winner_id, loser_id)) from comparisons group by 1")
    assert all(len(found) == len(set(found)) for _, found in rows)
    return {text: set(found) for text, found in rows}


def test_sides_become_edges(shop):
    shop.list(NAMES)
    review(shop, "this", list(EDGES))
    assert edges(shop) == {text: expected for text, expected in EDGES.items() if expected}


@pytest.mark.parametrize(("polarity", "expected"), [(1, {"lens this z5"}), (-1, {"lens z5 this"}), (0, None)])
def test_with_no_sides_the_sentences_polarity_decides(shop, polarity, expected):
    shop.list(NAMES)
    text = "The lens{f} against the Z5 or the Lumo Z5."
    review(shop, "this", [text], has_sides=False, polarity=polarity)
    assert edges(shop).get(text) == expected


def test_no_edge_from_a_plain_sentence_or_an_accessory(shop):
    shop.list(NAMES)
    review(shop, "this", ["I own a Z5{+}."], is_comparative=False)
    review(shop, "case", ["It{+} fits better than on the Z5{-}."])
    assert edges(shop) == {}
