import os
import random
import tomllib
from pathlib import Path

import duckdb
import pytest

import reviewdb
from reviewdb import ReviewdbError
from reviewdb.extraction import discovery, domains
from reviewdb.extraction.domains import read_domain
from reviewdb.storage.database import Database
from tests.support.labelled_by_test import Stage

# Made-up reviews. Each feature has frames of its own, which its synonyms share.
FRAMES = {
    ("lid", "lids"): ["the {} was very {} on this kettle", "a hinged {} that feels {}"],
    ("cord", "cable"): ["its long {} reaches far, so {}", "the power {} is {}", "wrap the {} around, {}"],
    ("water gauge",): ["the {} is {}", "can read the {} at night, {}"],
    ("price",): ["at a {} of ten pounds, {}", "for the {} we paid, {}"],
    ("Vexa", "Lumo"): ["I think the {} is {}"],
}
TARGETS = dict.fromkeys(["lid", "lids", "cord", "cable", "water", "gauge", "price", "vexa", "lumo", "kettle"], 90)


def kettle_reviews(count=400):
    rng = random.Random(1)
    subjects = rng.choices(list(FRAMES), weights=[5, 4, 3, 2, 3], k=count)
    verdicts = ["great", "poor", "fine", "awful"]
    return [
        f"{number}. " + rng.choice(FRAMES[subject]).format(rng.choice(subject), rng.choice(verdicts)) + '\x07 """'
        for number, subject in enumerate(subjects)
    ]


def words_by_feature(text):
    return {name: set(feature["words"]) for name, feature in tomllib.loads(text).get("features", {}).items()}


def test_a_proposal_groups_what_is_judged_and_leaves_out_names(stage, tmp_path):
    stage.add(kettle_reviews(), targets=TARGETS)
    text = discovery.propose_domain(stage.database)
    assert list(words_by_feature(text).values()) == [{"lid"}, {"cord", "cable"}, {"water gauge"}, {"price"}]
    assert tomllib.loads(text)["product"] == ["kettle"]
    lids = sum("lid" in review for review in kettle_reviews())
    assert f"# In {lids} reviews ({lids / 400:.0%})" in text
    assert list(words_by_feature(discovery.propose_domain(stage.database, top=1))) == ["lid"]

    (tmp_path / "kettles.toml").write_text(text, encoding="utf-8")
    assert {"lid", "water_gauge", "value", "reliability"} <= set(
        domains.read_domain(tmp_path / "kettles.toml").features
    )


def test_a_proposal_does_not_depend_on_the_order_of_loading(stage, monkeypatch):
    monkeypatch.setattr(discovery, "SAMPLED_TEXTS", 150)
    stage.add(kettle_reviews(), targets=TARGETS)
    first = discovery.propose_domain(stage.database)
    stage.clear()
    stage.add(kettle_reviews()[::-1], targets=TARGETS)
    assert discovery.propose_domain(stage.database) == first


def test_discovery_works_without_the_models_targets(stage):
    stage.add(kettle_reviews())
    assert {"lid", "cord", "water gauge"} <= set().union(
        *words_by_feature(discovery.propose_domain(stage.database)).values()
    )


def test_a_category_that_no_domain_fits_is_ranked_on_discovered_features(stage):
    stage.add(kettle_reviews(), category="kettles", targets=TARGETS, polarity=1)
    bags = [f"{number}: the strap and padding of this bag suit my camera" for number in range(40)]
    stage.add(bags, category="bags", targets={"strap": 90, "padding": 90, "bag": 50, "camera": 30}, polarity=1)
    assert stage.refresh() == {"bags": "discovered for bags", "kettles": "discovered for kettles"}
    found = stage.rows("select distinct product_id, feature from opinions")
    assert {("bags", "strap"), ("kettles", "lid"), ("kettles", "value")} <= set(found)
    for category in ("bags", "kettles"):
        alone = tomllib.loads(discovery.propose_domain(stage.database, category=category))["features"]
        used = stage.rows("select feature from features where domain = ?", f"discovered for {category}")
        assert {feature for (feature,) in used} == {*alone, *read_domain("general").features}


def test_missed_words_are_those_that_the_domain_lacks_also_when_read_only(tmp_path):
    stage = Stage(tmp_path / "w.duckdb")
    stage.add(kettle_reviews(), targets=TARGETS)
    stage.use('[features]\nlid = ["lid"]\nvalue = ["price"]\ncord = ["cord"]')
    stage.refresh()
    stage.database.connection.close()
    with duckdb.connect(str(stage.path), read_only=True) as connection:
        missed = discovery.missed_words(Database(connection), "ALL")
    assert dict(missed.select("words", "reviews").rows()) == {
        words: sum(words in review for review in kettle_reviews()) for words in ("water gauge", "cable")
    }
    assert all(words in example for words, example in missed.select("words", "example").rows())


def test_too_little_text_gives_the_general_features(stage):
    with pytest.raises(ReviewdbError, match="Load some"):
        discovery.propose_domain(stage.database)
    stage.add(["Fine."], category="kettles")
    stage.refresh()
    assert tomllib.loads(discovery.propose_domain(stage.database))["extends"] == "general"
    assert discovery.missed_words(stage.database).is_empty()
    with pytest.raises(ReviewdbError, match=r"'pots'.*kettles"):
        discovery.propose_domain(stage.database, category="pots")


@pytest.mark.skipif("REVIEWDB_DATA" not in os.environ, reason="needs the folder in REVIEWDB_DATA")
def test_real_microwave_reviews_give_a_microwaves_features(tmp_path):
    with reviewdb.open(tmp_path / "w.duckdb") as warehouse:
        warehouse.build(Path(os.environ["REVIEWDB_DATA"]) / "exports/amazon_us.tsv")
        found = set().union(*words_by_feature(warehouse.propose_domain()).values())
    assert {"price", "size", "door"} <= found
    assert "microwave" not in found
