import tomllib

import pytest

import reviewdb
from reviewdb import ReviewdbError
from reviewdb.extraction import discovery, domains
from reviewdb.extraction.discovery import stage
from reviewdb.extraction.domains.feature_library import library

# Made-up reviews, and how many say each.
KETTLES = {
    "the [lid](lid -) sticks": 60,
    "a fair [price](value +)": 40,
    "the [nozzle](handle:0.3 -) dribbles": 30,
    "the [nozzles](handle:0.3 -) dribble": 8,
    "fine [looks](design +)": 12,
    "a nice [red](colour +)": 2,
    "the [shipping](delivery -)": 10,
    "it is [noisy](noise -)": 9,
    "it [broke](reliability -)": 6,
    "it [crashed](stability -)": 5,
    "so [big](size +)": 7,
    "this [kettle](cooking +) is good": 50,
    "good at this [price](value +)": 15,
    "the [Vexa](+) is good": 30,
    "the [thing](+) is good": 30,
    "it has a [cord](cable)": 40,
}
KETTLE_FEATURES = ["lid", "value", "nozzle", "design", "delivery", "noise", "reliability", "size"]


def written(counts):
    return [f'{number}: {text} \x07 """' for text, count in counts.items() for number in range(count)]


def test_a_category_gets_the_features_that_its_reviews_judge(reviews):
    reviews.add(written(KETTLES), category="kettles")
    assert reviews.refresh() == {"kettles": "discovered for kettles"}
    assert set(reviews.features("discovered for kettles")) == set(KETTLE_FEATURES)
    assert reviews.rows("select feature from features where about = 'seller'") == [("delivery",)]
    found = {mention[:2] for listed in reviews.mentions().values() for mention in listed}
    assert {("red", "design"), ("nozzles", "nozzle"), ("crashed", "reliability"), ("kettle", "overall")} <= found


def test_the_products_own_noun_is_no_feature(reviews):
    reviews.add(written({"this [keyboard](keyboard +)": 30, "fine [keys](keyboard +)": 9, "the [cord](cable -)": 9}))
    reviews.refresh()
    assert reviews.features("discovered") == ["cable"]


def test_a_feature_is_chosen_only_where_reviews_name_its_kind_of_product(reviews):
    figures = {"so [delicious](taste +)": 9, "so [fresh](freshness +)": 9, "fine [quality](build_quality +)": 5}
    reviews.add(written({"a fine [smell](scent +)": 20} | figures), category="candles")
    reviews.add(written({"a fine [flavor](taste +)": 20} | figures), category="jams")
    lone = {"a fair [price](value +)": 130, "it [turns](handling +)": 3, "my cat [purrs](pet_appeal +)": 6}
    reviews.add(written(lone), category="toys")
    reviews.refresh()
    assert [reviews.features(f"discovered for {each}") for each in ("candles", "jams", "toys")] == [
        ["scent", "quality"],
        ["taste", "freshness", "quality"],
        ["value", "pet_appeal"],
    ]


def test_features_are_added_and_never_dropped(reviews):
    reviews.add(written(KETTLES))
    reviews.refresh()
    first = reviews.features("discovered")
    reviews.rows("delete from internal.counted_reviews where review_id like '%lid%'")
    reviews.add(written({"it [leaks](leaks -)": 90}))
    reviews.refresh()
    assert set(reviews.features("discovered")) == {*first, "leaks"}
    reviews.add(written({f"the [{key}]({key} -)": 100 for key in list(library())[:30]}))
    reviews.refresh()
    assert len(reviews.features("discovered")) == 20 and set(first) < set(reviews.features("discovered"))


