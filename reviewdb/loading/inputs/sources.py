"""Finds the files that the user named, and gives each to the reader for its format."""

import csv
import glob
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Protocol, TypeAlias
from urllib.parse import unquote

import polars as pl
from polars.exceptions import PanicException, PolarsError

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.decoding import blocks_of_lines, open_bytes
from reviewdb.loading.inputs.delimited import LONGEST_ROW, read_delimited
from reviewdb.loading.inputs.documents import LONGEST_DOCUMENT, read_json, read_xml
from reviewdb.loading.inputs.frames import as_polars, read_frame
from reviewdb.loading.inputs.names import Target, key
from reviewdb.loading.inputs.table import LINE, PROBLEM, Table, input_columns
from reviewdb.loading.inputs.workbooks import is_own_workbook, read_workbook


class ArrowFrame(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


OneSource: TypeAlias = str | os.PathLike[str] | pl.DataFrame | pl.LazyFrame | ArrowFrame
Source: TypeAlias = OneSource | Sequence[OneSource]
Found: TypeAlias = Path | pl.LazyFrame

_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
_SUFFIXES = {".csv", ".tsv", ".parquet", ".xlsx", ".xls", ".ods", ".xml", *_JSON_SUFFIXES}
_REPORT_MANIFEST = "assets/report-files.txt"
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, csv.Error, PolarsError, PanicException)


def expand(source: Source | None, leave_out: Sequence[Found] = ()) -> list[Found]:
    """Each file and frame, in order. A folder or pattern does not match the files in `leave_out`."""
    if source is None:
        return []
    if isinstance(source, list | tuple):
        return [each for part in source for each in expand(part, leave_out)]
    if not isinstance(source, str | os.PathLike):
        return [as_polars(source)]
    if not os.fspath(source):
        raise ReviewdbError("A file's name is empty. Give the path of a file or a folder.")
    path = Path(os.path.expanduser(source))  # noqa: PTH111
    if path.is_file():
        return [path]
    if path.is_dir():
        found = _files_in(path)
    elif path.exists():
        raise ReviewdbError(f"{path} is not an ordinary file. Save the reviews to a file first.")
    else:
        matches = [Path(match) for match in sorted(glob.glob(str(path), recursive=True), key=_natural_order)]  # noqa: PTH207
        found = list(
            dict.fromkeys(file for match in matches for file in (_files_in(match) if match.is_dir() else [match]))
        )
    others = {each.resolve() for each in leave_out if isinstance(each, Path)}
    files: list[Found] = [file for file in found if file.resolve() not in others]
    if not files:
        problem = "holds no CSV, TSV, JSON, XML, Parquet or xlsx file" if path.is_dir() else "was not found"
        raise ReviewdbError(f"{path} {problem}. Check the path.")
    return files


def _files_in(folder: Path) -> list[Path]:
    reports = [manifest.parents[1] for manifest in folder.rglob(_REPORT_MANIFEST) if manifest.parents[1] != folder]

    def is_data(path: Path) -> bool:
        is_hidden = any(part.startswith((".", "_", "~$")) for part in path.relative_to(folder).parts)
        is_table = path.is_file() and not is_hidden and _unpacked(path).suffix.lower() in _SUFFIXES
        return is_table and not any(map(path.is_relative_to, reports)) and not is_own_workbook(path)

    return sorted(filter(is_data, folder.rglob("*")), key=_natural_order)


def _natural_order(path: Path | str) -> str:
    """week9 before week10: of two undated versions of a review, the later file's stands."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), str(path))


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def stem(path: Path) -> str:
    return _unpacked(path).stem


def tables(sources: Sequence[Found], target: Target) -> Iterator[Table]:
    for position, source in enumerate(sources, 1):
        name = str(source) if isinstance(source, Path) else f"{target.kind} frame" + f" {position}" * (len(sources) > 1)
        with _reading(name):
            is_file = isinstance(source, Path)
            for table in _read_file(source, target) if is_file else [Table(name, read_frame(name, source, target))]:  # type: ignore[arg-type]
                yield replace(table, batches=_guarded(table.name, table.batches))


def read_table(source: Source, names: Sequence[str]) -> pl.DataFrame:
    """A small table in any format, as text: a column for each of `names`, null if it is absent, `file` and `line`."""
    parts = []
    for table in tables(expand(source), Target("products", [{"name": name} for name in names])):
        for batch in table.batches:
            for line, problem in batch.drop_nulls(PROBLEM).select(LINE, PROBLEM).iter_rows():
                raise ReviewdbError(f"{table.name}, line {line}: {problem}")
            found = {key(name): batch[name].str.strip_chars().replace("", None) for name in input_columns(batch)}
            cells = {name: found.get(key(name), pl.lit(None, pl.String)) for name in names}
            parts.append(batch.select(line=LINE, file=pl.lit(table.name), **cells))
    return pl.concat(parts)


def _read_file(path: Path, target: Target) -> Iterator[Table]:
    with open_bytes(path) as stream:
        start = stream.read(5)
    if start.startswith(_WORKBOOK_STARTS):
        yield from read_workbook(path, target)
    elif start == b"<?xml" or _unpacked(path).suffix.lower() == ".xml":
        yield Table(str(path), read_xml(path, target), path)
    else:
        yield Table(str(path), (_read_parquet if start.startswith(b"PAR1") else _read_text)(path, target), path)


def _read_parquet(path: Path, target: Target) -> Iterator[pl.DataFrame]:
    """With the columns that a partitioned data set keeps in its folders' names, such as `product_id=7/`."""
    frame = pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False)
    parts = dict(part.split("=", 1) for part in path.parent.parts if "=" in part)
    added = [pl.lit(unquote(value)).alias(name) for name, value in parts.items() if name not in frame.collect_schema()]
    return read_frame(str(path), frame.with_columns(added), target)


def _read_text(path: Path, target: Target) -> Iterator[pl.DataFrame]:
    suffix = _unpacked(path).suffix.lower()
    blocks = blocks_of_lines(path, target.encoding, LONGEST_ROW if suffix in (".csv", ".tsv") else LONGEST_DOCUMENT)
    block = next(blocks)
    if not (first := next((line for line in block if not line.isspace()), "")):
        raise ReviewdbError(f"{path} is empty. Export it again.")
    is_json = suffix in _JSON_SUFFIXES or re.match(r'\s*(\{"|\[\{|[{[]\s*$)', first)
    return (read_json if is_json else read_delimited)(str(path), chain([block], blocks), target)


def _guarded(file: str, batches: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    with _reading(file):
        yield from batches


@contextmanager
def _reading(file: str) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise ReviewdbError(f"{file} is nested too many levels deep. Export the reviews as flat records.") from None
    except UnicodeError:
        raise ReviewdbError(f"{file} is not text in that encoding. Give another with --encoding.") from None
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise ReviewdbError(
            f"{file} cannot be read ({cause}). Check that it is whole and that you may read it."
        ) from None
