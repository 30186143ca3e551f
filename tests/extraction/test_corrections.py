import shutil

import polars as pl
import pytest

import reviewdb
from reviewdb import ReviewdbError
from tests.support.warehouse import build

BOTH = "The battery is excellent and the lens is excellent."
FLASH = "The flash is terrible, call me on 020 7946 0958!"
RIVAL = "The lens is better than on the Lumo Z5."
REVIEWS = [
    {"product_id": product_id, "text": f"{text} I bought it on day {day}."}
    for product_id, texts in {"v2": [BOTH, FLASH, RIVAL], "z5": ["The battery is good.", "The battery is bad."]}.items()
    for text in texts
    for day in range(6)
]
PRODUCTS = {"product_id": ["v2", "z5"], "name": ["Vexa V2", "Lumo Z5"]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """By the rules, whose labels are plain to see."""
    return build(
        tmp_path_factory.mktemp("corrections") / "w.duckdb", REVIEWS, PRODUCTS, "cameras", labeller="rules"
    ).path


@pytest.fixture
def warehouse(built, tmp_path):
    return reviewdb.open(shutil.copy(built, tmp_path / "reviews.duckdb"))


def corrections(*rows):
    return pl.DataFrame(rows, {"text": pl.String, "feature": pl.String, "polarity": pl.String}, orient="row")


def votes(warehouse, opening):
    query = (
        f"select feature, sum(polarity) from opinion_details where starts_with(sentence, '{opening[:20]}') group by 1"
    )
    return dict(warehouse.sql(query).rows())


def best_battery(warehouse):
    return warehouse.sql("select arg_max(product_id, score) from rankings where feature = 'battery'").item()


def test_corrections_change_ranks_survive_new_labels_and_can_be_undone(warehouse):
    assert (votes(warehouse, BOTH), best_battery(warehouse)) == ({"battery": 6, "lens": 6}, "v2")
    made = warehouse.correct(corrections((BOTH.upper().rstrip("."), "Battery", "complaint"), ("Unseen.", None, "0")))
    assert made["reviews"].to_list() == [6, 0]
    assert (votes(warehouse, BOTH), best_battery(warehouse)) == ({"battery": -6, "lens": 6}, "z5")
    assert warehouse.explain(BOTH).select("feature", "polarity").rows() == [("battery", -1), ("lens", 1)]

    warehouse.build(pl.DataFrame({"product_id": ["v2"], "text": [f"Hello. {BOTH}"]}), labeller="model")
    assert votes(warehouse, BOTH)["battery"] == -7

    assert len(warehouse.correct(warehouse.corrections(), undo=True)) == 2
    assert warehouse.corrections().is_empty()
    assert votes(warehouse, BOTH)["battery"] == 7


def test_a_sentence_is_moved_reversed_or_silenced(warehouse):
    assert warehouse.sql("select count(*) from comparisons").item() == 6
    warehouse.correct(corrections((FLASH, "lens", "1"), (FLASH, "lens", "-1"), (BOTH, None, "-1"), (RIVAL, None, "0")))
    assert [votes(warehouse, text) for text in (FLASH, BOTH, RIVAL)] == [{"lens": -6}, {"battery": -6, "lens": -6}, {}]
    assert warehouse.sql("from comparisons union all by name from brand_comparisons").is_empty()
    assert "7946" not in "".join(warehouse.corrections()["text"])

    warehouse.correct(corrections((BOTH, "lens", "0")))
    assert votes(warehouse, BOTH) == {"battery": -6}


def test_a_corrected_sentence_leaves_its_theme(demo_file, tmp_path):
    warehouse = reviewdb.open(shutil.copy(demo_file, tmp_path / "demo.duckdb"))
    query = """
        select text, count(*) as mentions
        from theme_mentions join themes using (theme_id) join sentences using (review_id, sentence_no)
        where themes.polarity = -1 group by text order by mentions desc, text
    """
    before = dict(warehouse.sql(query).rows())
    silenced, reversed_, confirmed, *_ = before
    warehouse.correct(corrections((silenced, None, "0"), (reversed_, None, "1"), (confirmed, None, "-1")))
    after = dict(warehouse.sql(query).rows())
    assert [after.get(text) for text in (silenced, reversed_, confirmed)] == [None, None, before[confirmed]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ((BOTH, "batery", "1"), "no feature 'batery'.*battery"),
        ((BOTH, "lens", "great"), "'great' is no polarity"),
        ((BOTH, None, None), "polarity is missing"),
        (("...", "lens", "1"), "no words"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_stored(warehouse, row, message):
    with pytest.raises(ReviewdbError, match=message):
        warehouse.correct(corrections((FLASH, None, "0"), row))
    assert warehouse.corrections().is_empty()


def test_the_commands(warehouse, command, tmp_path):
    (tmp_path / "fix.csv").write_text(f"Text;Feature;Polarity\n{BOTH};lens;-1\nNot there;;0\n", encoding="utf-8")
    done = command("correct", "fix.csv")
    assert "Stored 2 corrections, of which 1 matched" in done.stderr
    assert "Not there" in done.stderr
    (tmp_path / "all.csv").write_text(command("corrections", "--format", "csv").stdout, encoding="utf-8")
    assert "Undid 2 corrections" in command("correct", "all.csv", "--undo").stderr
    assert votes(warehouse, BOTH) == {"battery": 6, "lens": 6}
