"""Themes, found by the shipped model in made-up reviews whose faults are known."""

import math
import random
import shutil

import duckdb
import polars as pl
import pytest

import reviewdb
from reviewdb.analysis.themes import stage
from reviewdb.analysis.themes.stage import PROBLEMS
from tests.support.warehouse import build, open_warehouse

SAID = {
    "leak": [
        "The lid leaks.",
        "Sadly the lid leaked in my bag.",
        "Water leaks from the lid.",
        "It is leaking everywhere.",
    ],
    "handle": ["The handle snapped off.", "After a week the handle snapped.", "My handle has snapped in two."],
    "rust": ["There is rust on the base.", "The base rusted quickly.", "I found rust on the base today."],
    "timer": ["I wish it had a timer.", "Please add a timer.", "It would be nice to have a timer."],
    "boil": ["It boils water quickly.", "Great kettle, it boils quickly.", "I love that it boils so quickly."],
    "look": ["The glass looks elegant.", "Lovely elegant design.", "It is very elegant on the counter."],
    "whistle": ["The whistle is horribly shrill.", "Its shrill whistle hurts my ears.", "Awful shrill whistle."],
    "small": ["The spout is too small.", "Sadly the spout is far too small.", "Its spout is much too small."],
    "large": ["The spout is too large.", "Sadly the spout is far too large.", "Its spout is much too large."],
    "dead": ["It stopped working.", "Sadly it has stopped working.", "It stopped working after a week."],
    "rival": ["The lid of my old Bolt K9 leaked all the time."],
    "fente": ["Le couvercle est cassé.", "Hélas, le couvercle est déjà cassé.", "Couvercle cassé, je suis déçu."],
}
PRODUCTS = {"product_id": ["acme", "bolt"], "name": ["Acme K1", "Bolt K9"]}
STARS = {"rival": 5, "timer": 4, "boil": 5, "look": 5, "handle": 1, "whistle": 1}
FILLERS = ["I bought it for the {}.", "We keep it in the {}.", "It stands in our {}."]
PLACES = ["office", "kitchen", "cabin", "workshop", "caravan", "studio", "garage", "flat", "library", "boat"]
CORPUS = {
    "acme": {"leak": 40, "handle": 12, "rust": 10, "timer": 10, "boil": 60, "look": 30, "whistle": 2, "rival": 3},
    "bolt": {"leak": 40, "handle": 4, "small": 9, "large": 9, "boil": 70, "look": 50},
}


def filler(rng):
    return rng.choice(FILLERS).format(rng.choice(PLACES))


def reviews_of(corpus, batch=""):
    rng = random.Random(0)
    return pl.DataFrame(
        {
            "review_id": f"{topic}-{product}-{batch}{number}",
            "product_id": product,
            "text": f"{rng.choice(SAID[topic])} {filler(rng) * (topic != 'fente')} #{batch}{number}",
            "rating": STARS.get(topic, 2),
        }
        for product, topics in corpus.items()
        for topic, count in topics.items()
        for number in range(count)
    )


@pytest.fixture(scope="module")
def kettles(tmp_path_factory):
    return build(tmp_path_factory.mktemp("themes") / "kettles.duckdb", reviews_of(CORPUS), PRODUCTS)


@pytest.fixture
def copy(kettles, tmp_path):
    return reviewdb.open(shutil.copy(kettles.path, tmp_path / "copy.duckdb"))


def theme_of(warehouse, topic):
    """The theme that holds most of a topic's reviews, and how many of those and of others it holds."""
    return warehouse.sql(f"""
        select themes.*, count(distinct review_id) filter (review_id like '{topic}-%') as own,
            count(*) filter (review_id not like '{topic}-%') as others
        from themes join theme_mentions using (theme_id) group by all order by own desc, theme_id limit 1
    """).row(0, named=True)


@pytest.mark.parametrize(("topic", "word"), [("leak", "leak"), ("handle", "snap"), ("rust", "rust"), ("boil", "boil")])
def test_the_wordings_of_one_thing_are_one_theme_with_nothing_else(kettles, topic, word):
    theme = theme_of(kettles, topic)
    assert theme["own"] >= 0.9 * sum(topics.get(topic, 0) for topics in CORPUS.values())
    assert (theme["others"], theme["polarity"], theme["is_wish"]) == (0, 1 if topic == "boil" else -1, False)
    assert word in theme["label"]


def test_opposite_complaints_are_apart(kettles):
    for topic in ("small", "large"):
        theme = theme_of(kettles, topic)
        assert (theme["own"] >= 7, theme["others"], topic in theme["label"]) == (True, 0, True)


def test_a_complaint_of_a_rival_is_no_mention(kettles):
    assert kettles.sql("from theme_mentions where review_id like 'rival-%'").is_empty()


