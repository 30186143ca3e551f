import random

import duckdb
import pytest

from tests.support.labelled_by_test import Stage


@pytest.fixture
def stage(shared_stage):
    shared_stage.clear()
    shared_stage.use("cameras")
    return shared_stage


def mentions(stage):
    return set(
        stage.rows(
            "select text, feature, first_word, last_word from internal.feature_mentions"
            " join internal.sentences using (text_no, sentence_no)"
        )
    )


def by_brute_force(text, phrases):
    words = text.split()
    found = [
        (feature, start + 1, end)
        for start in range(len(words))
        for end in range(start + 1, len(words) + 1)
        for feature, listed in phrases.items()
        if " ".join(words[start:end]) in listed
    ]
    ignored = {(first, last) for feature, first, last in found if feature == "ignore"}
    return {
        (text, feature, first, last)
        for feature, first, last in found
        if (first, last) not in ignored
        and not any(start <= first and last <= end and end - start > last - first for _, start, end in found)
    }


@pytest.mark.parametrize("seed", range(4))
def test_matching_agrees_with_brute_force(stage, seed):
    rng = random.Random(seed)

    def run_of(longest):
        return " ".join(rng.choices(["ab", "cde", "fghi", "jklmn", "op"], k=rng.randint(1, longest)))

    phrases = {name: [run_of(4) for _ in range(6)] for name in ("ignore", "one", "two", "three")}
    texts = sorted({run_of(14) for _ in range(150)})
    stage.use("\n".join(f"{name} = {listed}" for name, listed in phrases.items()).replace("one", "[features]\none"))
    stage.add(texts)
    stage.refresh()
    expected = {mention for text in texts for mention in by_brute_force(text, phrases)}
    assert len(expected) > 100
    assert mentions(stage) == expected
    through_macro = "select text, feature, first_word, last_word from internal.texts, features_in(texts.text)"
    assert set(stage.rows(through_macro)) == expected


def test_each_feature_takes_the_label_of_its_own_words(stage):
    text = "Gorgeous 📷 picture quality, awful flash, and a lens"
    stage.add([text], polarity=1, polarities={"picture": 90, "quality": 70, "flash": -60})
    stage.refresh()
    rows = stage.rows("select feature, polarity, round(confidence::double, 2), span_start, span_end from opinions")
    assert {(*row[:3], text[row[3] : row[4]]) for row in rows} == {
        ("picture", 1, 0.8, "picture quality"),
        ("flash", -1, 0.6, "flash"),
        ("lens", 0, 0, "lens"),
    }


def test_without_word_labels_the_sentence_decides(stage):
    stage.add(["The battery, the batteries and the zoom are poor."], polarity=-1)
    stage.refresh()
    assert sorted(stage.rows("select feature, polarity, confidence from opinions")) == [
        ("battery", -1, 0.75),
        ("optical", -1, 0.75),
    ]


def test_a_verdict_that_names_no_feature_is_overall(stage):
    stage.add(["I love it."], polarity=1)
    stage.add(["It came on Monday."])
    stage.refresh()
    assert stage.rows("select review_id, feature, polarity, span_start, span_end from opinions") == [
        ("I love it.", "overall", 1, 0, 10)
    ]


