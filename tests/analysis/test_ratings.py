import random
import subprocess
import sys
from datetime import date

import duckdb
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import reviewdb
from reviewdb import demo
from reviewdb.analysis import ratings
from reviewdb.analysis.ratings import batches, ordinal, paper, weights
from reviewdb.pipeline.refresh import RefreshOptions, is_fresh, refresh
from reviewdb.progress import silent
from reviewdb.storage.database import Database

DOMAIN = """
[features.battery]
words = ["battery"]

[features.screen]
words = ["screen"]

[features.strap]
words = ["strap"]
"""
VERDICTS = {1: "terrible and useless", 2: "poor", 3: "there", 4: "good", 5: "excellent and perfect"}
# Each made-up product's usual rating of its battery and its screen.
PRODUCTS = {"lasting": (5, 2), "bright": (2, 5), "loved": (5, 5), "hated": (1, 1)}
SPANISH = "La batería es muy mala y la pantalla no funciona, por lo que no lo recomiendo a nadie."


def made_up_reviews(each=60):
    draw, rows = random.Random(3), []
    for product, usual in PRODUCTS.items():
        for number in range(each):
            battery, screen = (min(5, max(1, rating + draw.choice([-1, 0, 0, 1]))) for rating in usual)
            text = f"The battery is {VERDICTS[battery]}. The screen is {VERDICTS[screen]}. It came in {number} days."
            rows.append((f"{product}-{number}", product, text, date(2020 + number % 2, 1, 1), battery, screen))
    return pl.DataFrame(rows, ["review_id", "product_id", "text", "date", "battery", "screen"], orient="row")


REVIEWS = made_up_reviews()


def build(folder, reviews):
    (folder / "domain.toml").write_text(DOMAIN)
    warehouse = reviewdb.open(folder / "reviews.duckdb", threads=1)
    warehouse.build(reviews.drop("battery", "screen"), domain=folder / "domain.toml", labeller="rules")
    return warehouse


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    foreign = pl.DataFrame({"review_id": ["es-1", "es-2"], "product_id": ["hated", "unread"], "text": SPANISH})
    return build(tmp_path_factory.mktemp("ratings"), pl.concat([REVIEWS, foreign], how="diagonal"))


@pytest.fixture
def database(warehouse, tmp_path):
    (tmp_path / "copy.duckdb").write_bytes(warehouse.path.read_bytes())
    with duckdb.connect(tmp_path / "copy.duckdb") as connection:
        connection.register("truth", REVIEWS.to_arrow())
        yield Database(connection)


def give(database, assignment, where="true"):
    """Give reviews stars or own ratings, made from the true ones."""
    database.connection.execute(
        f"update internal.counted_reviews as counted set {assignment} from truth"
        f" where truth.review_id = counted.review_id and ({where})"
    )


def estimated(database, *arguments):
    ratings.score_texts(database)
    ratings.estimate_ratings(database, *arguments)
    return [database.connection.sql(f"from {name} order by all").pl() for name in ("review_ratings", "feature_ratings")]


def by_product(frame, feature, column="estimate"):
    return dict(frame.filter(feature=feature).select("product_id", column).iter_rows())


def test_every_review_has_one_row_for_each_feature(warehouse):
    found = warehouse.sql("from review_ratings")
    assert len(found) == found.n_unique(["review_id", "feature"]) == 3 * (len(REVIEWS) + 2)
    assert found["estimate"].is_between(1, 5).all()
    is_named = (pl.col("feature") != "strap") & ~pl.col("review_id").str.starts_with("es-")
    assert found.select((pl.col("mentioned") == is_named).all()).item()


def test_text_alone_tells_features_and_products_apart(warehouse):
    found = warehouse.sql("from feature_ratings")
    battery, screen = by_product(found, "battery"), by_product(found, "screen")
    assert battery["hated"] < battery["bright"] < battery["lasting"] < battery["loved"]
    assert battery["lasting"] > screen["lasting"] + 0.5 and screen["bright"] > battery["bright"] + 0.5
    assert battery["hated"] < 2.2 and battery["loved"] > 4.2
    assert found.select(pl.col("estimate").is_between("estimate_low", "estimate_high").all()).item()


def test_a_review_in_another_language_is_estimated_from_its_peers_and_not_counted(warehouse):
    assert warehouse.sql("select max(estimate) from review_ratings where review_id = 'es-1'").item() < 3.2
    assert by_product(warehouse.sql("from feature_ratings"), "battery", "reviews") == dict.fromkeys(PRODUCTS, 60)


