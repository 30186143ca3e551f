import random

import duckdb
import pytest

from tests.support.warehouse import build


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


@pytest.mark.parametrize("seed", range(2))
def test_matching_agrees_with_brute_force(reviews, seed):
    rng = random.Random(seed)

    def run_of(longest):
        return " ".join(rng.choices(["abx", "cdx", "fghx", "jklmn", "opx"], k=rng.randint(1, longest)))

    phrases = {name: [run_of(4) for _ in range(6)] for name in ("ignore", "one", "two", "three")}
    texts = sorted({run_of(14) for _ in range(150)})
    reviews.use("\n".join(f"{name} = {listed}" for name, listed in phrases.items()).replace("one", "[features]\none"))
    reviews.add(texts)
    reviews.refresh()
    expected = {mention for text in texts for mention in by_brute_force(text, phrases)}
    assert len(expected) > 100
    columns = "select text, feature, first_word, last_word"
    assert (
        set(reviews.rows(f"{columns} from internal.feature_mentions join internal.texts using (text_no)")) == expected
    )
    for text in texts[::40]:
        through_macro = reviews.rows(f"{columns} from (select $1 as text), features_in($1)", text)
        assert set(through_macro) == by_brute_force(text, phrases)


def test_each_mention_has_its_own_words_and_vote(reviews):
    reviews.use("cameras")
    reviews.add(["Gorgeous 📷 [picture quality](picture +), awful [flash](flash -), and a [lens](lens)"])
    reviews.refresh()
    assert list(reviews.mentions().values()) == [
        [("picture quality", "picture", 1), ("flash", "flash", -1), ("lens", "lens", 0)]
    ]


def test_the_model_names_what_no_word_does_and_overrules_a_wrong_sense(reviews):
    expected = {
        "I [plug it in at noon](battery -)": "battery-",
        "The [camra](overall +) is great": "overall+",
        "The [thingy](charging:0.3 battery:0.3 -) is bad": "battery-",
        "The [thingy](lens:0.3 battery:0.3 -) is weak": "",
        "The [power source](lens:0.3 battery:0.2 -) is flat": "battery-",
        "A [lens](lens +) and a flash for my movie": "lens+ video",
        "The [camera](value +) was a steal": "value+",
        "My [old camera](camera -)": "overall-",
        "The [thingy](scent:0.95 battery:0.02 -) is poor": "",
        "The [thingy](battery:0.1 -) is awful": "",
        "A [powerful cord](charging -)": "battery-",
        "The [card](lens:0.3 -) is bad": "memory-",
        "A [menu](food:0.95 -) to forget": "",
        "It came with great [speed](delivery:0.95 +)": "delivery+",
        "The [camera](camera +) is great": "overall+",
    }
    assert reviews.votes("cameras", expected) == expected


def test_the_products_noun_is_no_word_for_a_feature(reviews):
    expected = {"A fine [speaker](sound +)": "overall+", "A fine [tone](sound +)": "sound+"}
    assert reviews.votes('product = ["speaker"]\n[features.sound]\nlibrary = ["sound"]', expected) == expected


def test_a_feature_stands_in_for_a_related_one_only_where_the_model_marks_it(reviews):
    expected = {"A dull [focus](focus -)": "camera-", "We focus on it": "", "A [kind reply](staff +)": "help+"}
    domain = '[features.camera]\nlibrary = ["camera"]\n[features.help]\nlibrary = ["customer_service"]'
    assert reviews.votes(domain, expected) == expected


def test_a_doubtful_vote_is_a_mention_unless_it_is_the_reviews_surest_complaint(reviews):
    expected = {
        "A [look](screen:0.55 +) and a [tone](sound +)": "screen sound+",
        "No [look](screen:0.55 -) and a [tone](sound -)": "screen sound-",
        "No [look](screen:0.55 -) and no [tone](sound:0.5 -)": "screen- sound",
    }
    assert reviews.votes("phones", expected) == expected


@pytest.mark.parametrize(("tone", "confidence", "vote"), [(1, 0.62, 1), (0, 0.62, 0), (-1, 0.7, 0), (-1, 0.95, 1)])
def test_a_vote_against_the_rest_of_its_review_must_be_surer(reviews, tone, confidence, vote):
    reviews.use("phones")
    reviews.add(["The [screen](screen +) is glass"])
    reviews.rows("update internal.aspect_terms set confidence = ?", confidence)
    another = "select * replace (2 as sentence_no, ? as polarity, [] as word_ids) from internal.sentences"
    reviews.rows(f"insert into internal.sentences {another}", tone)
    reviews.refresh()
    assert list(reviews.mentions().values()) == [[("screen", "screen", vote)]]


def test_the_seller_counts_for_no_other_feature(reviews):
    expected = {"A sluggish [courier](courier -)": "overall", "It is [sluggish](performance -)": "performance-"}
    assert reviews.votes('[features.performance]\nlibrary = ["performance"]', expected) == expected
    assert reviews.votes("laptops", expected)["A sluggish [courier](courier -)"] == "delivery-"


def test_the_users_words_win(reviews):
    domain = """
        ignore = ["cell"]
        [features.battery]
        library = ["battery"]
        words = ["juice"]
        not_near.power = ["button"]
        [features.drinks]
        library = ["drinks"]
    """
    expected = {
        "The [juice](drinks:1 -) runs out": "battery-",
        "The [cell](battery -) is bad": "",
        "The [power](battery -) button": "",
        "The juice and the [charger](charging -)": "battery",
    }
    assert reviews.votes(domain, expected) == expected


