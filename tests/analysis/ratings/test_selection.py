"""Review selection, against the steps of Long et al. on sets of words."""

import math
import random
from collections import Counter, defaultdict

import polars as pl
import pytest

import reviewdb
from reviewdb.analysis import ratings
from tests.support.warehouse import build, open_warehouse

DOMAIN = """
[features.dial]
words = ["dial", "top wheel", "rotor"]

[features.hood]
words = ["hood"]
"""
FILLERS = "the is was and it very good bad one two three four after before week month trip with for , 20 %"
ADDED = {
    "rare": "The rotor is good for a week.",
    "expanded": "It sticks in a week.",
    "once": "I think the dial is good for me.",
    "repeated": " ".join(["I think the dial is good for me."] * 3),
    "full": "The dial turns nine times outdoors. A spare dial never came. My dial rattles loudly overnight.",
}


def made_up_reviews(count=240):
    draw = random.Random(5)

    def sentence():
        words = draw.choices(FILLERS.split(), k=draw.randint(3, 9))
        subject = draw.choice([["dial"], ["dial", "sticks"], ["top", "wheel"], ["hood"], ["glints"], [], [], []])
        place = draw.randint(0, len(words))
        return " ".join(["This", *words[:place], *subject, *words[place:]]) + "."

    texts = {f"r{number}": " ".join(sentence() for _ in range(draw.randint(1, 5))) for number in range(count)} | ADDED
    products = [f"p{number % 4}" for number in range(count)] + ["p0"] * len(ADDED)
    return pl.DataFrame({"review_id": texts.keys(), "text": texts.values(), "product_id": products})


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("selection")
    (folder / "domain.toml").write_text(DOMAIN)
    return build(folder / "reviews.duckdb", made_up_reviews(), domain=folder / "domain.toml", labeller="rules")


@pytest.fixture
def copy(warehouse, tmp_path):
    with open_warehouse(tmp_path / "copy.duckdb", like=warehouse.path) as opened:
        yield opened


def sentences_of(copy):
    """Each sentence's review, product, words and heads."""
    spelling = dict(copy.rows("select word_id, word from internal.vocabulary"))
    found = copy.rows(
        "select review_id, product_id, word_ids, heads"
        " from internal.sentences join internal.domain_reviews using (text_no)"
    )
    return [(review, product, [spelling[each] for each in ids], heads) for review, product, ids, heads in found]


def phrase_places(words, phrase):
    parts = phrase.split()
    return [range(i, i + len(parts)) for i in range(len(words)) if words[i : i + len(parts)] == parts]


def equation_3(copy):
    vocabulary = copy.rows("select feature, phrase from feature_vocabulary")
    related = defaultdict(set)
    for review, product, words, heads in sentences_of(copy):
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
def test_distances_equal_a_brute_force_reading_of_equation_3(copy, parsed):
    if parsed:
        copy.rows(
            "update internal.sentences set heads = list_transform(word_ids,"
            " lambda word, i: 1 + (hash(text_no, sentence_no, i) % len(word_ids)::ubigint)::int - i)"
        )
    found = copy.rows("select review_id, feature, distance from comprehensiveness")
    expected = equation_3(copy)
    assert len(found) == len(expected) > 200
    assert {(review, feature): distance for review, feature, distance in found} == pytest.approx(expected, abs=1e-4)


def test_a_large_warehouse_reads_its_sample_from_a_copy_with_the_same_result(copy, monkeypatch):
    queries = ["from comprehensiveness order by all", "from informative_reviews('p0', 'dial')"]
    before = [copy.rows(query) for query in queries]
    monkeypatch.setattr(ratings, "MANY_REVIEWS", 100)
    copy.run(ratings.RATINGS, ratings.RATINGS)
    assert copy.rows("from internal.sampled_reviews anti join internal.sampled_sentences using (text_no)") == []
    assert [copy.rows(query) for query in queries] == before
    copy.rows("delete from internal.counted_reviews where review_id <> 'once'")
    copy.run(ratings.RATINGS)
    assert copy.rows("select count(*) from internal.sampled_sentences") == [(1,)]


def test_ranks_follow_distance_and_a_fifth_is_selected(warehouse):
    found = warehouse.sql("from comprehensiveness order by distance, review_id")
    for _, group in found.group_by("product_id", "feature"):
        assert group["rank"].to_list() == list(range(1, len(group) + 1))
        assert group["selected"].to_list() == [place < math.ceil(len(group) / 5) for place in range(len(group))]


def test_core_words_have_one_mention_in_a_hundred(warehouse):
    kinds = dict(warehouse.sql("select phrase, kind from feature_vocabulary where feature = 'dial'").iter_rows())
    assert kinds == {"dial": "core", "top wheel": "core", "rotor": "rare", "sticks": "expanded"}


def test_an_expanded_word_has_its_normalised_google_distance(copy):
    sentences = [set(words) for _, _, words, _ in sentences_of(copy)]
    word, core, both, total = (
        math.log(sum(wanted <= words for words in sentences))
        for wanted in ({"sticks"}, {"dial"}, {"sticks", "dial"}, set())
    )
    expected = (max(word, core) - both) / (total - min(word, core))
    found = copy.rows("select distance, nearest_core from feature_vocabulary where phrase = 'sticks'")
    assert found == [(pytest.approx(expected, abs=1e-6), "dial")]


def test_repeating_words_does_not_lift_a_review(warehouse):
    found = warehouse.sql("select review_id, information from informative_reviews('p0', 'dial', n := 500)")
    information = dict(found.iter_rows())
    assert found["review_id"][0] == "full"
    assert information["repeated"] == information["once"] < information["full"]
    assert "expanded" not in information


def test_informative_reviews_quotes_the_fullest_reviews_that_mention_the_feature(warehouse):
    found = warehouse.sql("from informative_reviews('p1', 'Hood')")
    best = warehouse.sql("from comprehensiveness where product_id = 'p1' and feature = 'hood' order by rank limit 5")
    assert found["review_id"].to_list() == best["review_id"].to_list()
    assert all(
        "hood" in part and part in text
        for excerpt, text in found["excerpt", "text"].rows()
        for part in excerpt.split(" … ")
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("'p9', 'hood'", "no product"), ("'p1', 'lens'", "no feature"), ("'p1', 'overall'", "selected by feature")],
)
def test_informative_reviews_names_a_mistake(warehouse, arguments, message):
    with pytest.raises(reviewdb.ReviewdbError, match=message):
        warehouse.sql(f"from informative_reviews({arguments})")