def test_stars_move_the_estimate(database):
    give(database, "rating = if(counted.date < '2021-01-01', 1, 5)")
    found = estimated(database)[0].join(REVIEWS, on="review_id").filter(feature="strap", product_id="lasting")
    one_star, five_stars = found.group_by("date").agg(pl.mean("estimate")).sort("date")["estimate"]
    assert one_star + 1 < five_stars


def test_it_learns_from_own_ratings_and_keeps_them(database):
    def error(found):
        hidden = found.filter(pl.col("own_rating").is_null(), feature="strap")
        return hidden.join(REVIEWS, on="review_id").select((pl.col("estimate") - 2).abs().mean()).item()

    before = error(estimated(database)[0])
    give(database, "own_ratings = map {'strap': 2, 'unknown': 5}", "counted.date < '2021-01-01'")
    reviews, products = estimated(database)
    assert error(reviews) < 0.5 < 1 < before
    assert reviews["own_rating"].drop_nulls().to_list() == [2] * 120
    assert by_product(products, "strap", "own_ratings") == dict.fromkeys(PRODUCTS, 30)
    assert by_product(products, "strap") == pytest.approx(dict.fromkeys(PRODUCTS, 2), abs=0.3)


@pytest.mark.parametrize("estimator", ratings.ESTIMATORS)
def test_an_estimate_does_not_see_its_own_answer(database, estimator):
    if estimator != "default":
        pytest.importorskip("sklearn")
    give(database, "own_ratings = map {'battery': battery}, rating = screen")
    before = estimated(database, estimator)[0].drop("own_rating")
    for answer in ("map {'battery': 1}", "null"):
        give(database, f"own_ratings = {answer}", "truth.review_id = 'loved-7'")
        after = estimated(database, estimator)[0].drop("own_rating")
        assert_frame_equal(after.filter(review_id="loved-7"), before.filter(review_id="loved-7"), check_exact=True)
        assert estimator != "default" or not after.equals(before)


def test_a_fully_rated_product_has_its_reviewers_mean_and_the_usual_interval(database):
    give(database, "own_ratings = map {'battery': battery}")
    found = estimated(database)[1].filter(product_id="bright", feature="battery").row(0, named=True)
    given = REVIEWS.filter(product_id="bright")["battery"]
    assert found["estimate"] == round(given.mean(), 2)
    margin = 1.645 * given.std() / len(given) ** 0.5
    assert (found["estimate_low"], found["estimate_high"]) == pytest.approx(
        (given.mean() - margin, given.mean() + margin), abs=0.015
    )


def test_one_review_gives_a_wide_interval(database):
    database.connection.execute("delete from internal.counted_reviews where review_id <> 'lasting-0'")
    found = estimated(database)[1]
    assert len(found) == 3 and (found["estimate_high"] - found["estimate_low"]).min() > 1.5


def test_products_are_rated_on_the_date_window_alone(database):
    windowed = estimated(database, "default", date(2021, 1, 1))
    assert len(windowed[0]) == 3 * (len(REVIEWS) + 2)
    database.connection.execute("delete from internal.counted_reviews where date is distinct from '2021-01-01'")
    assert_frame_equal(windowed[1], estimated(database)[1])


def test_neither_batches_nor_row_order_nor_threads_matter(database, monkeypatch):
    give(database, "own_ratings = map {'battery': battery}, rating = screen", "screen <> battery")
    before = estimated(database)
    for table in ("internal.counted_reviews", "opinions", "internal.text_scores"):
        database.connection.execute(f"create or replace table {table} as from {table} as each order by hash(each)")
    database.connection.execute("set threads = 3")
    monkeypatch.setattr(batches, "BATCH_REVIEWS", 70)
    for found, expected in zip(estimated(database), before, strict=True):
        assert_frame_equal(found, expected, check_exact=True)


def test_a_product_larger_than_a_batch_is_rated_whole(database, monkeypatch):
    before = estimated(database)
    monkeypatch.setattr(batches, "BATCH_REVIEWS", 40)
    after = estimated(database)
    assert len(after[0]) == len(before[0])
    assert_frame_equal(after[1], before[1], abs_tol=0.15)


