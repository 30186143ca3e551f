"""The ranking model, on made-up corpora whose truth is known."""

from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest

import reviewdb
from reviewdb.analysis.ranking import RANKING, VOTES, stage
from tests.support.simulation import coverage, ranked, simulated, tallied


def order(ask, feature="battery"):
    return ask(f"select product_id from rankings where feature = '{feature}' order by rank, 1").to_series().to_list()


def column(ask, name, feature="battery"):
    return dict(ask(f"select product_id, {name} from nodes where feature = '{feature}'").rows())


@pytest.mark.parametrize(
    "kind", [{"spread": 0.2, "reviews": 15}, {"spread": 1.0, "mood": 0.6}, {"halo": 0, "reviews": 100}]
)
def test_intervals_cover_the_true_rank_nine_times_in_ten(empty, kind):
    assert 0.88 <= coverage(empty, simulated(1, categories=15, **kind)) <= 0.98


def test_scores_are_nearer_the_truth_than_raw_shares(empty):
    corpus = simulated(3, products=200, reviews=15)
    rows = ranked(empty, corpus)("from nodes where mentions > 0").join(corpus.truth, on=["feature", "product_id"])
    raw = pl.col("praise") / (pl.col("praise") + pl.col("complaints"))
    ours, theirs = (rows.select(pl.corr(each, "truth", method="spearman")).item() for each in ("score", raw))
    assert ours > theirs + 0.05


def test_each_feature_gets_the_halo_that_it_has(empty):
    ask = ranked(empty, simulated(2, products=200, reviews=100, halo=[1, 0, -1]))
    halos = dict(ask("select feature, halo from feature_stats").rows())
    # The battery's true correlation with quality is 0.7 / hypot(0.7, 0.5).
    assert [halos["battery"], halos["lens"], halos["screen"]] == pytest.approx([0.81, 0, 0], abs=0.13)
    scores = ask("from rankings").pivot("feature", index="product_id", values="score")
    lens, screen = (scores.select(pl.corr(each, "overall")).item() for each in ("lens", "screen"))
    assert abs(lens) < 0.3 and screen < -0.5


def test_a_best_liked_product_is_not_ranked_high_on_its_one_fault(empty):
    corpus = simulated(8, products=12, reviews=400, mood=0.6)
    best = corpus.truth.filter(feature="overall").sort("truth")["product_id"][-1]
    is_battery = (pl.col("product_id") == best) & (pl.col("feature") == "battery")
    mostly_complaints = pl.when(pl.int_range(pl.len()) % 4 == 0).then(1).otherwise(-1)
    corpus = corpus.with_columns("opinions", polarity=pl.when(is_battery).then(mostly_complaints).otherwise("polarity"))
    ask = ranked(empty, corpus)
    assert order(ask, "overall").index(best) < 2
    assert order(ask).index(best) >= 6


def test_a_review_has_one_vote_however_long_weighted_by_its_confidence(empty):
    corpus = tallied(battery={"ranted": (9, 1), "plain": (9, 1), "unsure": (9, 1)})
    rant = corpus.opinions.filter(product_id="ranted", polarity=-1)
    corpus = replace(corpus, opinions=pl.concat([corpus.opinions, *[rant] * 38])).with_columns(
        "opinions", sentence_no=pl.int_range(pl.len()), confidence=pl.when(product_id="unsure").then(0.5).otherwise(1)
    )
    ask = ranked(empty, corpus)
    assert column(ask, "negative") == {"ranted": 39, "plain": 1, "unsure": 1}
    assert column(ask, "praise") == {"ranted": 9, "plain": 9, "unsure": 4.5}
    assert column(ask, "complaints") == {"ranted": 1, "plain": 1, "unsure": 0.5}


def test_copies_and_complaints_of_the_seller_change_no_other_score(empty):
    counts = {"a": (30, 10), "b": (25, 15)}
    query = "from rankings where feature <> 'delivery' order by all"
    before = ranked(empty, tallied(battery=counts))(query)
    corpus = tallied(battery=counts, lens={"b": (20, 0)}, delivery={"a": (0, 40), "b": (9, 0)})
    is_on = pl.col("review_id").str.contains
    ask = ranked(empty, corpus.with_columns("reviews", is_copy=is_on("lens"), rating=pl.when(is_on("deliv")).then(1)))
    assert ask(query).equals(before)
    assert order(ask, "delivery") == ["b", "a"]


def test_stars_without_opinions_count_overall_and_dilute_no_feature(empty):
    corpus = tallied(battery={"a": (36, 4), "b": (36, 4), "c": (20, 20)})
    silent = pl.DataFrame({"review_id": np.arange(400).astype(str), "product_id": "a", "rating": 5})
    ask = ranked(empty, corpus.with_reviews(silent))
    assert column(ask, "mentions", "overall") == {"a": 440, "b": 40, "c": 40}
    assert order(ask, "overall") == order(ask) == ["a", "b", "c"]


def test_own_ratings_are_evidence_on_their_feature(empty):
    corpus = tallied(battery={"a": (10, 10), "b": (10, 10)})
    ask = ranked(empty, corpus.with_columns("reviews", rating=pl.when(product_id="a").then(5).otherwise(2)))
    assert (order(ask, "overall"), order(ask, "lens")) == (["a", "b"], [])
    empty.rows("update internal.counted_reviews set own_ratings = map {'lens': 6 - rating, 'unknown': 3}")
    empty.run(VOTES, RANKING)
    assert (order(ask, "overall"), order(ask, "lens")) == (["a", "b"], ["b", "a"])


