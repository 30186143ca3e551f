"""Every way to label a text gives the votes that the warehouse stores."""

import json

import polars as pl
import pytest

import reviewdb
from reviewdb import demo
from tests.support.warehouse import build

TEXTS = pl.read_csv(demo.REVIEWS)["text"].drop_nulls().unique(maintain_order=True).head(150)
COLUMNS = ["text", "sentence_no", "feature", "polarity", "confidence"]


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    reviews = {"text": TEXTS, "product_id": [f"p{number}" for number in range(len(TEXTS))]}
    return build(tmp_path_factory.mktemp("labeller") / "w.duckdb", reviews, domain="cameras")


@pytest.fixture(scope="module")
def stored(warehouse):
    rows = warehouse.sql("from opinions join reviews using (review_id)").select(COLUMNS).sort(COLUMNS).rows()
    assert len(rows) > 200
    return rows


def test_the_expression_gives_the_stored_opinions_of_a_lazy_frame(stored):
    labelled = TEXTS.to_frame().lazy().with_columns(found=reviewdb.opinions_in("text", domain="cameras"))
    assert (
        labelled.explode("found").drop_nulls().unnest("found").select(COLUMNS).sort(COLUMNS).collect().rows() == stored
    )


def test_the_sql_function_gives_the_stored_opinions(warehouse, stored):
    labelled = warehouse.sql("select text, unnest(opinions_in(text), recursive := true) from reviews")
    assert labelled.select(COLUMNS).sort(COLUMNS).rows() == stored


def test_label_spans_gives_the_stored_votes(warehouse):
    spans = warehouse.sql(
        """
        select text, span_start as start, span_end as "end", polarity as stored
        from opinion_details join reviews using (review_id)
        where sentence_no = 1 and starts_with(text, sentence) and feature <> 'overall' and not contains(text, ' than ')
        """
    )
    assert len(spans) > 40
    # A vote whose polarity or feature is doubtful is stored as a mention.
    different = reviewdb.label_spans(spans).filter(pl.col("polarity") != pl.col("stored"))
    assert len(different) < len(spans) / 5
    assert different.filter(pl.col("stored") != 0).is_empty()


def test_rows_keep_their_places_and_an_expression_can_be_used_again():
    opinions = reviewdb.opinions_in(pl.col("body"), domain="hotels")
    features = opinions.list.eval(pl.element().struct["feature"])
    first = pl.DataFrame({"body": ["Rude staff.", None, "", "Lovely view.", "Rude staff."]})
    assert first.select(features).to_series().to_list() == [["service"], None, [], ["view"], ["service"]]
    assert pl.DataFrame({"body": ["A tasty breakfast."]}).select(features).to_series().to_list() == [["food"]]
    assert first.clear().select(opinions).schema == first.select(opinions).schema


def test_the_sql_function_takes_another_domain_and_names_a_mistake(warehouse):
    assert warehouse.sql("select opinions_in('Rude staff', domain := 'hotels')[1].feature").item() == "service"
    with pytest.raises(reviewdb.ReviewdbError, match=r"^[^\n]*toasters[^\n]*$"):
        warehouse.sql("select opinions_in('Rude staff', domain := 'toasters')")


def test_label_uses_a_warehouses_own_domain(command, tmp_path):
    (tmp_path / "kettles.toml").write_text('[features]\nlid = ["lid", "hinge"]\n')
    build(tmp_path / "k.duckdb", {"text": ["A fine lid."], "product_id": ["a"]}, domain=tmp_path / "kettles.toml")
    rows = json.loads(command("label", "The hinge is terrible.", "--db", "k.duckdb", "--format", "json").stdout)
    assert [(row["domain"], row["feature"], row["polarity"]) for row in rows] == [("kettles", "lid", -1)]
