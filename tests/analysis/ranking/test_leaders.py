"""Who may be ranked, and who may lead."""

import polars as pl
import pytest

from tests.support.simulation import ranked, tallied
from tests.support.warehouse import open_warehouse

GOOD = {"first": (270, 30), "second": (267, 33), "third": (220, 80), "fourth": (200, 100), "poor": (60, 240)}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Five well-reviewed products, and three cheap ones that all praise: ten, two and none of them for the battery."""
    corpus = tallied(
        battery={**GOOD, "thin": (10, 0), "thinner": (2, 0), "unreviewed": (0, 0)},
        lens={**dict.fromkeys(GOOD, (20, 20)), "silent": (90, 0)},
    ).with_columns(
        "products",
        price=pl.when(pl.col("product_id").is_in(["first", "second"])).then(900).otherwise(100),
        brand=pl.col("product_id"),
    )
    with open_warehouse(tmp_path_factory.mktemp("leaders") / "reviews.duckdb") as warehouse:
        yield ranked(warehouse, corpus)


def test_thin_evidence_is_ranked_below_the_first_three(ask):
    rows = ask("from rankings where feature = 'battery' order by rank")
    assert rows["product_id"].to_list() == ["first", "second", "third", "thin", "fourth", "poor"]
    assert rows["score"].is_sorted(descending=True)
    assert rows["rank_high"].max() == len(rows)


def test_products_that_cannot_be_told_apart_lead_together(ask):
    leaders = ask("select product_id from rankings where feature = 'battery' and is_leader order by rank")
    assert leaders["product_id"].to_list() == ["first", "second"]


def test_the_others_are_unranked_with_the_reason(ask):
    assert ask("select product_id, cause, reason from unranked where feature = 'battery' order by 1").rows() == [
        ("silent", "not discussed", "no review gives an opinion on this feature"),
        ("thinner", "too few", "only 2 reviews judge it, and 4 are needed"),
        ("unreviewed", "no reviews", "it has no reviews"),
    ]


@pytest.mark.parametrize("call", ["top_products('battery', max_price := 400)", "rank_by({battery: 1}, null, 0, 400)"])
def test_a_price_filter_lifts_no_thin_product_to_the_top(ask, call):
    assert ask(f"from {call}")["product_id"].head(4).to_list() == ["third", "fourth", "poor", "thin"]


def test_a_guessed_score_wins_no_blend(ask):
    rows = ask("from rank_by({battery: 1, lens: 2})")
    assert set(rows["product_id"].head(5)) == set(GOOD)
    silent = rows.filter(product_id="silent").row(0, named=True)
    assert silent["score"] == rows["score"].max()
    assert (silent["too_few"], silent["undiscussed"], silent["is_leader"]) == (["battery"], ["battery"], False)


def test_a_brand_with_thin_evidence_comes_after_the_others(ask):
    row = ask("from brand_vs_rivals('thin') where feature = 'battery'").row(0, named=True)
    assert (row["brand_rank"], row["brands"], row["best_rival"]) == (6, 6, "first")


def test_a_small_shop_still_gets_a_ranking(empty):
    ask = ranked(empty, tallied(battery={"a": (5, 0), "b": (3, 2), "c": (1, 3), "d": (0, 2)}))
    assert ask("from rankings where feature = 'battery' order by rank")["product_id"].to_list() == list("abcd")


@pytest.mark.parametrize("others", [{}, {"poor": (5, 195), "fair": (50, 50), "awful": (0, 90)}])
def test_three_glowing_reviews_do_not_top_three_hundred_good_ones(empty, others):
    ask = ranked(empty, tallied(battery={"few": (3, 0), "many": (240, 60), **others}))
    first = ask("select product_id, is_leader from rankings where rank = 1")
    assert first.rows() == [("many", bool(others))] * 2
