from datetime import date

import numpy as np
import polars as pl
import pytest

import reviewdb
from reviewdb.analysis.ranking.stage import Evidence, rank, rank_products
from tests.support.simulation import corpus, coverage, tallied, warehouse_of


def ranked(*tables, since=None, until=None):
    database = warehouse_of(*tables)
    rank_products(database, "model", since, until)
    return lambda query: database.connection.sql(query).pl()


def order(ask, feature="battery"):
    return ask(f"select product_id from rankings where feature = '{feature}' order by rank").to_series().to_list()


def contests(*rows):
    """Comparisons from (reviewed, winner, loser, count), each in a review of its own, with those reviews."""
    made = [
        (f"{owner}{winner}{loser}{number}", owner, "battery", winner, loser)
        for owner, winner, loser, count in rows
        for number in range(count)
    ]
    frame = pl.DataFrame(made, schema=["review_id", "product_id", "feature", "winner_id", "loser_id"], orient="row")
    return frame.select("review_id", "product_id"), frame


@pytest.mark.parametrize("halo", [0, 0.6])
@pytest.mark.parametrize(("feature_spread", "reviews"), [(0.2, 15), (0.5, 40), (1.0, 40), (0.5, 200)])
def test_intervals_cover_the_true_rank_nine_times_in_ten(feature_spread, reviews, halo):
    assert (
        0.87 <= coverage(*corpus(1, categories=20, feature_spread=feature_spread, reviews=reviews, halo=halo)) <= 0.97
    )


def test_shrinkage_follows_the_corpus():
    def prior_votes(feature_spread):
        nodes = rank(warehouse_of(*corpus(2, products=150, feature_spread=feature_spread)[:3]), Evidence()).nodes
        return nodes.filter(feature="lens").select((pl.col("prior_praise") + pl.col("prior_complaints")).mean()).item()

    assert prior_votes(0.1) > 3 * prior_votes(1.2)


def test_strengths_are_nearer_the_truth_than_raw_shares():
    *tables, truth = corpus(3, products=200, reviews=15)
    rows = rank(warehouse_of(*tables), Evidence()).rankings.join(truth, on=["feature", "product_id"])
    raw = pl.col("praise") / (pl.col("praise") + pl.col("complaints"))
    ours, theirs = (rows.select(pl.corr(each, "truth", method="spearman")).item() for each in ("strength", raw))
    assert ours > theirs + 0.05


@pytest.mark.parametrize("good", [(240, 60), (270, 30), (297, 3)])
@pytest.mark.parametrize("others", [{}, {"poor": (20, 80)}, {"poor": (5, 195), "fair": (50, 50), "awful": (0, 90)}])
def test_three_glowing_reviews_do_not_top_three_hundred_good_ones(good, others):
    ask = ranked(*tallied({"few": (3, 0), "many": good, **others}))
    assert order(ask)[0] == order(ask, "overall")[0] == "many"


def test_three_glowing_mentions_among_many_reviews_do_not_top_three_hundred_good_ones():
    products, reviews, opinions = tallied({"few": (3, 0), "many": (270, 30), "poor": (20, 80)})
    _, more_reviews, more = tallied({"few": (170, 30)}, feature="lens")
    more_reviews, more = (frame.with_columns(review_id="lens " + pl.col("review_id")) for frame in (more_reviews, more))
    assert order(ranked(products, pl.concat([reviews, more_reviews]), pl.concat([opinions, more])))[0] == "many"


def test_clear_evidence_on_a_feature_beats_the_overall_standing():
    products, reviews, opinions, truth = corpus(8, products=12, reviews=400, halo=0.6)
    # The best-liked product gets a battery that three owners in four complain of.
    best = truth.filter(feature="lens").sort("truth")["product_id"][-1]
    is_battery = (pl.col("product_id") == best) & (pl.col("feature") == "battery")
    soured = pl.when(pl.int_range(pl.len()) % 4 == 0).then(1).otherwise(-1)
    opinions = opinions.with_columns(polarity=pl.when(is_battery).then(soured).otherwise("polarity"))
    ask = ranked(products, reviews, opinions)
    assert order(ask, "lens").index(best) < 3
    assert order(ask).index(best) >= 6


def test_a_review_has_one_vote_however_long():
    products, reviews, opinions = tallied({"ranted": (9, 1), "plain": (9, 1)})
    rant = opinions.filter(product_id="ranted", polarity=-1)
    opinions = pl.concat(
        [opinions.with_columns(sentence_no=1), *(rant.with_columns(sentence_no=number) for number in range(2, 40))]
    )
    nodes = ranked(products, reviews, opinions)("from nodes where feature = 'battery' order by product_id")
    assert nodes["negative"].to_list() == [1, 39]
    assert nodes["score"].n_unique() == 1


def test_confidence_is_the_weight():
    products, reviews, opinions = tallied({"a": (10, 0), "b": (10, 0)})
    opinions = opinions.with_columns(confidence=pl.when(product_id="a").then(0.6).otherwise(0.9))
    nodes = ranked(products, reviews, opinions)("from nodes where feature = 'battery' order by product_id")
    assert nodes["praise"].to_list() == pytest.approx([6, 9])


def test_a_product_that_nobody_discusses_is_unranked_with_the_reason():
    products, reviews, opinions = tallied({"a": (5, 1), "b": (1, 5), "silent": (0, 0)})
    opinions = opinions.with_columns(feature=pl.when(product_id="a").then(pl.lit("lens")).otherwise("feature"))
    ask = ranked(products, reviews, opinions)
    assert order(ask) == ["b"]
    assert dict(ask("select product_id, reason from unranked where feature = 'battery'").rows()) == {
        "a": "no review gives an opinion on this feature",
        "silent": "it has no reviews",
    }


