"""The Excel workbook, read back by another library."""

import zipfile

import polars as pl
import pytest

from reviewdb.errors import ReviewdbError
from tests.reporting.sites import CONTACTS, FORMULA


def test_the_sheets_hold_the_problems_alerts_and_rankings(demo, tmp_path, command):
    done = command("export", "out.xlsx", "--db", demo.warehouse.path)
    assert done.returncode == 0, done.stderr
    sheets, sql = pl.read_excel(tmp_path / "out.xlsx", sheet_id=0), demo.warehouse.sql
    assert list(sheets) == ["Problems", "Alerts", "Praise", "Rankings", "Quotes", "Key"]
    own = sheets["Problems"].filter(Yours="yes").select("Priority", "Reviews", "Share", "Stars lost").rows()
    expected = sql("select priority, reviews, share, stars_lost from problems('Z18') order by 1").rows()
    assert own == [pytest.approx(row) for row in expected]
    assert sorted(sheets["Alerts"].select("Product id", "Started", "Reviews").rows()) == sorted(
        sql("select product_id, started, reviews from alerts").rows()
    )
    assert sorted(sheets["Rankings"].filter(Feature="Battery").select("Product id", "Rank").rows()) == sorted(
        sql("select product_id, rank from rankings where feature = 'battery'").rows()
    )
    assert set() < set(sheets["Quotes"]["Quote"]) <= set(sql("select text from sentences")["text"])


def test_text_stays_text_and_contacts_are_masked(awkward, tmp_path):
    path = awkward.warehouse.export(tmp_path / "out.xlsx")
    quotes = pl.read_excel(path, sheet_name="Quotes")
    assert FORMULA in quotes["Product"] and "=1+1 is what this awful lens says." in quotes["Quote"]
    with zipfile.ZipFile(path) as book:
        everything = "".join(book.read(name).decode() for name in book.namelist())
    assert "so mail ••••" in everything
    assert not [each for each in ("<f>", "<hyperlink", *CONTACTS) if each in everything]


def test_only_a_workbook_of_ours_is_replaced(nothing_ranked, tmp_path):
    export, path = nothing_ranked.warehouse.export, tmp_path / "budget.xlsx"
    path.write_text("mine")
    with pytest.raises(ReviewdbError, match="is kept: move it, or name another file"):
        export(path)
    assert path.read_text() == "mine"
    with pytest.raises(ReviewdbError, match=r"ends in \.xlsx"):
        export(tmp_path / "out.csv")