@pytest.mark.parametrize(
    ("text", "said", "winner", "loser", "expected"),
    [
        ("The lens is better on my Z5", 1, "z5", "all", {"lens": 0}),
        ("I liked it, but the Z5 beats it", 1, "z5", "all", {}),
        ("The lens is worse than the Z5's", -1, "z5", "all", {"lens": -1}),
        ("The lens is better than on the Z5", 1, "all", "z5", {"lens": 1}),
        ("The Z5 has a worse lens than this one", -1, "all", "z5", {"lens": 0}),
        ("The lens makes a Z5 better than a Q9", 1, "z5", "q9", {"lens": 0}),
        ("My Z5 had a great lens", 1, None, None, {"lens": 0}),
        ("The lens on the Z5 was great", 1, None, None, {"lens": 0}),
        ("For a great lens, look at the Z5", 1, None, None, {"lens": 0}),
        ("My Lumo had a great lens", 1, None, None, {"lens": 0}),
        ("My Vexa has a great lens", 1, None, None, {"lens": 1}),
        ("My Z5 was fine, but the lens on this one is great", 1, None, None, {"lens": 1}),
        ("I loved my Z5", 1, None, None, {}),
        ("My old camera had a great lens", 1, None, None, {"lens": 0}),
        ("Other cameras have a poor lens", -1, None, None, {"lens": 0}),
        ("I came from a Z5, which had a great lens", 1, None, None, {"lens": 0}),
        ("I upgraded from the Z5 and the lens is great", 1, None, None, {"lens": 1}),
        ("The Z5 had a good flash, and this has a good lens", 1, None, None, {"flash": 0, "lens": 1}),
        ("I had a Z5, and the V2 has a great lens", 1, None, None, {"lens": 1}),
        ("The V2 has a great lens", 1, None, None, {"lens": 1}),
        ("My Lumofilm had a great lens", 1, None, None, {"lens": 0}),
        ("The Lumo has a great lens", 1, None, None, {"lens": 0}),
        ("The Lumo lens is great", 1, None, None, {"lens": 1}),
        ("The Vexa has a great lens", 1, None, None, {"lens": 1}),
    ],
)
def test_what_is_said_of_a_rival_is_no_vote(stage, text, said, winner, loser, expected):
    stage.add([text], polarity=said)
    stage.rows("update products set brand = 'Vexa'")
    stage.rows("insert into products (product_id, name, brand, category) values ('z5', 'Z5', 'Lumofilm', 'all')")
    stage.name_product("z5", "z5")
    stage.name_product("v2", "all")
    if winner:
        stage.rows(
            "insert into comparisons by name select ? as review_id, 'all' as product_id, 1 as sentence_no,"
            " 'lens' as feature, ? as winner_id, ? as loser_id, 1 as confidence,"
            " 0 as span_start, 0 as span_end",
            *(text, winner, loser),
        )
    stage.refresh()
    assert stage.votes() == expected


@pytest.mark.parametrize("rival", ["the Q9", "my old camera"])
def test_a_winner_outside_the_catalogue_takes_the_praise(stage, rival):
    stage.add([f"For a good lens get {rival}"], polarities={"lens": 90}, sides={"q9": 90, "camera": 90})
    stage.name_product("q9", None)
    stage.refresh()
    assert stage.votes() == {"lens": 0}


@pytest.mark.parametrize(("side", "vote"), [(-90, 0), (90, 1)])
def test_losing_to_a_rival_of_no_known_name_earns_no_praise(stage, side, vote):
    stage.add(["The lens on a Zork is better than this"], polarities={"lens": 90}, sides={"this": side})
    stage.refresh()
    assert stage.votes() == {"lens": vote}


def test_only_new_texts_are_read_and_stale_rows_go(stage):
    stage.add(["The lens.", "The flash."])
    stage.refresh()
    stage.rows("update internal.feature_mentions set feature = 'untouched' where feature = 'lens'")
    stage.rows("delete from internal.counted_reviews where review_id = 'The flash.'")
    stage.add(["The zoom."])
    stage.refresh()
    assert {feature for _, feature, *_ in mentions(stage)} == {"untouched", "optical"}

    stage.use('name = "cameras"\n[features]\nglass = ["lens"]')
    stage.refresh()
    assert mentions(stage) == {("The lens.", "glass", 2, 2)}


def test_features_in_works_from_a_plain_read_only_client(tmp_path):
    stage = Stage(tmp_path / "w.duckdb")
    stage.add(["This camera."], category="one")
    stage.add(["This hotel."], category="two")
    stage.refresh()
    stage.database.connection.close()
    with duckdb.connect(str(stage.path), read_only=True) as client:
        query = "select domain, feature, phrase from features_in('A wide-angle shot of room service', domain := ?)"
        assert client.execute(query, ["hotels"]).fetchall() == [("hotels", "service", "room service")]
        assert client.execute(query, [None]).fetchall()[0] == ("cameras", "lens", "wide-angle")
        assert client.execute("from features_in(null)").fetchall() == []
        with pytest.raises(duckdb.Error, match="cameras, hotels"):
            client.execute(query, ["cars"]).fetchall()
