"""Loading and removing through the whole product, with its reports and its file."""

import os
import zipfile

import polars as pl
import pytest

import reviewdb
from reviewdb.storage.file import WarehouseFile

PHONE, SURNAME = "07700 900123", "quillfeather"


def everything(warehouse):
    """Every stored value as text, since compression can hide a text from a search of the bytes."""
    tables = warehouse.sql("select schema_name, table_name from duckdb_tables()").rows()
    selects = (f"select lower(each::varchar) as stored from {schema}.{table} as each" for schema, table in tables)
    return "\n".join(warehouse.sql(" union all ".join(selects))["stored"])


def test_personal_data_is_masked_and_a_removed_review_is_gone_for_good(tmp_path):
    warehouse = reviewdb.open(tmp_path / "reviews.duckdb")
    text = f"The battery is terrible says Ms {SURNAME.title()} on {PHONE}."
    export = tmp_path / "export.csv"
    export.write_text(f"review_id,sku,text,date\np1,A,{text},ask {SURNAME}\np2,A,The battery is great.,2025-01-01\n")
    warehouse.build(export, domain="cameras")
    warehouse.correct(pl.DataFrame({"text": [text], "feature": ["battery"], "polarity": [-1]}))
    report = warehouse.report(tmp_path / "report").parent
    workbook = warehouse.export(tmp_path / "findings.xlsx")

    def published():
        with zipfile.ZipFile(workbook) as archive:
            parts = [archive.read(name) for name in archive.namelist()]
        return b"".join(parts + [path.read_bytes() for path in report.rglob("*") if path.is_file()]).lower()

    assert SURNAME.encode() in published()
    assert PHONE.encode() not in published()
    assert warehouse.remove(reviews=["p1"]) == 1
    # The folder holds the report and the workbook too, and they are no exports.
    assert warehouse.load(tmp_path).reasons == {"removed earlier; --restore brings it back": 1}
    for secret in (SURNAME, PHONE[-6:]):
        assert secret.encode() not in published() + warehouse.path.read_bytes().lower()
    assert SURNAME not in everything(warehouse)


def test_pasted_reviews_cast_one_vote(tmp_path):
    praise = "Amazing camera, the battery life is excellent and the pictures are superb. Bought in {}, like my last!"
    reviews = [
        {"review_id": f"{product}{number}", "product_id": product, "text": praise.format(month), "rating": 5}
        for product, month, times in (("once", "March", 1), ("often", "April", 20))
        for number in range(times)
    ]
    warehouse = reviewdb.open(tmp_path / "reviews.duckdb")
    assert warehouse.build(pl.DataFrame(reviews))[0].copies == 19
    query = "select feature, round(score, 4), mentions from rankings where product_id = '{}' order by all"
    assert warehouse.sql(query.format("often")).rows() == warehouse.sql(query.format("once")).rows() != []


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
def test_a_change_by_root_leaves_the_file_with_its_owner(demo_copy):
    os.chown(demo_copy.path, 1234, 2345)
    demo_copy.path.chmod(0o640)
    with WarehouseFile(demo_copy.path).editing() as database:
        database.remember("changed", True)
    state = demo_copy.path.stat()
    assert (state.st_uid, state.st_gid, state.st_mode & 0o777) == (1234, 2345, 0o640)
