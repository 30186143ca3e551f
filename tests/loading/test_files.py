"""A file as people save it loads like a clean one, and a damaged row costs only itself."""

import csv
import gzip
import io
import json
import random
import unicodedata
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import pandas as pd
import polars as pl
import pytest

from reviewdb.loading.inputs import table
from reviewdb.loading.inputs.decoding import blocks_of_lines
from reviewdb.loading.inputs.delimited import read_delimited
from reviewdb.loading.inputs.names import Target

HEADER = ["review_id", "product_id", "text", "rating", "date"]
ROWS = [
    ["r1", "007", "Best #1 café camera, it’s worth €90.", 4.5, "2024-03-04"],
    ["r2", "007", 'The 5" screen is dim;\nso is the "flash".', 2, "2024-01-31"],
    ["r3", "1e5", "Fine", 3, "2023-12-25"],
]
EXPECTED = [(*row[:4], date.fromisoformat(row[4])) for row in ROWS]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def as_csv(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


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


CSV = as_csv()
JSON_LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
SAVED = {
    "bom.csv": CSV.encode("utf-8-sig"),
    "utf16.txt": as_csv(delimiter="\t").encode("utf-16"),
    "big-endian.csv": ("\ufeff" + CSV).encode("utf-16-be"),
    "windows.csv": CSV.replace("\n", "\r\n").encode("cp1252"),
    "german.csv": "sep=;\n" + as_csv(delimiter=";").replace("4.5", "4,5"),
    "title.csv": "Review export,,,,\nDate:,today,,,\n,,,,\n" + CSV.replace("r3", "\n  \nr3") + ",,,,\n",
    "capitals.CSV": as_csv([["Review ID", "PRODUCT_ID ", "Text", "Rating", "Date"], *ROWS], quoting=csv.QUOTE_ALL),
    "trailing.csv": as_csv([HEADER, *([*row, ""] for row in ROWS)]),
    "a[1].csv.gz": gzip.compress(CSV.encode()),
    "lines.json": JSON_LINES.encode("utf-16"),
    "lines.jsonl.gz": gzip.compress(JSON_LINES.encode()),
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"id": "call-9", "data": {"edges": [{"node": each} for each in RECORDS]}}),
    "by-line.json": '{"reviews": [' + ",\n".join(map(json.dumps, RECORDS)) + "]}",
    "columns.json": pd.DataFrame(RECORDS).to_json(),
    "index.json": pd.DataFrame(RECORDS).to_json(orient="index"),
    "split.json": pd.DataFrame(RECORDS).to_json(orient="split"),
}


def loaded(empty):
    return empty.postings("input_id, listing_id, text, rating, date")


@pytest.mark.parametrize("name", SAVED)
def test_a_file_loads_alike_however_it_was_saved(empty, read, name):
    reader, rows = read(empty.file(name, SAVED[name]))
    assert ([tuple(map(row.get, HEADER)) for row in rows], reader.rows) == (EXPECTED, 3)


def test_frames_and_parquet_load_alike(read, tmp_path):
    frame = pl.DataFrame(RECORDS).with_columns(pl.col("date").str.to_datetime(time_zone="Asia/Tokyo"))
    frame.write_parquet(tmp_path / "a[1].parquet")
    nested = frame.select("product_id", reviews=pl.concat_list(pl.struct(pl.exclude("product_id"))))
    indexed = frame.to_pandas().set_index("review_id").astype({"product_id": "category"})
    for source in (frame.lazy(), frame.to_arrow(), indexed, nested, tmp_path / "a[1].parquet"):
        assert [tuple(map(row.get, HEADER)) for row in read(source)[1]] == EXPECTED


def test_line_ends_and_the_form_of_accents_are_evened_out(empty):
    empty.load(empty.file("mac.csv", unicodedata.normalize("NFD", CSV).replace("\n", "\r")))
    assert loaded(empty) == EXPECTED


def test_pandas_gaps_and_mixed_columns_keep_their_ids(empty):
    empty.load(pd.DataFrame({"review_id": [1001, None], "product_id": [7, "B"], "text": ["a", "b"], "*": [{}, 3]}))
    assert empty.postings("text, listing_id, input_id = '1001'") == [("a", "7", True), ("b", "B", False)]