def test_input_order_changes_nothing():
    tables = corpus(4, categories=2)[:3]
    shuffled = [table.sample(fraction=1, shuffle=True, seed=5) for table in tables]
    for table in ("rankings", "paper_rankings", "nodes"):
        assert ranked(*tables)(f"from {table}").equals(ranked(*shuffled)(f"from {table}"))


def test_comparisons_separate_products_that_are_otherwise_equal():
    products, reviews, opinions = tallied({"a": (20, 10), "b": (20, 10), "c": (20, 10)})
    more, comparisons = contests(("c", "b", "a", 8))
    ask = ranked(products, pl.concat([reviews, more]), opinions, comparisons)
    assert order(ask) == order(ask, "overall") == ["b", "c", "a"]


def test_owners_bias_earns_a_best_seller_nothing():
    # Owners of either prefer their own three times in four. One has ten times the owners.
    products, reviews, opinions = tallied({"big": (50, 25), "small": (50, 25)})
    more, comparisons = contests(
        ("big", "big", "small", 300),
        ("big", "small", "big", 100),
        ("small", "small", "big", 30),
        ("small", "big", "small", 10),
    )
    ask = ranked(products, pl.concat([reviews, more]), opinions, comparisons)
    big, small = ask("select strength from nodes where feature = 'battery' order by product_id").to_series()
    assert big / small == pytest.approx(1, abs=0.08)
    counts = ask("select positive, negative from edges where feature = 'battery' order by product_id")
    assert counts.rows() == [(300, 100), (30, 10)]


def test_stored_strengths_and_paper_scores_follow_from_the_stored_graph():
    products, reviews, opinions, _ = corpus(6, products=8)
    rng = np.random.default_rng(6)
    pairs = {(f"p{a}", f"p{b}") for a, b in rng.integers(0, 8, (20, 2)) if a != b}
    more, comparisons = contests(*((rng.choice(pair), *pair, rng.integers(1, 6)) for pair in sorted(pairs)))
    ask = ranked(products, pl.concat([reviews, more]), opinions, comparisons)
    nodes, edges = (ask(f"from {table} where feature = 'battery' order by product_id") for table in ("nodes", "edges"))

    beats = np.zeros((8, 8))
    for reviewed, other, wins, losses in edges.select("product_id", "other_id", "wins", "losses").rows():
        beats[int(reviewed[1]), int(other[1])] += wins
        beats[int(other[1]), int(reviewed[1])] += losses
    lost = (nodes["complaints"] + nodes["prior_complaints"]).to_numpy() + beats.sum(axis=0)
    expected = np.linalg.solve(np.diag(lost) - beats, (nodes["praise"] + nodes["prior_praise"]).to_numpy())
    assert nodes["strength"].to_numpy() == pytest.approx(expected, rel=1e-5)

    papers = ask("select score from paper_rankings where feature = 'battery' order by product_id")["score"]
    assert papers.to_list() == pytest.approx(
        reviewdb.prank(nodes, edges, "paper").sort("product_id")["score"].to_list()
    )


def test_stars_and_own_ratings_are_evidence():
    products, reviews, opinions = tallied({"a": (10, 10), "b": (10, 10)})
    database = warehouse_of(products, reviews, opinions)
    database.connection.execute("""
        update internal.counted_reviews set rating = if(product_id = 'a', 5, 2),
            own_ratings = map {'lens': if(product_id = 'a', 1, 5), 'unknown': 3}
    """)
    seen, hidden = (rank(database, Evidence(own_ratings=each)).rankings.filter(rank=1) for each in (True, False))
    assert dict(seen.select("feature", "product_id").rows()) == {"overall": "a", "battery": "a", "lens": "b"}
    assert "lens" not in hidden["feature"]


def test_a_window_ranks_only_its_days_and_history_says_what_moved():
    products, reviews, opinions = tallied({"faded": (30, 10), "steady": (20, 20)})
    is_late = pl.col("review_id").str.starts_with("faded-1") | pl.col("review_id").str.starts_with("steady")
    reviews = reviews.with_columns(date=pl.when(is_late).then(date(2026, 6, 1)).otherwise(date(2026, 5, 31)))
    database = warehouse_of(products, reviews, opinions)
    moves = "select product_id, move, places_gained from ranking_moves where feature = 'battery' order by 1"
    rank_products(database, "model", None, None)
    assert database.connection.sql(moves).fetchall() == []
    rank_products(database, "model", date(2026, 6, 1), date(2026, 6, 1))
    assert database.connection.sql(moves).fetchall() == [("faded", "down", -1), ("steady", "up", 1)]
    assert database.connection.sql("select refresh_no, reviews from refreshes").fetchall() == [(1, 80), (2, 50)]
    with pytest.raises(reviewdb.ReviewdbError, match="window"):
        rank_products(database, "model", date(2030, 1, 1), None)


def test_feature_stats_follow_the_papers_definitions():
    products, reviews, opinions, _ = corpus(7, products=40)
    ask = ranked(products, reviews, opinions)
    stats = {row["feature"]: row for row in ask("from feature_stats").to_dicts()}
    named = opinions.filter(pl.col("feature") != "overall")
    lens = named.filter(feature="lens")
    assert stats["lens"]["sentences"] == len(lens)
    assert stats["lens"]["positive_subjective"] == len(lens.filter(polarity=1))
    assert stats["overall"]["negative_subjective"] == len(opinions.filter(polarity=-1))
    assert stats["lens"]["rff"] == pytest.approx(100 * len(lens) / len(named))
    assert stats["lens"]["importance"] == 100 * len(set(order(ask, "overall")[:4]) & set(order(ask, "lens")[:4])) / 4