def test_loads_edits_and_removals_equal_a_build_from_scratch(tmp_path_factory):
    reviews = REVIEWS.with_columns(rating_battery="battery")
    grown = build(
        tmp_path_factory.mktemp("grown"), reviews[:200].with_columns(pl.col("text").str.replace("good", "bad"))
    )
    grown.load(reviews.drop("battery", "screen"))
    grown.remove(products=["bright"])
    fresh = build(tmp_path_factory.mktemp("fresh"), reviews.filter(pl.col("product_id") != "bright"))
    for name in ("review_ratings", "feature_ratings", "comprehensiveness", "feature_vocabulary"):
        assert_frame_equal(
            grown.sql(f"from {name} order by all"), fresh.sql(f"from {name} order by all"), check_exact=True
        )
    assert len(grown.sql("from internal.text_scores")) == len(fresh.sql("from internal.text_scores"))


def test_no_reviews_give_no_ratings(database):
    database.connection.execute("delete from internal.counted_reviews")
    assert [len(each) for each in estimated(database)] == [0, 0]


def test_an_unknown_estimator_is_refused_with_the_choices(database):
    with pytest.raises(reviewdb.ReviewdbError, match="choose from default, svm, bayes-net"):
        ratings.estimate_ratings(database, "magic")


def test_the_default_imports_nothing_heavy():
    check = "import sys, reviewdb.analysis.ratings, reviewdb.analysis.selection; print({'sklearn', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout.strip() == "set()"


def test_both_labellers_have_a_model_for_each_column_of_word_weights():
    names = pl.read_parquet(weights.WORDS_FILE).columns[1:]
    for labeller in ("model", "rules"):
        assert set(weights.models(labeller)) == {(name, with_stars) for name in names for with_stars in (False, True)}


def test_the_fit_equals_scikit_learns_logistic_regression():
    linear_model = pytest.importorskip("sklearn.linear_model")
    draw = np.random.default_rng(0)
    signals = np.vstack([np.ones(400), draw.normal(size=(3, 400))])
    given = np.clip(np.rint(3 + signals[1] - signals[2] / 2 + draw.normal(size=400)), 1, 5)
    fitted = ordinal.fit(signals, given, np.zeros((4, 4)), firmness=2)
    for step, found in enumerate(fitted, 1):
        oracle = linear_model.LogisticRegression(C=1 / 2, fit_intercept=False, tol=1e-8).fit(signals.T, given > step)
        assert found == pytest.approx(oracle.coef_[0], abs=1e-3)


def test_the_mean_variance_and_median_are_those_of_the_distribution():
    shares = np.random.default_rng(1).dirichlet(np.full(5, 0.5), 500).T
    chances, scale = 1 - shares.cumsum(axis=0)[:4], np.arange(1, 6)
    assert ordinal.mean(chances) == pytest.approx(scale @ shares)
    assert ordinal.variance(chances) == pytest.approx(scale**2 @ shares - (scale @ shares) ** 2)
    least_error = 1 + np.argmin(np.abs(scale[:, None] - scale) @ shares, axis=0)
    assert (np.rint(ordinal.median(chances).round(2)) == least_error).all()


@pytest.mark.parametrize("estimator", ratings.ESTIMATORS[1:])
def test_the_papers_estimators_learn_rated_features_and_leave_the_rest_to_the_default(database, estimator):
    pytest.importorskip("sklearn")
    with pytest.raises(reviewdb.ReviewdbError, match="load rating_<feature> columns, or use --estimator default"):
        ratings.estimate_ratings(database, estimator)
    give(database, "own_ratings = map {'battery': battery}", "counted.date < '2021-01-01'")
    found, default = estimated(database, estimator)[0], estimated(database)[0]
    battery = found.filter(feature="battery").join(REVIEWS, on="review_id")
    assert set(battery["estimate"]) <= {1, 2, 3, 4, 5}
    assert (battery["estimate"] - battery["battery"]).abs().mean() < 0.4
    assert_frame_equal(found.filter(feature="screen"), default.filter(feature="screen"))


def test_the_papers_estimators_name_the_extra_and_their_limit(database, monkeypatch):
    give(database, "own_ratings = map {'battery': battery}")
    monkeypatch.setattr(paper, "MOST_REVIEWS", 100)
    with pytest.raises(reviewdb.ReviewdbError, match="up to 100 reviews"):
        ratings.paper_tables(database)
    monkeypatch.setattr(paper, "find_spec", lambda name: None)
    with pytest.raises(reviewdb.ReviewdbError, match=r'pip install "\.\[paper\]"'):
        ratings.estimate_ratings(database, "svm")