def test_a_wish_is_marked(kettles):
    assert theme_of(kettles, "timer")["is_wish"]


def test_labels_are_a_few_of_the_reviewers_own_words(demo_file):
    labels = reviewdb.open(demo_file).sql("""
        select label, bool_or(contains(lower(replace(text, '’', '''')), label)) as is_quoted
        from themes, sentences group by label
    """)
    assert len(labels) > 10
    assert labels["is_quoted"].all()
    assert labels["label"].str.split(" ").list.len().is_between(2, 6).all()


def test_problems_follow_their_formula_and_a_shared_complaint_can_lead(kettles):
    problems = kettles.problems("acme", top=None)
    assert problems["theme_id"][0] == theme_of(kettles, "leak")["theme_id"]
    reviews, mentions = reviews_of(CORPUS), kettles.sql("from theme_mentions")
    scores, hidden = {}, kettles.sql("from themes join internal.found_themes using (theme_id)")
    specificities, families = (dict(hidden.select("theme_id", name).rows()) for name in ("specificity", "family_id"))
    for problem in problems.iter_rows(named=True):
        said = reviews.with_columns(
            has=pl.col("review_id").is_in(mentions.filter(theme_id=problem["theme_id"])["review_id"].implode())
        )
        own, rival = said.filter(product_id="acme"), said.filter(product_id="bolt")
        count, gap = own["has"].sum(), own.filter(has=False)["rating"].mean() - own.filter("has")["rating"].mean()
        assert (problem["reviews"], problem["share"], problem["share_elsewhere"]) == pytest.approx(
            (count, own["has"].mean(), rival["has"].mean())
        )
        assert problem["stars_lost"] / problem["share"] == pytest.approx(max(gap, 0), abs=0.15)
        lift = min((count + 5) / (len(own) * rival["has"].mean() + 5), 15)
        score = max(count - 2, 0.25) * math.log2(1 + lift) * (2 + problem["stars_lost"] / problem["share"])
        scores[problem["theme_id"]] = score * max(
            min(specificities[problem["theme_id"]] / 0.85, 1) ** 3, 0.6 - 1 / lift, 0.03
        )
    features, alike, discounted = [], [], {}
    for theme in sorted(scores, key=scores.get, reverse=True):
        features.append(problems.filter(theme_id=theme)["feature"].item() or theme)
        alike.append(families[theme])
        discounted[theme] = scores[theme] / alike.count(alike[-1]) ** 2 / features.count(features[-1])
    assert problems["theme_id"].to_list() == sorted(discounted, key=discounted.get, reverse=True)
    assert "boil" in kettles.praise("acme")["label"][0]


def test_a_complaint_that_names_no_part_ranks_below_a_rarer_one_that_does(tmp_path):
    warehouse = build(tmp_path / "dead.duckdb", reviews_of({"acme": {"dead": 30, "handle": 15, "boil": 80}}))
    dead, handle = (theme_of(warehouse, topic) for topic in ("dead", "handle"))
    assert (dead["own"] >= 25, dead["is_vague"], handle["is_vague"]) == (True, True, False)
    assert warehouse.problems()["theme_id"][:2].to_list() == [handle["theme_id"], dead["theme_id"]]


def test_a_general_word_that_is_said_of_another_thing_is_no_mention(demo_file):
    said = reviewdb.open(demo_file).sql("""
        select text from themes join theme_mentions using (theme_id) join sentences using (review_id, sentence_no)
        where label like '%zoom%short%'
    """)["text"]
    assert len(said) >= 3
    assert said.str.contains("(?i)zoom").all()


def test_a_theme_whose_reviews_all_tell_of_a_larger_one_ranks_below_a_rarer_one(tmp_path):
    reviews = reviews_of({"acme": {"leak": 40, "rust": 10, "boil": 80}})
    is_both = pl.col("review_id").str.contains(r"^leak-acme-[12]\d$")
    text = pl.when(is_both).then("The handle snapped off. " + pl.col("text")).otherwise("text").alias("text")
    problems = build(tmp_path / "both.duckdb", reviews.with_columns(text)).problems()
    assert problems["label"].str.extract("(leak|rust|snap)").to_list() == ["leak", "rust", "snap"]
    assert problems["reviews"][2] > problems["reviews"][1]


def test_a_refresh_keeps_ids_and_labels_and_finds_a_new_theme_in_old_reviews_too(copy, monkeypatch):
    copy.build(reviews_of({"bolt": {"look": 700}}, batch="8"))
    before, read, matches = copy.sql("select theme_id, label from themes"), set(), stage.matches
    monkeypatch.setattr(
        stage, "matches", lambda given, *rest: read.update(given.words.sentences["text_no"]) or matches(given, *rest)
    )
    copy.build(reviews_of({"acme": {"whistle": 12, "leak": 3}}, batch="9"))
    assert set(before.rows()) < set(copy.sql("select theme_id, label from themes").rows())
    theme = theme_of(copy, "whistle")
    assert (theme["own"], theme["others"]) == (14, 0)
    assert len(read) < 600