def test_a_workbook_gives_its_table_and_not_its_notes(empty, tmp_path):
    sheet = [[], ["Reviews of March"], [], [None, *HEADER], *([None, *row] for row in ROWS), [None, "r4", "9"]]
    empty.load(write_workbook(tmp_path / "a.xlsx", {"Notes": [["Comment"], ["Exported today"]], "Data": sheet}))
    assert loaded(empty) == EXPECTED
    assert empty.rows("select line, reason from rejects") == [(8, "no text")]


def test_a_workbook_may_hold_both_tables_and_long_numbers(empty, tmp_path):
    sheets = {
        "R": [["sku", "review", "date"], [766382601035512, "Good", 45356]],
        "P": [["sku", "name"], [766382601035512, "Ax"]],
    }
    path = write_workbook(tmp_path / "a.xlsx", sheets)
    empty.load(path, path)
    assert empty.postings("listing_id, date") == [("766382601035512", date(2024, 3, 5))]
    assert empty.rows("select name from internal.listing_facts where from_products_file") == [("Ax",)]


def test_sheets_without_a_product_column_are_a_product_each(empty, tmp_path):
    empty.load(write_workbook(tmp_path / "a.xlsx", {"Ax": [["review"], ["Good"]], "Bx": [["review"], ["Bad"]]}))
    assert empty.postings() == [("Ax", "Good"), ("Bx", "Bad")]


def test_folders_and_patterns_leave_out_the_products_file(empty, tmp_path):
    empty.file("in/a.csv", "product_id,text\np,one\n")
    empty.file("in/.a.csv", "junk")
    empty.file("in/notes.md", "junk")
    (tmp_path / "in/product_id=q").mkdir()
    pl.DataFrame({"text": ["two"]}).write_parquet(tmp_path / "in/product_id=q/part-0.parquet")
    products = empty.file("in/products.csv", "product_id\np\n")
    empty.load(tmp_path / "in", products)
    assert empty.postings() == [("p", "one"), ("q", "two")]
    assert empty.load(f"{tmp_path}/in/[a-z]*.csv", products).read == 1


def test_stray_quotes_in_a_tsv_join_nothing(empty):
    texts = ['"Great', "plain", 'only 5"', '"Good" and "cheap"', '"Never closed']
    lines = "".join(f"p{number}\tT\t{text}\n" for number, text in enumerate(texts))
    empty.load(empty.file("a.tsv", f'product_id\ttitle\ttext\n{lines}p5\t"Big\tat 7"\n'))
    assert [text for _, text in empty.postings()] == [*texts, 'at 7"']


def test_two_stray_quotes_do_not_swallow_the_rows_between_them(empty):
    lines = [f"A,Review {number} is good,5" for number in range(30)]
    lines[5:5], lines[26:26] = ['A,"Best camera ever,5'], ['A,The screen is 3",4']
    summary = empty.load(empty.file("a.csv", "\n".join(["product,text,rating", *lines])))
    assert (summary.read, summary.loaded, empty.rows("select line from rejects")) == (32, 31, [(7,)])


def test_the_user_can_name_the_encoding(empty, read):
    assert read(empty.file("a.csv", "text\nБатарея\n".encode("cp1251")), encoding="cp1251")[1][0]["text"] == "Батарея"


def test_one_column_keeps_its_commas_and_drops_its_total(empty):
    empty.load(empty.file("ax.csv", 'review\nSmall, light; good\n"Dim, too"\nTotal\n'))
    assert empty.postings() == [("ax", "Dim, too"), ("ax", "Small, light; good")]


def test_each_reject_has_its_line_and_reason(empty):
    lines = ["product_id,text,rating", 'p,"two\nlines",5', "p,no, quotes,4", 'p,"open, ended,4', "p,kept,3", ",lost,3"]
    lines += ["p,,", lines[0], f"p,{'x' * 100_001},1", "p"]
    path = empty.file("a.csv", "\n".join(lines))
    empty.load(path)
    summary = empty.load(path)
    rejects = empty.rows("select line, left(reason, 10) from rejects order by line")
    reasons = ["4 fields w", "a quote is", "no product", "no text", "repeats th", "the review", "1 field wh"]
    assert rejects == list(zip([4, 5, 7, 8, 9, 10, 11], reasons, strict=True))
    assert (summary.read, summary.rejected, empty.postings("text")) == (9, 7, [("kept",), ("two\nlines",)])


def test_a_broken_json_line_costs_only_itself(empty):
    good = '{"product_id": "p", "text": "cut \\ud83d"}'
    empty.load(empty.file("a.jsonl", f'{{"product_id": "p", "te\n{good}\n17\n'))
    assert empty.rows("select line from rejects order by line") == [(1,), (3,)]
    assert empty.postings() == [("p", "cut")]


