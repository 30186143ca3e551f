import pytest

from reviewdb.extraction import opinions
from tests.support.linking import labelled

NAMES = {"this": "Vexa V2", "z5": "Lumo Z5", "q7": "Orbi Q7", "v1": "Vexa V1", "case": "Tuffo Case for Vexa V2"}
PRODUCTS = [{"product_id": key, "name": name} for key, name in NAMES.items()]
# Round weights, so that these tests outlast a refit.
WEIGHTS = """model,input,weight
feature,intercept,-3
feature,side_times_lead,6
feature,agreement,1.2
feature,word cell,-3
overall,intercept,-1
overall,side,1
overall,feature_lead,-1
overall,word supposedly,-3
"""
COMPARISONS = {
    "[It](winner) is sharper than the [Z5](name other loser).": {"overall this z5"},
    "The [flash](flash - compared) isn't as good as the [Z5](name other winner)'s.": {"flash z5 this"},
    "Faster than the [Z5](name other loser), [Q7](name other loser) and [Z50](name other loser). @+": {
        "overall this z5",
        "overall this q7",
    },
    "The [Z5](name winner) beats the [Q7](name other loser).": {"overall z5 q7"},
    "The [Z5](name loser) is slower than the [V2](name other winner). @+": {"overall this z5"},
    "A better [lens](lens + compared) than the [Z5](name other loser), but a worse [flash](flash - reversed).": {
        "lens this z5",
        "flash z5 this",
    },
    "The [flash](flash -) is weak, but the [lens](lens + compared) beats the [Z5](name other loser).": {"lens this z5"},
    "The [Z5](name winner) beats the [Z50](name other loser).": set(),
    "The [Z5](name winner) is better than [my phone](other loser).": set(),
    "The [Z5](name winner) is better than [I expected](other loser).": set(),
    "Sharper than [my old q7](other loser).": {"overall this q7"},
    "Not as good as the [Z5](name other winner), but the [lens](lens + compared) is better.": set(),
    "The [Z5](name winner) has a better [lens](lens + compared).": {"lens z5 this"},
    "The [Z5](name winner) is nicer.": {"overall z5 this"},
    "Better than the [Z5](name other loser), and the [lens](lens + unsure) is good.": {"overall this z5"},
    "The [V2](name winner) and the [Z5](name other winner) are the best.": set(),
    "The [Z5](name other unsure) may be nicer.": set(),
    "The [Z5](name winner) is supposedly nicer.": set(),
    "The [Z5](name winner) has a better [cell](battery + compared).": set(),
    "The same [battery](battery) as the [Z5](name other).": set(),
}
BRAND_COMPARISONS = {
    "Sharper than my [Lumo](name other loser).": {"overall Vexa Lumo"},
    "Sharper than my [Lumo Z50](name other loser) or [Z5](name other loser).": {"overall Vexa Lumo"},
    "My [iPhone](name other winner) has a better [lens](lens - compared).": {"lens Apple Vexa"},
    "Nicer than [my lumo](other loser).": {"overall Vexa Lumo"},
    "Nicer than [my brother](other loser).": set(),
    "Finer than my [Lumo](name other loser), and the [lens](lens + unsure) is good.": {"overall Vexa Lumo"},
    "Worse than [UE](name other winner).": {"overall Ultimate Ears Vexa"},
    "Sharper than the [V1](name other loser) and my old [Vexa](name other loser).": set(),
    "Sharper than my [Quux](name other loser).": set(),
    **{f"{how} than my [Zorki](name other loser).": {"overall Vexa Zorki"} for how in ("Lighter", "Faster", "Nicer")},
}
VOTES = {
    "A great [lens](lens +), a poor [flash](flash -) and a [battery](battery).": {"lens 1", "flash -1", "battery 0"},
    "I love it. @+ | It came on Monday.": {"overall 1"},
    "A great [lens](lens +) but a poor [zoom](lens -). @+": {"lens 0"},
    "[My old one](other) had a great [lens](lens + other).": {"lens 0"},
    "The [Z5](name) has a great [lens](lens +).": {"lens 0"},
    "The [lens](lens +) is great, and I say so as one who has a [Z5](name).": {"lens 1"},
    "The [Lumo](name) is great. @+": set(),
    "The [V2](name) has a great [lens](lens +).": {"lens 1"},
    "The [Vexa](name) has a great [lens](lens +).": {"lens 1"},
    "The [Zeiss](name) [lens](lens +) is great.": {"lens 1"},
    "I upgraded from the [Z5](name other) and the [lens](lens +) is great.": {"lens 1"},
    "The [Z5](name) has a good [flash](flash +), and I think [this](this) has a good [lens](lens +).": {
        "flash 0",
        "lens 1",
    },
    "The [Z5](name winner) has a better [lens](lens + compared) than the [V2](name other loser).": {"lens 0"},
    "The [lens](lens - compared) is worse than the [Z5](name other winner)'s.": {"lens -1"},
    "The [Z5](name winner) has a better [lens](lens + compared) than the [Q7](name other loser).": {"lens 0"},
}
# The sentences whose votes stand.
UPDATES = {
    "Love it. @+ | Fine [battery](battery +). | Good [lens](lens +). | The [battery](battery -) died. @update": [3, 4],
    "Poor [flash](flash -). | Bad. @- | The new [flash](flash +) is fine. @update | Happy. @+": [3, 4],
    "Love it. @+ | Still love it. @+ @update | The [flash](flash -) is weak.": [1, 2, 3],
    "Good [lens](lens +). | Bad [lens](lens -). @update | Good [lens](lens +) again. @update": [1, 3],
    "Good [lens](lens +). | Bad [lens](lens -).": [1, 2],
}


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    reviews = {
        "this": list(COMPARISONS | BRAND_COMPARISONS | VOTES | UPDATES),
        "case": ["[It](winner) fits better than on the [Z5](name other loser)."],
    }
    folder = tmp_path_factory.mktemp("extracted")
    (folder / "weights.csv").write_text(WEIGHTS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opinions, "WEIGHTS_FILE", folder / "weights.csv")
        with labelled(folder, PRODUCTS, reviews) as warehouse:
            patch.undo()
            yield warehouse