def test_neither_input_order_nor_batches_change_anything(empty, monkeypatch):
    corpus = simulated(4, categories=2)
    shuffled = {
        table: getattr(corpus, table).sample(fraction=1, shuffle=True, seed=5)
        for table in ("products", "reviews", "opinions")
    }

    def results(each):
        ask = ranked(empty, each)
        return [ask(f"from {table}").rows() for table in ("rankings", "paper_rankings", "nodes", "feature_stats")]

    first = results(corpus)
    monkeypatch.setattr(stage, "RANKS_IN_BATCH", 50)
    assert results(replace(corpus, **shuffled)) == first


def test_comparisons_separate_products_that_are_otherwise_equal(empty):
    corpus = tallied(battery=dict.fromkeys("abc", (20, 10))).with_comparisons(("c", "b", "a", 8))
    ask = ranked(empty, corpus)
    assert order(ask) == order(ask, "overall") == ["b", "c", "a"]


def test_owners_bias_earns_a_best_seller_nothing(empty):
    # Owners of either prefer their own three times in four. One has ten times the owners.
    corpus = tallied(battery={"big": (50, 25), "small": (50, 25)}).with_comparisons(
        ("big", "big", "small", 300),
        ("big", "small", "big", 100),
        ("small", "small", "big", 30),
        ("small", "big", "small", 10),
    )
    ask = ranked(empty, corpus)
    strengths = column(ask, "strength")
    assert strengths["big"] / strengths["small"] == pytest.approx(1, abs=0.08)
    counts = ask("select positive, negative from edges where feature = 'battery' order by product_id")
    assert counts.rows() == [(300, 100), (30, 10)]


def test_stored_strengths_and_paper_scores_follow_from_the_stored_graph(empty):
    rng = np.random.default_rng(6)
    # Two of the eight are never compared.
    pairs = sorted({(f"p{a}", f"p{b}") for a, b in rng.integers(0, 6, (20, 2)) if a != b})
    rows = [(str(rng.choice(pair)), *pair, rng.integers(1, 6)) for pair in pairs]
    ask = ranked(empty, simulated(6, products=8).with_comparisons(*rows))
    nodes, edges = (ask(f"from {table} where feature = 'battery' order by product_id") for table in ("nodes", "edges"))

    beats = np.zeros((8, 8))
    for reviewed, other, wins, losses in edges.select("product_id", "other_id", "wins", "losses").rows():
        beats[int(reviewed[1]), int(other[1])] += wins
        beats[int(other[1]), int(reviewed[1])] += losses
    lost = (nodes["complaints"] + nodes["prior_complaints"]).to_numpy() + beats.sum(axis=0)
    expected = np.linalg.solve(np.diag(lost) - beats, (nodes["praise"] + nodes["prior_praise"]).to_numpy())
    assert nodes["strength"].to_numpy() == pytest.approx(expected, rel=1e-5)

    papers = ask("select score from paper_rankings where feature = 'battery' order by product_id")["score"]
    assert papers.to_list() == pytest.approx(reviewdb.prank(nodes, edges, "paper").sort("product_id")["score"])


def test_a_window_ranks_only_its_days_and_history_says_what_moved(empty):
    is_late = pl.col("review_id").str.contains("faded battery -1|steady")
    corpus = tallied(battery={"faded": (30, 10), "steady": (20, 20)})
    corpus = corpus.with_columns("reviews", date=pl.when(is_late).then(date(2026, 6, 1)).otherwise(date(2026, 5, 31)))
    moves = "select product_id, move, places_gained from ranking_moves where feature = 'battery' order by 1"
    assert ranked(empty, corpus)(moves).is_empty()
    empty.run(RANKING, since=date(2026, 6, 1), until=date(2026, 6, 1))
    assert empty.rows(moves) == [("faded", "down", -1), ("steady", "up", 1)]
    assert empty.rows("select refresh_no, reviews from refreshes") == [(1, 80), (2, 50)]
    with pytest.raises(reviewdb.ReviewdbError, match="window"):
        empty.run(RANKING, since=date(2030, 1, 1))


def test_feature_stats_follow_the_papers_definitions(empty):
    corpus = simulated(7, products=40, reviews=300)
    ask = ranked(empty, corpus)
    stats = {row["feature"]: row for row in ask("from feature_stats").to_dicts()}
    named = corpus.opinions.filter(pl.col("feature") != "overall")
    lens = named.filter(feature="lens")
    assert stats["lens"]["sentences"] == len(lens)
    assert stats["lens"]["positive_subjective"] == len(lens.filter(polarity=1))
    assert stats["overall"]["negative_subjective"] == len(corpus.opinions.filter(polarity=-1))
    assert stats["lens"]["rff"] == pytest.approx(100 * len(lens) / len(named))
    assert stats["lens"]["importance"] == 100 * len(set(order(ask, "overall")[:4]) & set(order(ask, "lens")[:4])) / 4
    # With no comparisons the paper's method ties every product, so its overlap is that of chance.
    assert stats["lens"]["paper_importance"] == pytest.approx(10)
