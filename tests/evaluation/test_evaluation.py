import numpy as np
import polars as pl
import pytest

from reviewdb import ReviewdbError
from reviewdb.analysis.ranking import RANKING, VOTES
from reviewdb.evaluation import evaluate
from reviewdb.progress import silent
from tests.support.simulation import ranked, simulated

# Sixteen products that cost 1 to 16.
CORPUS = simulated(0, products=16, reviews=300).with_columns("products", price=pl.int_range(1, 17))


@pytest.fixture
def database(empty):
    ranked(empty, CORPUS)
    return empty.database


def test_own_ratings_are_hidden_from_the_ranking_under_test(empty, database):
    before = database.select("from nodes where feature = 'lens'")
    # These ratings contradict the text, so a ranking that saw them would agree with them.
    contrary = CORPUS.truth.filter(feature="lens").select("product_id", rating=5 - 4 * pl.col("truth").rank() / 16)
    database.execute(
        "update internal.counted_reviews as counted set own_ratings = map {'lens': contrary.rating}"
        " from contrary where contrary.product_id = counted.product_id",
        contrary=contrary,
    )
    empty.run(VOTES, RANKING)
    row = evaluate(database, None, silent).row(0, named=True)
    expected = before.join(contrary, on="product_id").select(pl.corr("score", "rating", method="spearman")).item()
    assert (row["check"], row["feature"]) == ("reviewers' ratings", "lens")
    assert row["reviewdb"] == pytest.approx(expected, abs=1e-4)
    assert row["reviewdb"] < -0.5 < row["paper"]


def test_without_ratings_or_experts_it_compares_two_halves(database):
    mean = evaluate(database, None, silent).row(-1, named=True)
    assert (mean["check"], mean["feature"]) == ("split-half stability", "mean")
    assert 0.6 < mean["reviewdb"] < 0.99
    assert mean["paper"] == 0


def test_overlap_with_experts_in_each_price_quartile(database, tmp_path):
    ours = database.select("from rankings join price_quartiles using (product_id) where feature = 'overall'")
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
def test_a_bad_experts_file_names_its_fix(empty, experts, message):
    with pytest.raises(ReviewdbError, match=message):
        evaluate(empty.database, pl.DataFrame(experts), silent)