def test_batches_hide_neither_late_keys_nor_a_late_encoding(empty, monkeypatch):
    monkeypatch.setattr(table, "BATCH_CHARACTERS", 50)
    records = [{"product_id": "p", "text": f"text {number}"} for number in range(4)]
    records.append({"product_id": "p", "text": "très bien", "stars": 4})
    seen = []
    lines = "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    empty.load(empty.file("a.jsonl", lines.encode("cp1252")), progress=seen.append)
    assert (seen, empty.postings("text, rating")[-1]) == ([2, 2, 1], ("très bien", 4))


@pytest.mark.parametrize("separator", ",;\t|")
def test_whatever_a_csv_writer_writes_is_read_back(separator):
    chance = random.Random(separator)
    pieces = ["word", " a", '"', ",", ";", "|", "\n", "#", "\\", "é", "'"]
    rows = [[f"p{n}", *("x" + "".join(chance.choices(pieces, k=6)) for _ in range(2))] for n in range(500)]
    lines = io.StringIO(as_csv([["product_id", "title", "text"], *rows], delimiter=separator))
    batch = pl.concat(read_delimited("a", iter(lambda: lines.readlines(3000), []), Target("reviews")))
    assert [list(row[:3]) for row in batch.rows()] == rows
    assert batch[table.LINE][-1] == 1 + sum("".join(row).count("\n") + 1 for row in rows[:-1]) + 1


def test_encodings_are_told_apart_on_little_evidence(tmp_path):
    chance = random.Random(1)
    western, others = [*"éüñå€£’“”–…°½™®ÉÇ\xa0"], [*"😂✅語한Жą℃\u200d\ufffd"]
    for encoding in ("utf-8", "cp1252", "utf-16", "utf-16-le") * 40:
        letters = chance.choices(western if encoding == "cp1252" else western + others, k=chance.randint(1, 6))
        text = "product_id,text\n" + "".join(f"p,{chance.choice(['it', 'Good ', '5'])}{each}s\n" for each in letters)
        (tmp_path / "a").write_bytes(text.encode(encoding))
        assert "".join(next(blocks_of_lines(tmp_path / "a", None, 1000))) == text


UNREADABLE = {
    "empty.csv": ("\n\n", "is empty"),
    "header.csv": ("product_id,text\n", "no rows"),
    "nothing.json": ("[]", "no records"),
    "headless.csv": ("p1,This one has no header above it at all\n", "--map text="),
    "cut.json": ('[\n{"product_id": "p", "text": "a"},\n{"te', "line 3"),
    "cut.csv.gz": (gzip.compress(CSV.encode())[:-12], "cannot be read"),
    "cut.parquet": (b"PAR1 and no more", "cannot be read"),
    "cut.xlsx": (b"PK\x03\x04 and no more", "not a readable workbook"),
    "photo.csv": (random.Random(0).randbytes(3000), "not text"),
    "deep.json": ('{"a":' * 40 + "1" + "}" * 40, "levels deep"),
    "deeper.json": ("[" * 100_000, "levels deep"),
    "bomb.csv.gz": (gzip.compress(b"a" * 40_000_000), "times its size"),
    "endless.csv": ("product_id,text\np," + "a" * 17_000_000, "over 16 MB"),
    "mixed.csv": ("product_id,text\np,It isn’t slow\n".encode() + b"p,Na\xefve\n", "line 3"),
    "cyrillic.csv": ("product_id,text\np,Батарея\n".encode("cp1251"), "--encoding"),
    "entities.xml": ('<!DOCTYPE a [<!ENTITY e "x">]><a><review><text>&e;</text></review></a>', "entities"),
    "wide.csv": ("text" + ",c" * 3000, "2,000 columns"),
    "rounded.csv": ("product_id,text\n7.66383E+12,Good\n", "rounded"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_refused_with_its_cause(empty, name):
    content, cause = UNREADABLE[name]
    message = empty.refusal(empty.file(name, content))
    assert name in message
    assert cause in message


def test_other_mistakes_name_their_cause(empty, tmp_path):
    assert "not found" in empty.refusal(tmp_path / "missing.csv")
    assert "Cannot load a int" in empty.refusal(5)
    assert "nothing to load" in empty.refusal([])
    assert "stray cells" in empty.refusal(write_workbook(tmp_path / "a.xlsx", {"A": {"A1": "text", "XFD99999": 1}}))
