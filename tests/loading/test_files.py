"""A file as people save it loads like a clean one, and a damaged row costs only itself."""

import csv
import gzip
import io
import json
import random
import unicodedata
from datetime import date

import pandas as pd
import polars as pl
import pytest

from reviewdb.loading.inputs import limits
from reviewdb.loading.inputs.column_names import Vocabulary
from reviewdb.loading.inputs.decoding import text_lines
from reviewdb.loading.inputs.delimited import read_delimited
from reviewdb.loading.inputs.table import LINE
from tests.support.inputs import write_workbook

pytest_plugins = ["tests.support.inputs"]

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


CSV = as_csv()
JSON_LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
SAVED = {
    "bom.csv": CSV.encode("utf-8-sig"),
    "utf16.txt": as_csv(delimiter="\t").encode("utf-16"),
    "big-endian.csv": ("\ufeff" + CSV).encode("utf-16-be"),
    "windows.csv": CSV.replace("\n", "\r\n").encode("cp1252"),
    "mac.csv": unicodedata.normalize("NFD", CSV).replace("\n", "\r"),
    "german.csv": "sep=;\n" + as_csv(delimiter=";").replace("4.5", "4,5"),
    "title.csv": "Review export,,,,\nDate:,today,,,\n,,,,\n" + CSV.replace("r3", "\n  \nr3") + ",,,,\n",
    "capitals.CSV": as_csv([["Review ID", "PRODUCT_ID ", "Text", "Rating", "Date"], *ROWS], quoting=csv.QUOTE_ALL),
    "trailing.csv": as_csv([HEADER, *([*row, ""] for row in ROWS)]),
    "a[1].csv.gz": gzip.compress(CSV.encode()),
    "lines.json": JSON_LINES.encode("utf-16"),
    "lines.jsonl.gz": gzip.compress(JSON_LINES.encode()),
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"id": "call-9", "data": {"edges": [{"node": each} for each in RECORDS]}}),
    "columns.json": pd.DataFrame(RECORDS).to_json(),
    "index.json": pd.DataFrame(RECORDS).to_json(orient="index"),
    "split.json": pd.DataFrame(RECORDS).to_json(orient="split"),
}


def loaded(store):
    return store.reviews("input_id, listing_id, text, rating, date")


@pytest.mark.parametrize("name", SAVED)
def test_a_file_loads_alike_however_it_was_saved(store, name):
    summary = store.load(store.file(name, SAVED[name]))
    assert (loaded(store), summary.read, summary.emptied) == (EXPECTED, 3, 0)


def test_frames_and_parquet_load_alike(store):
    frame = pl.DataFrame(RECORDS).with_columns(pl.col("date").str.to_datetime(time_zone="Asia/Tokyo"))
    frame.write_parquet(store.folder / "a[1].parquet")
    nested = frame.select("product_id", reviews=pl.concat_list(pl.struct(pl.exclude("product_id"))))
    indexed = frame.to_pandas().set_index("review_id").astype({"product_id": "category"})
    sources = [frame, frame.lazy(), frame.to_arrow(), indexed, nested, store.folder / "a[1].parquet"]
    summary = store.load(sources)
    assert (loaded(store), summary.duplicates, summary.edited) == (EXPECTED, 15, 0)


def test_pandas_gaps_and_mixed_columns_keep_their_ids(store):
    store.load(pd.DataFrame({"review_id": [1001, None], "product_id": [7, "B"], "text": ["a", "b"], "*": [{}, 3]}))
    assert store.reviews("text, listing_id, input_id = '1001'") == [("a", "7", True), ("b", "B", False)]


def test_a_workbook_gives_its_table_and_not_its_notes(store):
    table = [[], ["Reviews of March"], [], [None, *HEADER], *([None, *row] for row in ROWS), [None, "r4", "9"]]
    store.load(write_workbook(store.folder / "a.xlsx", {"Notes": [["Comment"], ["Exported today"]], "Data": table}))
    assert loaded(store) == EXPECTED
    assert store.rows("select line, reason from rejects") == [(8, "no text")]


def test_a_workbook_may_hold_both_tables_and_long_numbers(store):
    sheets = {
        "R": [["sku", "review", "date"], [766382601035512, "Good", 45356]],
        "P": [["sku", "name"], [766382601035512, "Ax"]],
    }
    path = write_workbook(store.folder / "a.xlsx", sheets)
    store.load(path, path)
    assert store.reviews("listing_id, date") == [("766382601035512", date(2024, 3, 5))]
    assert ("766382601035512", "Ax") in store.facts()


def test_sheets_without_a_product_column_are_a_product_each(store):
    store.load(write_workbook(store.folder / "a.xlsx", {"Ax": [["review"], ["Good"]], "Bx": [["review"], ["Bad"]]}))
    assert store.reviews() == [("Ax", "Good"), ("Bx", "Bad")]


def test_folders_and_patterns_leave_out_the_products_file(store):
    store.file("in/a.csv", "product_id,text\np,one\n")
    store.file("in/.a.csv", "junk")
    store.file("in/notes.md", "junk")
    (store.folder / "in/product_id=q").mkdir()
    pl.DataFrame({"text": ["two"]}).write_parquet(store.folder / "in/product_id=q/part-0.parquet")
    products = store.file("in/products.csv", "product_id\np\n")
    store.load(store.folder / "in", products)
    assert store.reviews() == [("p", "one"), ("q", "two")]
    assert store.load(f"{store.folder}/in/[a-z]*.csv", products).read == 1


