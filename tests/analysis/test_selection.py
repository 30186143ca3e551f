import math
import random
from collections import Counter, defaultdict

import duckdb
import polars as pl
import pytest

import reviewdb
from reviewdb.analysis import selection
from reviewdb.storage.database import Database

DOMAIN = """
[features.battery]
words = ["battery", "power pack", "accumulator"]

[features.screen]
words = ["screen"]
"""
FILLERS = [
    "the",
    "is",
    "was",
    "and",
    "it",
    "very",
    "good",
    "bad",
    "small",
    "large",
    "heavy",
    "dim",
    "after",
    "before",
    "week",
    "month",
    "trip",
    "with",
    "for",
    ",",
    "20",
    "%",
]


def made_up_reviews(count=240):
    draw = random.Random(5)

    def sentence():
        words = draw.choices(FILLERS, k=draw.randint(3, 9))
        subject = draw.choice(
            [["battery"], ["battery", "drains"], ["power", "pack"], ["screen"], ["glare"], [], [], []]
        )
        place = draw.randint(0, len(words))
        return " ".join(["This", *words[:place], *subject, *words[place:]]) + "."

    texts = [" ".join(sentence() for _ in range(draw.randint(1, 5))) for _ in range(count)]
    texts += ["The accumulator is good for a week.", "It drains in a week."]
    return pl.DataFrame({"text": texts}).with_columns(
        review_id=pl.format("r{}", pl.int_range(pl.len())), product_id=pl.format("p{}", pl.int_range(pl.len()) % 4)
    )


def build(folder, reviews, **options):
    (folder / "domain.toml").write_text(DOMAIN)
    warehouse = reviewdb.open(folder / "reviews.duckdb", threads=1)
    warehouse.build(reviews, domain=folder / "domain.toml", labeller="rules", **options)
    return warehouse


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    return build(tmp_path_factory.mktemp("selection"), made_up_reviews())


@pytest.fixture
def database(warehouse, tmp_path):
    (tmp_path / "copy.duckdb").write_bytes(warehouse.path.read_bytes())
    with duckdb.connect(tmp_path / "copy.duckdb") as connection:
        yield Database(connection)


def rows(database, query):
    return database.connection.sql(query).fetchall()


def phrase_places(words, phrase):
    parts = phrase.split()
    return [range(i, i + len(parts)) for i in range(len(words)) if words[i : i + len(parts)] == parts]


def equation_3(database):
    """The distances by the paper's own steps, on sets of words."""
    vocabulary = rows(database, "select feature, phrase from feature_vocabulary")
    sentences = (
        "select review_id, product_id, words, list_transform(labels, lambda label: internal.head_of(label))"
        " from internal.sentences join internal.counted_reviews using (text_no)"
    )
    related = defaultdict(set)
    for review, product, words, heads in rows(database, sentences):
        for feature, phrase in vocabulary:
            for place in phrase_places(words, phrase):
                for i in place:
                    tied = (
                        [j for j in range(len(words)) if abs(j - i) <= 2]
                        if heads is None
                        else [j for j in range(len(words)) if j in (i, i + heads[i]) or j + heads[j] == i]
                    )
                    related[feature, product, review] |= {words[j] for j in tied} - {",", "."}
    with_feature = Counter(feature for feature, _, _ in related)
    with_both = Counter((feature, word) for (feature, _, _), words in related.items() for word in words)
    distances = {}
    for (feature, product, review), own in related.items():
        everything = set().union(*(words for key, words in related.items() if key[:2] == (feature, product)))
        costs = (math.log2(with_feature[feature]) - math.log2(with_both[feature, word]) for word in everything - own)
        distances[review, feature] = sum(costs)
    return distances


@pytest.mark.parametrize("parsed", [False, True])
def test_distances_equal_a_brute_force_reading_of_equation_3(database, parsed):
    if parsed:
        database.connection.execute(
            "update internal.sentences set labels = list_transform(words,"
            " lambda word, i: 65536 * (129 + (hash(text_no, sentence_no, i) % len(words)::ubigint)::int - i))"
        )
    selection.select_reviews(database)
    found = rows(database, "select review_id, feature, distance from comprehensiveness")
    expected = equation_3(database)
    assert len(found) == len(expected) > 200
    assert {(review, feature): distance for review, feature, distance in found} == pytest.approx(expected, abs=1e-4)