@pytest.mark.parametrize(("key", "loud", "not_loud"), [("sound", "+", "-"), ("noise", "-", "+")])
def test_loud_is_praise_of_a_speaker_and_a_complaint_of_a_fan(reviews, key, loud, not_loud):
    expected = {
        "It is [loud](noise -)": key + loud,
        "Very [loud](volume +)": key + loud,
        "It is not [loud](noise +)": key + not_loud,
        "It is too [loud](noise -)": key + "-",
    }
    assert reviews.votes(f'[features.{key}]\nlibrary = ["{key}"]', expected) == expected


def test_the_model_picks_the_sense_of_loud_where_the_domain_has_both(reviews):
    expected = {"It is [loud](noise +)": "noise-", "Very [loud](volume -)": "sound+"}
    assert reviews.votes('[features]\nnoise.library = ["noise"]\nsound.library = ["sound"]', expected) == expected


def test_praise_and_complaint_settle_a_word(reviews):
    domain = """
        [features.heft]
        library = []
        words = ["body"]
        praise = ["heavy"]
        complaint = ["hollow"]
        [features.delivery]
        library = ["delivery"]
    """
    expected = {
        "The [body](-) is heavy": "heft+",
        "The [body](+) is not heavy": "heft-",
        "[It](overall +) is hollow": "heft-",
        "It is [heavy](weight -)": "heft+",
        "A heavy [delivery](delivery -)": "delivery-",
    }
    assert reviews.votes(domain, expected) == expected


def test_a_description_is_enough(reviews):
    domain = """
        [features.stamina]
        description = "How long the battery lasts."
        [features.pouring]
        description = "The spout, and whether it drips."
    """
    expected = {
        "I [plug it in at noon](battery -)": "stamina-",
        "The [charger](charging +) is good": "stamina+",
        "The [spout](-) is bad": "pouring-",
        "The [price](value -) is bad": "",
    }
    assert reviews.votes(domain, expected) == expected


def test_an_english_file_works_on_german(reviews):
    domain = '[features]\nbattery = ["battery"]\npizza = ["pizza"]\nmushrooms = ["mushrooms"]'
    expected = {
        "Der [Akku](-) ist schlecht": "battery-",
        "Die [Champignons](food +) sind gut": "mushrooms+",
        "Die [Suppe](food +) ist gut": "",
    }
    assert reviews.votes(domain, expected, language="de") == expected


def test_another_languages_word_does_not_count_in_english(reviews):
    assert reviews.votes("hotels", ["Das Bad"], language="de", rules_polarity=1) == {"Das Bad": "rooms+"}
    assert reviews.votes("hotels", ["Not bad"], rules_polarity=1) == {"Not bad": ""}


def test_with_the_rules_the_words_decide_and_the_sentence_votes(reviews):
    text = "The battery, the batteries and the zoom are poor."
    assert reviews.votes("cameras", [text], rules_polarity=-1) == {text: "battery- battery- optical-"}


def test_only_new_texts_are_read_and_stale_rows_go(reviews):
    def found():
        reviews.refresh()
        return {feature for listed in reviews.mentions().values() for _, feature, _ in listed}

    reviews.use("cameras")
    reviews.add(["The [lens](lens).", "The [flash](flash)."])
    assert found() == {"lens", "flash"}
    reviews.rows("update internal.feature_mentions set feature = 'untouched' where feature = 'lens'")
    reviews.rows("delete from internal.counted_reviews where review_id = 'The flash.'")
    reviews.add(["The [zoom](zoom)."])
    assert found() == {"untouched", "optical"}
    reviews.use('name = "cameras"\n[features]\nglass = ["lens"]')
    assert found() == {"glass"}


def test_moving_a_feature_to_the_seller_gives_the_votes_of_a_fresh_build(tmp_path):
    reviews = {"product_id": ["a"], "text": ["The box was terrible and badly damaged."]}
    for about in ("product", "seller"):
        (tmp_path / about).mkdir()
        (tmp_path / about / "mine.toml").write_text(f'[features.box]\nwords = ["box"]\nabout = "{about}"')
    query = "select feature from votes order by all"
    with build(tmp_path / "w.duckdb", reviews, domain=tmp_path / "product/mine.toml") as warehouse:
        assert warehouse.sql(query).rows() == [("box",), ("overall",)]
        warehouse.refresh(domain=tmp_path / "seller/mine.toml")
        assert warehouse.sql(query).rows() == [("box",)]


def test_features_in_works_from_a_plain_read_only_client(demo_file):
    with duckdb.connect(demo_file, read_only=True) as client:
        query = "select domain, feature, phrase from features_in('A wide-angle shot', domain := ?)"
        assert client.execute(query, ["cameras"]).fetchall() == [("cameras", "lens", "wide-angle")]
        assert client.execute("select feature from features_in('Der Akku', language := 'de')").fetchall() == [
            ("battery",)
        ]
        assert client.execute("from features_in(null)").fetchall() == []
        with pytest.raises(duckdb.Error, match="one of: cameras"):
            client.execute(query, ["cars"]).fetchall()