def test_a_built_in_domain_is_chosen_only_where_it_covers_the_opinions(reviews):
    reviews.add(written({"this camera has a fine [lens](lens +)": 40}), category="one")
    reviews.add(written({"my camera suits the [pockets](pockets +)": 40}), category="bags")
    reviews.add(["A lovely hotel.", "The staff parked our car at the hotel."], category="two")
    reviews.add(["Sharp."], category="Digital Cameras")
    reviews.add(written({"no [help](customer_service -) on the phone": 40}), category="shops")
    reviews.add(written({"these [earbuds](+) give my phone a fine [sound](sound +)": 40}), category="buds")
    expected = {"one": "cameras", "bags": "discovered for bags", "two": "hotels", "Digital Cameras": "cameras"}
    assert reviews.refresh() == expected | {each: f"discovered for {each}" for each in ("shops", "buds")}


def test_small_categories_share_a_domain_until_they_grow(reviews):
    reviews.add(["the [lid](lid -) won't stay in place"], category="kettles")
    reviews.add(["the [lens](lens -)"], category="new")
    assert set(reviews.refresh().values()) == {"discovered for small categories"}
    assert set(reviews.features("discovered for small categories")) == {"lid", "lens"}
    reviews.add(written({"this camera has a fine [zoom](zoom +)": 40}), category="new")
    assert reviews.refresh() == {"kettles": "discovered for kettles", "new": "cameras"}


def test_small_categories_take_their_neighbours_built_in_domain_if_it_fits(reviews):
    reviews.add(["This camera is fine."], category="one")
    reviews.add(written({"a fine [lens](lens +)": 25}), category="two")
    assert reviews.refresh() == {"one": "cameras", "two": "cameras"}
    reviews.add(written({"a fine [scent](scent +)": 25}), category="three")
    assert reviews.refresh()["three"] == "discovered for small categories"


def test_delivery_is_part_of_a_service(reviews):
    reviews.add(written({"late [delivery](delivery -)": 30, "no [refund](refunds -)": 30}))
    reviews.refresh()
    assert reviews.rows("select distinct about from features") == [("product",)]


def test_with_the_rules_the_librarys_words_choose(reviews):
    reviews.add(written({"a poor lid": 30, "a poor price": 20}), rules_polarity=-1)
    reviews.refresh()
    assert reviews.features("discovered") == ["lid", "value"]


def test_a_proposal_is_a_domain_file_with_counts(reviews, tmp_path):
    reviews.add(written(KETTLES))
    reviews.refresh()
    automatic = reviews.mentions()
    text = discovery.propose_domain(reviews.database, top=15)
    assert set(tomllib.loads(text)["features"]) == set(KETTLE_FEATURES)
    assert f"judged in 60 reviews ({60 / sum(KETTLES.values()):.0%})" in text
    assert list(tomllib.loads(discovery.propose_domain(reviews.database, top=1))["features"]) == ["lid"]

    (tmp_path / "kettles.toml").write_text(text.replace('"discovered"', '"kettles"'), encoding="utf-8")
    domains.choose_domain(reviews.database, domains.read_domain(tmp_path / "kettles.toml"))
    assert reviews.refresh() == {"all": "kettles"}
    assert reviews.mentions() == automatic


def test_a_proposal_does_not_depend_on_the_order_of_loading(reviews, monkeypatch):
    monkeypatch.setattr(stage, "SAMPLED_TEXTS", 150)
    proposals = set()
    for step in (1, -1):
        reviews.clear()
        reviews.add(written(KETTLES)[::step])
        reviews.refresh()
        proposals.add(discovery.propose_domain(reviews.database, top=15))
    assert len(proposals) == 1


def test_missed_words_are_those_that_count_for_no_feature(reviews):
    reviews.add(written(KETTLES))
    reviews.use('[features]\nlid = ["lid"]\nvalue = ["price"]\ndesign = ["design"]')
    reviews.refresh()
    missed = discovery.missed_words(reviews.database, "ALL")
    assert missed.select("words", "reviews").rows()[:2] == [("nozzle, nozzles", 38), ("shipping", 10)]


def test_a_read_only_warehouse_gives_a_proposal(demo_file):
    warehouse = reviewdb.open(demo_file)
    assert {"battery", "lens"} <= set(tomllib.loads(warehouse.propose_domain())["features"])
    with pytest.raises(ReviewdbError, match=r"'pots'.*Made-up cameras"):
        warehouse.missed_words(category="pots")