@pytest.mark.parametrize("part", ["version", "date"])
def test_a_burst_of_unlike_complaints_on_one_topic_raises_an_alert(tmp_path, part):
    usual = reviews_of({"acme": {"leak": 150, "handle": 100, "rust": 100, "boil": 100}})
    said = ["is a joke", "was refused", "never came", "is a scam", "expired early", "went missing", "is useless"]
    burst = pl.DataFrame({"text": [f"My voucher {each}." for each in said], "product_id": "acme", "rating": 1})
    number = pl.int_range(pl.len())
    usual = usual.with_columns(version=number % 12, date=pl.date(2025, 1, 1) + pl.duration(days=number * 37 % 300))
    burst = burst.with_columns(
        review_id=number.cast(str), version=number, date=pl.date(2025, 3, 1) + pl.duration(days=number * 30)
    )
    burst = burst.with_columns(pl.lit(usual[part].max()).alias(part))
    warehouse = build(tmp_path / "burst.duckdb", pl.concat([usual, burst], how="diagonal_relaxed"))
    [(label, segment, reviews)] = warehouse.alerts().select("label", "segment", "reviews").rows()
    assert ("voucher" in label, segment, reviews >= 5) == (True, "version=11" if part == "version" else None, True)


def test_removed_reviews_leave_no_words_behind(copy):
    copy.remove(reviews=[f"rust-acme-{number}" for number in range(10)])
    with duckdb.connect(copy.path, read_only=True) as client:
        for table in ("themes", "internal.theme_labels", "internal.theme_patterns"):
            assert "rust" not in str(client.sql(f"from {table}").fetchall())


def test_a_label_is_chosen_again_when_no_review_has_its_words(copy):
    before = theme_of(copy, "handle")
    holding = reviews_of(CORPUS).filter(pl.col("text").str.to_lowercase().str.contains(before["label"], literal=True))
    copy.remove(reviews=holding["review_id"].to_list())
    after = theme_of(copy, "handle")
    assert after["theme_id"] == before["theme_id"]
    assert after["label"] != before["label"]


def test_a_domain_file_renames_merges_and_hides(copy, tmp_path):
    leak, handle, rust = (theme_of(copy, topic) for topic in ("leak", "handle", "rust"))
    domain = tmp_path / "kettles.toml"
    domain.write_text(
        f'name = "kettles"\n[features.lid]\nwords = ["lid"]\n'
        f'[themes]\n"{leak["label"]}" = false\n"{handle["label"]}" = "Poor metal"\n{rust["theme_id"]} = "Poor metal"\n'
    )
    copy.refresh(domain=domain)
    problems = copy.problems("acme", top=None)
    assert problems.select("theme_id", "label", "reviews").row(0) == (
        min(handle["theme_id"], rust["theme_id"]),
        "Poor metal",
        22,
    )
    assert leak["theme_id"] not in copy.sql("from theme_mentions")["theme_id"]


def test_one_product_in_two_languages_needs_no_name(tmp_path):
    warehouse = build(tmp_path / "one.duckdb", reviews_of({"acme": {"fente": 20, "handle": 8, "boil": 40}}))
    first = warehouse.problems().row(0, named=True)
    assert ("cassé" in first["label"], first["reviews"], first["share_elsewhere"]) == (True, 20, None)
    assert warehouse.quotes(first["label"], top=1)["quote"][0] == first["quote"]


def test_the_rules_labeller_gives_themes_too(copy):
    copy.refresh(labeller="rules")
    assert theme_of(copy, "leak")["own"] >= 70


def test_a_misfit_is_no_rival(kettles, tmp_path):
    with open_warehouse(tmp_path / "copy.duckdb", like=kettles.path) as warehouse:
        warehouse.insert("misfits", [{"product_id": "bolt", "reason": "a book"}])
        warehouse.run(PROBLEMS)
        assert warehouse.rows("select distinct share_elsewhere from problems('acme')") == [(None,)]


def test_mistakes_name_the_fix(kettles):
    with pytest.raises(reviewdb.ReviewdbError, match="--mine"):
        kettles.problems()
    with pytest.raises(reviewdb.ReviewdbError, match='no product "nobody"'):
        kettles.alerts("nobody")
    with pytest.raises(reviewdb.ReviewdbError, match='no theme "nothing"'):
        kettles.quotes("nothing")
