"""The estimators and tables of Long et al."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import reviewdb
from reviewdb.analysis.ratings import RATINGS, paper
from reviewdb.evaluation import paper_tables

pytest.importorskip("sklearn")
from scipy import sparse, stats

from reviewdb.analysis.ratings.paper.bayes_net import BayesNet
from reviewdb.analysis.ratings.paper.metric_labelling import MetricLabelling

RATE_BATTERY = "own_ratings = map {'battery': battery}"


@pytest.mark.parametrize("estimator", paper.CLASSIFIERS)
def test_they_learn_rated_features_and_leave_the_rest_to_the_default(rate, truth, estimator):
    default = rate(RATE_BATTERY, "counted.date < '2021-01-01'")[0]
    found = rate(estimator=estimator)[0]
    battery = found.filter(feature="battery").join(truth, on="review_id")
    assert set(battery["estimate"]) <= {1, 2, 3, 4, 5}
    assert (battery["estimate"] - battery["battery"]).abs().mean() < 0.4
    assert_frame_equal(found.filter(feature="screen"), default.filter(feature="screen"))


def test_a_guess_does_not_see_its_own_answer(rated, rate):
    # Only its own rating could teach a classifier that this text means one star.
    rated.rows("update internal.counted_reviews set own_ratings = map {'battery': if(review_id = 'hated-7', 1, 5)}")
    found = rate(estimator="svm")[0].filter(review_id="hated-7", feature="battery")
    assert found.select("own_rating", "estimate").row(0) == (1, 5)


def test_they_name_what_they_lack(rated, rate, monkeypatch):
    assert paper_tables(rated.database) == {}
    with pytest.raises(reviewdb.ReviewdbError, match="load rating_<feature> columns, or use --estimator default"):
        rated.run(RATINGS, estimator="svm")
    rate(RATE_BATTERY)
    monkeypatch.setattr(paper, "MOST_REVIEWS", 100)
    with pytest.raises(reviewdb.ReviewdbError, match="up to 100 reviews"):
        paper_tables(rated.database)
    monkeypatch.setattr(paper, "find_spec", lambda name: None)
    with pytest.raises(reviewdb.ReviewdbError, match=r'pip install "\.\[paper\]"'):
        rated.run(RATINGS, estimator="svm")


def test_table_4_equals_a_direct_count(rated, rate, truth):
    rate(RATE_BATTERY)
    spreads, *errors = paper_tables(rated.database).values()
    ranks = rated.database.select("select review_id, rank from comprehensiveness where feature = 'battery'")
    ranked = truth.join(ranks, on="review_id").group_by("product_id").agg(pl.col("battery").sort_by("rank"))["battery"]
    top_20, top_50, everything = ([each[:count].std() for each in ranked] for count in (12, 30, 60))
    expected = (np.mean(top_20), np.mean(top_50), np.mean(everything), stats.ttest_rel(top_20, everything).pvalue)
    assert spreads.select("top_20", "top_50", "all", "p_value").rows() == [pytest.approx(expected, abs=1e-4)]
    svm, bayes_net, table_5, table_6 = errors
    assert svm["all"].item() < 0.1 and bayes_net["all"].item() < 0.3 and svm["constant_all"].item() > 1
    assert table_5.columns == table_6.columns == ["category", "battery", "average"] and table_6["average"].item() < 0.1


def test_the_bayesian_network_finds_what_naive_bayes_cannot():
    present = np.random.default_rng(2).integers(0, 2, (2000, 6))
    given = np.where(present[:, 1] == present[:, 4], 5, 1)
    words = sparse.csr_array(present.astype(float))
    assert (BayesNet(words[:1500], given[:1500]).predict(words[1500:]) == given[1500:]).all()


def test_metric_labelling_uses_the_share_of_positive_sentences_where_words_say_nothing():
    draw = np.random.default_rng(3)
    given, words = draw.integers(1, 6, 900), sparse.csr_array(draw.integers(0, 2, (900, 8)).astype(float))
    shares = (given - 1) / 4
    assert (
        MetricLabelling(words[:700], shares[:700], given[:700]).predict(words[700:], shares[700:]) == given[700:]
    ).all()
