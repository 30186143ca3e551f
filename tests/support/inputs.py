"""What the tests of loading share: an empty warehouse, and ways to fill and read it. All samples are made up."""

import shutil
import zipfile
from xml.sax.saxutils import escape

import duckdb
import polars as pl
import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.loading import inputs
from reviewdb.storage import schema
from reviewdb.storage.database import Database

LONG = "The lens is sharp right into the corners, and the battery lasted me for a whole week of walking."


class Store:
    def __init__(self, database, folder):
        self.database, self.folder = database, folder

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, reviews, products=None, **options):
        """Columns given as a dict become a frame."""
        reviews, products = (pl.DataFrame(each) if isinstance(each, dict) else each for each in (reviews, products))
        summary = inputs.load(self.database, reviews, products, **options)
        assert summary.read == summary.loaded + summary.duplicates + summary.rejected
        return summary

    def refusal(self, reviews, products=None, **options):
        with pytest.raises(ReviewdbError) as raised:
            self.load(reviews, products, **options)
        assert "\n" not in str(raised.value)
        return str(raised.value)

    def rows(self, query):
        return self.database.connection.sql(query).fetchall()

    def reviews(self, columns="listing_id, text"):
        return self.rows(f"select {columns} from internal.postings join internal.texts using (text_no) order by all")

    def facts(self, columns="listing_id, name"):
        return self.rows(f"select {columns} from internal.listing_facts order by all")


@pytest.fixture(scope="module")
def empty_warehouse(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.duckdb"
    with duckdb.connect(path, config={"threads": 1}) as connection:
        schema.upgrade(Database(connection))
    return path


@pytest.fixture
def store(empty_warehouse, tmp_path):
    with duckdb.connect(shutil.copy(empty_warehouse, tmp_path / "test.duckdb"), config={"threads": 1}) as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown").fetchall()
        yield Store(Database(connection), tmp_path)


def write_workbook(path, sheets):
    """The least that makes an xlsx file. `sheets` maps names to rows, or to {cell reference: value}."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def cell(reference, value):
        if isinstance(value, str):
            return f'<c r="{reference}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{reference}"><v>{value}</v></c>'

    with zipfile.ZipFile(path, "w") as archive:
        names = relations = ""
        for number, (name, rows) in enumerate(sheets.items(), 1):
            names += f'<sheet name="{name}" sheetId="{number}" r:id="s{number}"/>'
            relations += (
                f'<Relationship Id="s{number}" Type="{links}/worksheet" Target="worksheets/sheet{number}.xml"/>'
            )
            if isinstance(rows, list):
                rows = {f"{chr(65 + x)}{y}": value for y, row in enumerate(rows, 1) for x, value in enumerate(row)}
            cells = "".join(f"<row>{cell(*each)}</row>" for each in rows.items() if each[1] is not None)
            sheet = f'<worksheet xmlns="{main}"><sheetData>{cells}</sheetData></worksheet>'
            archive.writestr(f"xl/worksheets/sheet{number}.xml", sheet)
        archive.writestr(
            "xl/workbook.xml", f'<workbook xmlns="{main}" xmlns:r="{links}"><sheets>{names}</sheets></workbook>'
        )
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{relations}</Relationships>")
        office = f'<Relationship Id="w" Type="{links}/officeDocument" Target="xl/workbook.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{office}</Relationships>")
    return path
