"""The analysts' macros, against answers worked out another way."""

import math

import duckdb
import numpy as np
import polars as pl
import pytest

import reviewdb
from tests.support.simulation import Corpus, ranked, simulated, tallied
from tests.support.warehouse import open_warehouse


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Two categories of 20, with prices from 10 up, except for p0, and two brands."""
    number = pl.int_range(pl.len())
    corpus = simulated(0, categories=2, products=20, reviews=40).with_columns(
        "products",
        name=pl.format("Vexa Model {}", number),
        price=(10.0 * number).replace(0, None),
        brand=pl.when(number % 2 == 0).then(pl.lit("Even")).otherwise(pl.lit("Odd")),
    )
    with open_warehouse(tmp_path_factory.mktemp("macros") / "reviews.duckdb") as warehouse:
        yield ranked(warehouse, corpus)


def test_top_products_are_the_first_rows_of_each_category(ask):
    expected = ask("from rankings where feature = 'lens' and rank <= 3 order by category, rank")
    assert ask("from top_products('Lens', 3)")["product_id"].to_list() == expected["product_id"].to_list()
    cheap = ask("from top_products('overall', category := 'c0', min_price := 20, max_price := 50)")
    assert sorted(cheap["price"]) == [20, 30, 40, 50]


def test_rank_by_is_the_weighted_mean_of_scores(ask):
    scores = ask("from nodes where category = 'c1'").pivot("feature", index="product_id", values="score")
    expected = scores.select("product_id", expected=(2 * pl.col("battery") + 0.5 * pl.col("lens")) / 2.5)
    got = ask("from rank_by({battery: 2, lens: 0.5, overall: 0}, category := 'c1')").join(
        expected, on="product_id", maintain_order="left"
    )
    assert len(got) >= 18
    assert got["score"].to_list() == pytest.approx(got["expected"].to_list())
    assert got.filter("can_lead")["score"].is_sorted(descending=True)


def test_one_weight_gives_that_features_ranking(ask):
    columns = "category, product_id, rank, score"
    assert (
        ask(f"select {columns} from rank_by(map {{'lens': 3}}) where too_few = []").rows()
        == ask(f"select {columns} from rankings where feature = 'lens'").rows()
    )


def test_a_price_quartile_is_a_quarter_of_the_priced_products(ask):
    assert sorted(ask("from rank_by({overall: 1}, 'c1', price_quartile := 4)")["price"]) == [350, 360, 370, 380, 390]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("top_products('batery')", "choose from battery, delivery, lens"),
        ("top_products('lens', category := 'c9')", "choose from c0, c1"),
        ("top_products('lens', price_quartile := 5)", "quartile"),
        ("rank_by({lens: 1, zoom: 1})", 'no feature "zoom"'),
        ("rank_by({lens: -1, battery: 2})", "at least 0"),
        ("rank_by({lens: 0})", "above 0"),
        ("why('nobody', 'lens')", 'no product "nobody"'),
        ("why('p1', 'zoom')", 'no feature "zoom"'),
        ("strengths('Vexa')", "several products"),
        ("head_to_head('p1', 'p30')", "different ones"),
        ("head_to_head('p1', 'nobody')", 'no product "nobody"'),
        ("star_drivers(product := 'nobody')", 'no product "nobody"'),
        ("brand_vs_rivals('Prime')", "choose from Even, Odd"),
    ],
)
def test_a_slip_is_an_error_that_lists_the_choices(ask, call, message):
    with pytest.raises(duckdb.Error, match=message):
        ask(f"from {call}")


def test_a_product_can_be_named_by_id_name_or_a_part_of_it(ask):
    answers = [ask(f"from strengths('{name}')") for name in ("p1", "vexa model 1", "Model 1")]
    assert len(answers[0]) == 5
    assert all(answer.equals(answers[0]) for answer in answers)


def test_verdicts_need_the_evidence(empty):
    ask = ranked(empty, tallied(battery={"good": (190, 10), "fair": (100, 100), "alike": (101, 99), "poor": (10, 190)}))

    def verdict(call, feature="battery"):
        return ask(f"select verdict from {call} where feature = '{feature}'").item()

    assert [verdict(f"strengths('{name}')") for name in ("good", "fair", "poor")] == ["strength", "typical", "weakness"]
    assert verdict("strengths('good')", "lens") == "unranked"
    assert verdict("head_to_head('poor', 'good')") == "good"
    assert verdict("head_to_head('fair', 'alike')") == "too close to call"
    assert verdict("head_to_head('fair', 'good')", "lens") == "not enough said"


def test_head_to_head_tests_the_difference_between_two_shares(empty):
    ask = ranked(empty, tallied(battery={"a": (224, 476), "b": (400, 600), "c": (37, 63)}))
    clear, close = (ask(f"from head_to_head('a', '{rival}') where feature = 'battery'") for rival in "bc")
    assert clear.select("verdict", "praise_share", "rival_praise_share").rows() == [("b", 0.32, 0.4)]
    z = (0.32 - 0.37) / math.sqrt(0.32 * 0.68 / 700 + 0.37 * 0.63 / 100)
    assert close["chance_better"].item() == pytest.approx((1 + math.erf(z / math.sqrt(2))) / 2, abs=0.02)
    assert close["verdict"].item() == "too close to call"


def test_a_brand_is_set_against_the_rest(ask):
    rows = ask("from rankings join products using (category, product_id) where category = 'c0' and feature = 'lens'")
    weight = pl.col("mentions") / (pl.col("mentions") + 10)
    means = dict(rows.group_by("brand").agg((pl.col("score") * weight).sum() / weight.sum()).rows())
    got = ask("from brand_vs_rivals('even', 'c0') where feature = 'lens'").row(0, named=True)
    assert (got["score"], got["rivals_score"]) == pytest.approx((means["Even"], means["Odd"]), abs=1e-6)
    assert got["brand_rank"] == 1 + (means["Odd"] > means["Even"])
    assert got["best_rank"] == rows.filter(brand="Even")["rank"].min()


def test_a_brands_direct_wins_are_the_sentences_that_compare_it(empty):
    corpus = tallied(battery={"a": (9, 1), "b": (5, 5)}).with_columns("products", brand=pl.col("product_id") + "-brand")
    ask = ranked(empty, corpus)
    rows = [("a-brand", "Outsider", "battery"), ("a-brand", "b-brand", "overall"), ("b-brand", "a-brand", "battery")]
    compared = pl.DataFrame(rows, ["winner_brand", "loser_brand", "feature"], orient="row")
    sentence = {"review_id": pl.lit("a battery 1 0"), "product_id": pl.lit("a"), "sentence_no": pl.int_range(3)}
    empty.insert("brand_comparisons", compared.with_columns(**sentence, confidence=1.0, span_start=0, span_end=1))
    found = ask("select feature, direct_wins, direct_losses from brand_vs_rivals('a-brand') order by 1")
    assert found.rows() == [("battery", 1, 1), ("overall", 2, 1)]


def test_star_drivers_recover_what_moves_the_stars_of_each_product(empty):
    rng = np.random.default_rng(1)
    battery = rng.random(6000) < 0.7
    # People who like the battery tend to like the lens, which has no effect of its own.
    lens = np.where(rng.random(6000) < 0.6, battery, rng.random(6000) < 0.5)
    reviews = pl.DataFrame({"review_id": np.arange(6000).astype(str), "product_id": ["a", "b"] * 3000})
    opinions = pl.concat(
        reviews.with_columns(feature=pl.lit(name), polarity=np.where(liked, 1, -1))
        for name, liked in [("battery", battery), ("lens", lens)]
    )
    reviews = reviews.with_columns(rating=2 + np.tile([2, 1], 3000) * battery + rng.integers(-1, 2, 6000))
    ask = ranked(empty, Corpus(pl.DataFrame({"product_id": ["a", "b"]}), reviews, opinions))
    for arguments, gap in [("", 1.5), ("product := 'a'", 2), ("product := 'b'", 1)]:
        drivers = ask(f"from star_drivers({arguments})")
        assert drivers["feature"].to_list() == ["battery", "lens"]
        assert drivers["stars_gap"].to_list() == pytest.approx([gap, 0], abs=0.1)
        assert drivers["stars_lost"][0] == pytest.approx(0.3 * gap, abs=0.05)


def test_why_leads_from_a_rank_to_every_sentence(demo_file):
    warehouse = reviewdb.open(demo_file)
    product, feature = warehouse.sql(
        "select product_id, feature from edges where feature <> 'overall' order by positive desc, 1, 2"
    ).row(0)
    asked = {"product": product, "feature": feature}
    steps = warehouse.sql("from why($product, $feature)", asked)
    assert steps["kind"].head(4).to_list() == ["rank", "start", "votes", "edge"]
    sentences = warehouse.sql(
        "select sentence from opinion_details where product_id = $product and feature = $feature and polarity <> 0",
        asked,
    )
    assert sorted(steps.filter(pl.col("kind").is_in(["praise", "complaint"]))["detail"]) == sorted(
        sentences["sentence"]
    )
    assert "beats" in steps["kind"]