def test_the_papers_tables_need_feature_ratings(database):
    assert ratings.paper_tables(database) == {}


def test_table_4_equals_a_direct_count(database):
    stats = pytest.importorskip("scipy.stats")
    give(database, "own_ratings = map {'battery': battery}")
    spreads, *errors = ratings.paper_tables(database).values()
    ranked = database.connection.sql(
        "select list(battery order by rank) from comprehensiveness join truth using (review_id, product_id)"
        " where feature = 'battery' group by product_id"
    ).fetchall()
    top_20, top_50, everything = ([np.std(each[:count], ddof=1) for (each,) in ranked] for count in (12, 30, 60))
    expected = (np.mean(top_20), np.mean(top_50), np.mean(everything), stats.ttest_rel(top_20, everything).pvalue)
    assert spreads.select("top_20", "top_50", "all", "p_value").rows() == [pytest.approx(expected, abs=1e-4)]
    svm, bayes_net, table_5, table_6 = errors
    assert svm["all"].item() < 0.1 and bayes_net["all"].item() < 0.3 and svm["constant_all"].item() > 1
    assert table_5.columns == table_6.columns == ["category", "battery", "average"] and table_6["average"].item() < 0.1


def test_the_bayesian_network_finds_what_naive_bayes_cannot():
    sparse = pytest.importorskip("scipy.sparse")
    from reviewdb.analysis.ratings.paper.bayes_net import BayesNet

    present = np.random.default_rng(2).integers(0, 2, (2000, 6))
    given = np.where(present[:, 1] == present[:, 4], 5, 1)
    words = sparse.csr_array(present.astype(float))
    assert (BayesNet(words[:1500], given[:1500]).predict(words[1500:]) == given[1500:]).all()


def test_metric_labelling_uses_the_share_of_positive_sentences_where_words_say_nothing():
    sparse = pytest.importorskip("scipy.sparse")
    from reviewdb.analysis.ratings.paper.metric_labelling import MetricLabelling

    draw = np.random.default_rng(3)
    given, words = draw.integers(1, 6, 900), sparse.csr_array(draw.integers(0, 2, (900, 8)).astype(float))
    shares = (given - 1) / 4
    assert (
        MetricLabelling(words[:700], shares[:700], given[:700]).predict(words[700:], shares[700:]) == given[700:]
    ).all()


def test_each_category_is_rated_on_its_own_domain(database):
    for statement in (
        "update products set category = 'inns' where product_id = 'loved'",
        "update products set category = 'foreign' where product_id = 'unread'",
        "insert into category_domains values ('inns', 'hotels'), ('foreign', 'single')",
        "insert into features (domain, feature, label, position) values"
        " ('hotels', 'pets', 'Pets', 1), ('hotels', 'rooms', 'Rooms', 2), ('single', 'taste', 'Taste', 1)",
        "insert into internal.matched_texts select 'hotels', text_no, '' from internal.counted_reviews"
        " where product_id = 'loved'",
    ):
        database.connection.execute(statement)
    reviews, products = estimated(database)
    found = dict(reviews.group_by("product_id").agg(pl.col("feature").unique().sort()).iter_rows())
    assert (found["loved"], found["unread"]) == (["pets", "rooms"], ["taste"])
    assert found["hated"] == ["battery", "screen", "strap"]
    assert products.filter(product_id="loved")["estimate"].min() > 4


def test_the_estimator_is_remembered_and_another_one_makes_a_refresh_due(database):
    pytest.importorskip("sklearn")
    give(database, "own_ratings = map {'battery': battery}")
    assert not is_fresh(database, RefreshOptions(estimator="bayes-net"))
    refresh(database, RefreshOptions(estimator="bayes-net"), silent)
    assert is_fresh(database, RefreshOptions()) and RefreshOptions().estimator_for(database) == "bayes-net"
    found = database.connection.sql("from review_ratings where feature = 'battery'").pl()
    assert set(found["estimate"]) <= {1, 2, 3, 4, 5}


def test_refitting_sees_what_a_refresh_does(demo_file):
    training = pytest.importorskip("reviewdb.training.ratings")
    reviews, products = (pl.read_csv(file, infer_schema=False) for file in (demo.REVIEWS, demo.PRODUCTS))
    database = training.labelled(reviews, products, demo.DOMAIN, "model")
    for table in ("opinions", "internal.text_scores"):
        query = f"from {table} order by all"
        assert database.connection.sql(query).fetchall() == reviewdb.open(demo_file).sql(query).rows() != []
