"""The analysts' macros, against answers worked out another way."""

import math
from datetime import date, timedelta

import duckdb
import numpy as np
import polars as pl
import pytest

import reviewdb
from reviewdb.analysis.ranking.stage import rank_products
from tests.support.simulation import corpus, tallied, warehouse_of


def asker(*tables):
    database = warehouse_of(*tables)
    rank_products(database, "model", None, None)
    return lambda query: database.connection.sql(query).pl()


@pytest.fixture(scope="module")
def ask():
    """Two categories of 20, with prices from 10 up, except for p0, and two brands."""
    products, reviews, opinions, _ = corpus(0, categories=2, products=20, reviews=20)
    number = pl.int_range(pl.len())
    products = products.with_columns(
        name=pl.format("Vexa Model {}", number),
        price=(10.0 * number).replace(0, None),
        brand=pl.when(number % 2 == 0).then(pl.lit("Even")).otherwise(pl.lit("Odd")),
    )
    return asker(products, reviews, opinions)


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
    assert got["score"].is_sorted(descending=True)


def test_one_weight_gives_that_features_ranking(ask):
    columns = "category, product_id, rank, score"
    assert (
        ask(f"select {columns} from rank_by(map {{'lens': 3}})").rows()
        == ask(f"select {columns} from rankings where feature = 'lens'").rows()
    )


def test_a_price_quartile_is_a_quarter_of_the_priced_products(ask):
    assert sorted(ask("from rank_by({overall: 1}, 'c1', price_quartile := 4)")["price"]) == [350, 360, 370, 380, 390]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("top_products('batery')", "choose from battery, lens, overall"),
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
        ("trend('lens', period := 'decade')", "choose from month"),
        ("trend('lens', 'nobody')", 'no product "nobody"'),
        ("brand_vs_rivals('Prime')", "choose from Even, Odd"),
    ],
)
def test_a_slip_is_an_error_that_lists_the_choices(ask, call, message):
    with pytest.raises(duckdb.Error, match=message):
        ask(f"from {call}")


def test_a_product_can_be_named_by_id_name_or_a_part_of_it(ask):
    answers = [ask(f"from strengths('{name}')") for name in ("p1", "vexa model 1", "Model 1")]
    assert len(answers[0]) == 3
    assert all(answer.equals(answers[0]) for answer in answers)


def test_verdicts_need_the_evidence():
    ask = asker(*tallied({"good": (190, 10), "fair": (100, 100), "alike": (101, 99), "poor": (10, 190)}))

    def verdict(call, feature="battery"):
        return ask(f"select verdict from {call} where feature = '{feature}'").item()

    assert [verdict(f"strengths('{name}')") for name in ("good", "fair", "poor")] == ["strength", "typical", "weakness"]
    assert verdict("strengths('good')", "lens") == "unranked"
    assert verdict("head_to_head('poor', 'good')") == "good"
    assert verdict("head_to_head('fair', 'alike')") == "too close to call"
    assert verdict("head_to_head('fair', 'good')", "lens") == "not enough said"


def test_the_chance_of_being_better_is_the_normal_one(ask):
    query = "select ln(strength), spread from nodes where feature = 'overall' and product_id = "
    (a, a_spread), (b, b_spread) = (ask(f"{query} '{product}'").row(0) for product in ("p1", "p2"))
    expected = (1 + math.erf((a - b) / math.hypot(a_spread, b_spread) / math.sqrt(2))) / 2
    assert ask("from head_to_head('p1', 'p2')")["chance_better"][0] == pytest.approx(expected, abs=0.01)


def test_a_brand_is_set_against_the_rest(ask):
    rows = ask("from rankings join products using (category, product_id) where category = 'c0' and feature = 'lens'")
    weight = pl.col("mentions") / (pl.col("mentions") + 10)
    means = dict(rows.group_by("brand").agg((pl.col("score") * weight).sum() / weight.sum()).rows())
    got = ask("from brand_vs_rivals('even', 'c0') where feature = 'lens'").row(0, named=True)
    assert (got["score"], got["rivals_score"]) == pytest.approx((means["Even"], means["Odd"]), abs=1e-6)
    assert got["brand_rank"] == 1 + (means["Odd"] > means["Even"])
    assert got["best_rank"] == rows.filter(brand="Even")["rank"].min()


def test_trend_flags_a_real_fall_and_seldom_noise():
    rng = np.random.default_rng(0)
    rows = [
        (f"{product}-{day}", f"p{product}", date(2025, 1, 1) + timedelta(day), 1 if rng.random() < chance else -1)
        for product in range(31)
        for day in range(730)
        for chance in [0.2 if product == 0 and day >= 365 else 0.8]
    ]
    reviews = pl.DataFrame(rows, schema=["review_id", "product_id", "date", "polarity"], orient="row")
    opinions = reviews.drop("date").with_columns(feature=pl.lit("battery"))
    ask = asker(reviews.select("product_id").unique(), reviews.drop("polarity"), opinions)
    fallen = ask("from trend('battery', 'p0')")
    assert fallen.drop_nulls("shift").select("period_start", "shift").row(0) == (date(2026, 1, 1), "down")
    assert fallen["praise_share"][0] == pytest.approx((reviews.head(31)["polarity"] > 0).mean(), abs=1e-6)
    assert sum(ask(f"from trend('battery', 'p{product}')")["shift"].count() > 0 for product in range(1, 31)) <= 4
    assert len(ask("from trend('battery', period := 'quarter')")) == 8


def test_star_drivers_recover_what_moves_the_stars():
    rng = np.random.default_rng(1)
    battery = rng.random(4000) < 0.7
    # People who like the battery tend to like the lens, which has no effect of its own.
    lens = np.where(rng.random(4000) < 0.6, battery, rng.random(4000) < 0.5)
    reviews = pl.DataFrame({"review_id": np.arange(4000).astype(str), "product_id": "a"})
    opinions = pl.concat(
        reviews.with_columns(feature=pl.lit(name), polarity=np.where(liked, 1, -1))
        for name, liked in [("battery", battery), ("lens", lens)]
    )
    reviews = reviews.with_columns(rating=2 + 2 * battery + rng.integers(-1, 2, 4000))
    drivers = asker(pl.DataFrame({"product_id": ["a"]}), reviews, opinions)("from star_drivers()")
    assert drivers["feature"].to_list() == ["battery", "lens"]
    assert drivers["stars_gap"].to_list() == pytest.approx([2, 0], abs=0.1)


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
