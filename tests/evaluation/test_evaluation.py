import numpy as np
import polars as pl
import pytest

from reviewdb import ReviewdbError
from reviewdb.analysis.ranking.stage import rank_products
from reviewdb.evaluation import evaluate
from reviewdb.progress import silent
from tests.support.simulation import corpus, warehouse_of


@pytest.fixture
def simulated():
    """Sixteen products that cost 1 to 16, with stars."""
    products, reviews, opinions, truth = corpus(0, products=16, reviews=150)
    stars = opinions.filter(feature="overall").select("review_id", rating=3.0 + 2 * pl.col("polarity"))
    products = products.with_columns(price=pl.int_range(1, 17))
    database = warehouse_of(products, reviews.join(stars, on="review_id", how="left"), opinions)
    rank_products(database, "model", None, None)
    return database, truth


def test_own_ratings_are_hidden_from_the_ranking_under_test(simulated):
    database, truth = simulated
    before = database.connection.sql("from rankings where feature = 'lens'").pl()
    # These ratings contradict the text, so a ranking that saw them would agree with them.
    contrary = truth.filter(feature="lens").select("product_id", rating=5 - 4 * pl.col("truth").rank() / 16)
    database.connection.register("contrary", contrary.to_arrow())
    database.connection.execute("""
        update internal.counted_reviews as counted set own_ratings = map {'lens': contrary.rating}
        from contrary where contrary.product_id = counted.product_id
    """)
    rank_products(database, "model", None, None)
    row = evaluate(database, None, silent).row(0, named=True)
    expected = before.join(contrary, on="product_id").select(pl.corr("score", "rating", method="spearman")).item()
    assert (row["check"], row["feature"]) == ("reviewers' ratings", "lens")
    assert row["reviewdb"] == pytest.approx(expected, abs=1e-4)
    assert row["reviewdb"] < -0.5 < row["paper"]


def test_without_ratings_or_experts_it_compares_two_halves(simulated):
    mean = evaluate(simulated[0], None, silent).row(-1, named=True)
    assert (mean["check"], mean["feature"]) == ("split-half stability", "mean")
    assert 0.6 < mean["reviewdb"] < 0.99
    assert mean["paper"] == 0


def test_overlap_with_experts_in_each_price_quartile(simulated, tmp_path):
    database, _ = simulated
    ours = database.connection.sql(
        "from rankings join price_quartiles using (product_id) where feature = 'overall'"
    ).pl()
    # The expert agrees in three quartiles, and reverses the dearest.
    expert = ours.select(Name="product_id", Rank=np.where(ours["quartile"] == 4, 100 - ours["rank"], ours["rank"]))
    expert.write_csv(tmp_path / "expert.csv", separator=";")
    figures = evaluate(database, tmp_path / "expert.csv", silent)
    assert figures["reviewdb"].to_list() == [1, 1, 1, 0, 0.75]
    assert figures["paper"].to_list() == figures["chance"].to_list() == [0.25] * 5

    picks = ours.filter(quartile=1).sort("rank")[[0, 3]].select("product_id")
    assert evaluate(database, picks, silent)["reviewdb"].to_list() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("experts", "message"),
    [({"rank": [1]}, "product_id or name"), ({"name": ["p1"], "score": ["good"]}, "plain number")],
)
def test_a_bad_experts_file_names_its_fix(simulated, experts, message):
    with pytest.raises(ReviewdbError, match=message):
        evaluate(simulated[0], pl.DataFrame(experts), silent)