def test_ranks_follow_distance_and_a_fifth_is_selected(warehouse):
    found = warehouse.sql("from comprehensiveness order by distance, review_id")
    for _, group in found.group_by("product_id", "feature"):
        assert group["rank"].to_list() == list(range(1, len(group) + 1))
        assert group["selected"].to_list() == [place < math.ceil(len(group) / 5) for place in range(len(group))]


def test_core_words_have_one_mention_in_a_hundred(warehouse):
    kinds = dict(warehouse.sql("select phrase, kind from feature_vocabulary where feature = 'battery'").iter_rows())
    assert kinds == {"battery": "core", "power pack": "core", "accumulator": "rare", "drains": "expanded"}


def test_an_expanded_word_has_its_normalised_google_distance(database):
    sentences = [set(words) for (words,) in rows(database, "select words from internal.sentences")]
    word, core, both, total = (
        math.log(sum(wanted <= words for words in sentences))
        for wanted in ({"drains"}, {"battery"}, {"drains", "battery"}, set())
    )
    expected = (max(word, core) - both) / (total - min(word, core))
    found = rows(database, "select distance, nearest_core from feature_vocabulary where phrase = 'drains'")
    assert found == [(pytest.approx(expected, abs=1e-6), "battery")]


def test_neither_row_order_nor_threads_nor_text_numbers_matter(database, monkeypatch):
    monkeypatch.setattr(selection, "SAMPLED_REVIEWS", 150)

    def selected():
        selection.select_reviews(database)
        return rows(database, "from comprehensiveness order by all"), rows(
            database, "from feature_vocabulary order by all"
        )

    before = selected()
    for table in ("texts", "sentences", "labelled_texts", "matched_texts", "feature_mentions", "counted_reviews"):
        database.connection.execute(
            f"create or replace table internal.{table} as"
            f" select * replace (9000 - text_no as text_no) from internal.{table} order by hash(text_no)"
        )
    database.connection.execute("set threads = 3")
    assert selected() == before


def test_repeating_words_does_not_lift_a_review(tmp_path):
    plain = "I think the battery is good for me."
    added = {
        "once": plain,
        "repeated": " ".join([plain] * 40),
        "full": "The battery lasts nine hours outdoors. A spare battery costs little. My battery charges overnight.",
    }
    extra = pl.DataFrame({"text": added.values(), "review_id": added.keys(), "product_id": "p0"})
    warehouse = build(tmp_path, pl.concat([made_up_reviews(), extra]))
    found = warehouse.sql("select review_id, information from informative_reviews('p0', 'battery', n := 500)")
    information = dict(found.iter_rows())
    assert found["review_id"][0] == "full"
    assert information["repeated"] == information["once"] < information["full"]


def test_informative_reviews_quotes_the_fullest_reviews_that_mention_the_feature(warehouse):
    found = warehouse.sql("from informative_reviews('p1', 'Screen')")
    best = warehouse.sql("from comprehensiveness where product_id = 'p1' and feature = 'screen' order by rank limit 5")
    assert found["review_id"].to_list() == best["review_id"].to_list()
    assert all(
        "screen" in part and part in text
        for excerpt, text in found["excerpt", "text"].rows()
        for part in excerpt.split(" … ")
    )
    assert "It drains in a week." not in warehouse.sql("from informative_reviews('p1', 'battery', n := 500)")["text"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("'p9', 'screen'", "no product"), ("'p1', 'lens'", "no feature"), ("'p1', 'overall'", "selected by feature")],
)
def test_informative_reviews_names_a_mistake(warehouse, arguments, message):
    with pytest.raises(reviewdb.ReviewdbError, match=message):
        warehouse.sql(f"from informative_reviews({arguments})")
