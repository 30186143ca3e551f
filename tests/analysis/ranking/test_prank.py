"""Both pRank methods against dense linear algebra that shares nothing with igraph."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import reviewdb
from reviewdb.analysis.ranking import graph


def random_graph(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.integers(1, 25))
    counts = rng.integers(0, 10 ** rng.integers(1, 4), (size, 2)) * (rng.random((size, 2)) > 0.2)
    comparisons = rng.integers(0, 30, (size, size, 2)) * (rng.random((size, size, 1)) < rng.random())
    comparisons[np.arange(size), np.arange(size)] = 0
    nodes = pl.DataFrame({"product_id": range(size), "positive": counts[:, 0], "negative": counts[:, 1]})
    reviewed, other = np.nonzero(comparisons.sum(axis=2))
    positive, negative = comparisons[reviewed, other].T
    edges = pl.DataFrame({"product_id": reviewed, "other_id": other, "positive": positive, "negative": negative})
    return counts, comparisons, nodes, edges


def scores(ranking):
    return ranking.sort("product_id")["score"].to_numpy()


def test_the_paper_method_gives_table_2():
    nodes = pl.DataFrame({"product_id": list("ABCD"), "positive": [34, 2, 3, 4], "negative": [100, 0, 0, 0]})
    edges = pl.DataFrame(
        {"product_id": list("BBBA"), "other_id": list("ACDC"), "positive": [3, 7, 3, 2], "negative": [0, 2, 0, 0]}
    )
    ranking = reviewdb.prank(nodes, edges, method="paper")
    assert ranking["product_id"].to_list() == list("BDCA")
    assert ranking["score"].to_list() == pytest.approx([0.820731, 0.072917, 0.053571, 0.052781], abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_the_paper_method_matches_power_iteration(seed):
    counts, comparisons, nodes, edges = random_graph(seed)
    matrix = (comparisons[..., 0] / np.maximum(comparisons[..., 1], 1)).T + np.diag(
        counts[:, 0] / np.maximum(counts[:, 1], 1)
    )
    matrix[matrix.sum(axis=1) == 0] = 1
    matrix /= matrix.sum(axis=1, keepdims=True)
    expected = np.full(len(counts), 1 / len(counts))
    for _ in range(300):
        expected = 0.15 / len(counts) + 0.85 * expected @ matrix
    assert scores(reviewdb.prank(nodes, edges, method="paper")) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_the_default_method_solves_the_balance_equations(seed):
    counts, comparisons, nodes, edges = random_graph(seed)
    beats = comparisons[..., 0] + comparisons[..., 1].T
    # What a product loses, times its strength, equals what it wins, each win times the loser's strength.
    strengths = np.linalg.solve(np.diag(counts[:, 1] + 1 + beats.sum(axis=0)) - beats, counts[:, 0] + 1)
    assert scores(reviewdb.prank(nodes, edges)) == pytest.approx(strengths / (1 + strengths), abs=1e-6)


def test_graphs_solved_together_get_what_they_get_alone():
    parts = [random_graph(seed)[2:] for seed in range(6)]
    nodes, edges = (
        pl.concat(part[side].with_columns(feature=number) for number, part in enumerate(parts)) for side in (0, 1)
    )
    nodes, edges = graph.numbered(nodes, edges, ["feature"])
    strengths = graph.strengths(
        nodes.select(wins=pl.col("positive") + 1.0, losses=pl.col("negative") + 1.0),
        edges.with_columns(wins=pl.col("positive") * 1.0, losses=pl.col("negative") * 1.0),
    )
    visits = graph.paper_visits(nodes, edges)
    papers = nodes.with_columns(visits).select(pl.col("visits") / pl.col("visits").sum().over("feature")).to_series()
    for method, together in [("paper", papers), ("prank", strengths / (1 + strengths))]:
        alone = np.concatenate([scores(reviewdb.prank(*part, method=method)) for part in parts])
        assert together.to_numpy() == pytest.approx(alone, abs=1e-6)


def test_comparisons_may_far_outnumber_opinions():
    nodes = pl.DataFrame({"product_id": ["a", "b"], "positive": [0, 0], "negative": [0, 0]})
    edges = pl.DataFrame({"product_id": ["a"], "other_id": ["b"], "positive": [30_000], "negative": [10_000]})
    assert scores(reviewdb.prank(nodes, edges)) == pytest.approx([0.6, 1 / 3], abs=1e-4)


def test_equal_products_share_a_rank_and_any_frame_will_do():
    nodes = pd.DataFrame({"product_id": list("cba"), "positive": [1, 9, 9], "negative": [9, 1, 1]})
    assert reviewdb.prank(nodes).select("product_id", "rank").rows() == [("a", 1), ("b", 1), ("c", 3)]
    assert reviewdb.prank(pl.from_pandas(nodes).to_arrow()).equals(reviewdb.prank(nodes))


def test_a_product_known_only_from_edges_is_ranked():
    nodes = pl.DataFrame({"product_id": ["a"], "positive": [5], "negative": [5]})
    edges = pl.DataFrame({"product_id": ["a"], "other_id": ["b"], "positive": [0], "negative": [8]})
    assert reviewdb.prank(nodes, edges)["product_id"].to_list() == ["b", "a"]


def test_no_products_give_no_ranks():
    nodes = pl.DataFrame(schema={"product_id": pl.String, "positive": pl.Int64, "negative": pl.Int64})
    assert reviewdb.prank(nodes).shape == (0, 3)


@pytest.mark.parametrize("count", [-1, None, float("nan"), float("inf"), "many"])
def test_a_count_that_is_no_count_is_refused(count):
    with pytest.raises(reviewdb.ReviewdbError, match="at least 0"):
        reviewdb.prank(pl.DataFrame({"product_id": ["a"], "positive": [count], "negative": [1]}))