def test_stray_quotes_in_a_tsv_join_nothing(store):
    texts = ['"Great', "plain", 'only 5"', '"Good" and "cheap"', '"Never closed']
    lines = "".join(f"p{number}\tT\t{text}\n" for number, text in enumerate(texts))
    store.load(store.file("a.tsv", f'product_id\ttitle\ttext\n{lines}p5\t"Big\tat 7"\n'))
    assert [text for _, text in store.reviews()] == [*texts, 'at 7"']


def test_badly_escaped_quotes_are_read_as_meant(store):
    store.load(store.file("a.csv", 'product_id,text\n"p","A 5" screen, fine"\n"q","It said \\"no\\", twice"\n'))
    assert store.reviews() == [("p", 'A 5" screen, fine'), ("q", 'It said "no", twice')]


def test_one_column_keeps_its_commas_and_drops_its_total(store):
    store.load(store.file("ax.csv", 'review\nSmall, light; good\n"Dim, too"\nTotal\n'))
    assert store.reviews() == [("ax", "Dim, too"), ("ax", "Small, light; good")]


def test_each_reject_has_its_line_and_reason(store):
    lines = ["product_id,text,rating", 'p,"two\nlines",5', "p,no, quotes,4", 'p,"open, ended,4', "p,kept,3", ",lost,3"]
    lines += ["p,,1", lines[0], f"p,{'x' * 100_001},1", "p"]
    path = store.file("a.csv", "\n".join(lines))
    store.load(path)
    summary = store.load(path)
    rejects = store.rows("select line, left(reason, 10) from rejects order by line")
    reasons = ["4 fields w", "a quote is", "no product", "no text", "repeats th", "the review", "1 field wh"]
    assert rejects == list(zip([4, 5, 7, 8, 9, 10, 11], reasons, strict=True))
    assert (summary.read, summary.rejected, store.reviews("text")) == (9, 7, [("kept",), ("two\nlines",)])


def test_a_broken_json_line_costs_only_itself(store):
    good = '{"product_id": "p", "text": "cut \\ud83d"}'
    store.load(store.file("a.jsonl", f'{{"product_id": "p", "te\n{good}\n17\n'))
    assert store.rows("select line from rejects order by line") == [(1,), (3,)]
    assert store.reviews() == [("p", "cut \ufffd")]


def test_batches_hide_neither_late_keys_nor_a_late_encoding(store, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_ROWS", 2)
    monkeypatch.setattr(limits, "MEGABYTE", 64)
    records = [{"product_id": "p", "text": f"text {number}"} for number in range(4)]
    records.append({"product_id": "p", "text": "très bien", "stars": 4})
    seen = []
    lines = "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    store.load(store.file("a.jsonl", lines.encode("cp1252")), progress=seen.append)
    assert (seen, store.reviews("text, rating")[-1]) == ([2, 2, 1], ("très bien", 4))


@pytest.mark.parametrize("separator", ",;\t|")
def test_whatever_a_csv_writer_writes_is_read_back(separator):
    chance = random.Random(separator)
    pieces = ["word", " a", '"', ",", ";", "|", "\n", "#", "\\", "é", "'"]
    rows = [[f"p{n}", *("x" + "".join(chance.choices(pieces, k=6)) for _ in range(2))] for n in range(500)]
    lines = io.StringIO(as_csv([["product_id", "title", "text"], *rows], delimiter=separator))
    batch = pl.concat(read_delimited("a", lines, Vocabulary("reviews")))
    assert [list(row[:3]) for row in batch.rows()] == rows
    assert batch[LINE][-1] == 1 + sum("".join(row).count("\n") + 1 for row in rows[:-1]) + 1


def test_encodings_are_told_apart_on_little_evidence(tmp_path):
    chance = random.Random(1)
    western, others = [*"éüñå€£’“”–…°½™®ÉÇ\xa0"], [*"😂✅語한Жą℃\u200d\ufffd"]
    for encoding in ("utf-8", "cp1252", "utf-16", "utf-16-le") * 40:
        letters = chance.choices(western if encoding == "cp1252" else western + others, k=chance.randint(1, 6))
        text = "product_id,text\n" + "".join(f"p,{chance.choice(['it', 'Good ', '5'])}{each}s\n" for each in letters)
        (tmp_path / "a").write_bytes(text.encode(encoding))
        assert "".join(text_lines(tmp_path / "a", 1000)) == text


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
    "endless.csv": ('product_id,text\np,"' + ("a" * 999 + "\n") * 20_000, "line 2"),
    "wide.csv": ("text" + ",c" * 3000, "2,000 columns"),
    "rounded.csv": ("product_id,text\n7.66383E+12,Good\n", "rounded"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_refused_with_its_cause(store, name):
    content, cause = UNREADABLE[name]
    message = store.refusal(store.file(name, content))
    assert name in message
    assert cause in message


def test_other_mistakes_name_their_cause(store):
    assert "not found" in store.refusal(store.folder / "missing.csv")
    assert "Cannot load a int" in store.refusal(5)
    assert "nothing to load" in store.refusal([])
    assert "stray cells" in store.refusal(write_workbook(store.folder / "a.xlsx", {"A": {"A1": "text", "XFD99999": 1}}))