def rows_of(warehouse, table, columns, texts):
    found = dict(warehouse.rows(f"select review_id, list(concat_ws(' ', {columns})) from {table} group by all"))
    assert all(len(found.get(text, [])) == len(set(found.get(text, []))) for text in texts)
    return {text: set(found.get(text, [])) for text in texts}


def test_sides_become_comparisons(extracted):
    assert rows_of(extracted, "comparisons", "feature, winner_id, loser_id", COMPARISONS) == COMPARISONS
    assert extracted.rows("from comparisons where product_id = 'case'") == []


def test_brands_are_compared_inside_and_outside_the_catalogue(extracted):
    found = rows_of(extracted, "brand_comparisons", "feature, winner_brand, loser_brand", BRAND_COMPARISONS)
    assert found == BRAND_COMPARISONS
    tallies = extracted.rows("select brand, wins, losses from brand_tallies where 'Zorki' in (brand, rival_brand)")
    assert tallies == [("Vexa", 3, 0), ("Zorki", 0, 3)]


def test_only_what_is_said_of_the_reviewed_product_votes(extracted):
    assert rows_of(extracted, "opinions", "feature, polarity", VOTES) == VOTES


def test_an_opinion_has_its_words_and_its_phrase(extracted):
    assert extracted.rows("""
        select sentence[span_start + 1:span_end], sentence[phrase_start + 1:phrase_end]
        from opinion_details where sentence like 'A great lens, %' order by span_start
    """) == [("lens", "A great lens"), ("flash", "A great lens, a poor flash"), ("battery", None)]


def test_an_update_that_reverses_an_opinion_wins(extracted):
    query = "select review_id, list(sentence_no order by sentence_no) from opinions where polarity <> 0 group by all"
    standing = dict(extracted.rows(query))
    assert {text: standing[text] for text in UPDATES} == UPDATES


def test_with_the_rules_praise_in_a_comparison_is_a_win_on_each_feature(tmp_path):
    expected = {
        "A better [lens](lens +) and [flash](flash +) than the Z5. @+": {"lens this z5", "flash this z5"},
        "Worse than the Lumo Z5. @-": {"overall z5 this"},
        "Longer than the Z5.": set(),
        "My Z5 had a good [lens](lens +). @+": set(),
    }
    with labelled(tmp_path, PRODUCTS, {"this": list(expected)}, labeller="rules") as warehouse:
        assert rows_of(warehouse, "comparisons", "feature, winner_id, loser_id", expected) == expected
        assert sorted(warehouse.rows("select feature, polarity from opinions")) == [
            ("flash", 1),
            ("lens", 0),
            ("lens", 1),
            ("overall", -1),
        ]
