import polars as pl
import pytest

from tests.support.linking import labelled

comparisons = pytest.importorskip("reviewdb.training.comparisons", exc_type=ImportError)

PRODUCTS = [{"product_id": "this", "name": "Vexa V2"}, {"product_id": "z5", "name": "Lumo Z5"}]
FORMS = {
    "The [Lumo Z5](name winner) is truly nicer": ("z5", "this", "overall"),
    "The [Lumo Z5](name winner) is supposedly nicer": (None, None, None),
    "The [Lumo Z5](name winner) has a better [lens](lens + compared)": ("z5", "this", "flash lens"),
    "The [Lumo Z5](name winner) has a better [cell](battery + compared)": ("this", "z5", "battery"),
}


def test_the_fit_learns_which_rows_are_right_and_no_word_of_a_name(tmp_path):
    truth = {f"{form} {number}.": row for form, row in FORMS.items() for number in range(40)}
    labels = pl.DataFrame(
        [(text, "text", 0, *row) for text, row in truth.items()],
        ["review_id", "column", "start", "winner_id", "loser_id", "features"],
        orient="row",
    )
    with labelled(tmp_path, PRODUCTS, {"this": list(truth)}) as warehouse:
        warehouse.rows("update internal.sentences set start = 0")
    with comparisons.candidates(tmp_path / "labelled.duckdb", labels) as steps:
        weights = comparisons.fit(steps.database.frame("training/comparison_examples", fewest_reviews=1))
        counted = comparisons.counts(steps, weights, 0.6)
    assert counted.to_dicts() == [{"found": 80, "overall": 40, "labelled": 80, "correct": 80}]
    assert "word supposedly" in weights["input"]
    assert "word lumo" not in weights["input"]
