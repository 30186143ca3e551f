"""Finds the files that the user named, and gives each to the reader for its format."""

import csv
import glob
import os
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
from reviewdb.loading.inputs import limits
from reviewdb.loading.inputs.column_names import Vocabulary, key
from reviewdb.loading.inputs.decoding import first_bytes, text_lines
from reviewdb.loading.inputs.delimited import read_delimited
from reviewdb.loading.inputs.frames import as_polars, read_frame
from reviewdb.loading.inputs.json_files import read_json
from reviewdb.loading.inputs.records import batches_of_records, too_deep
from reviewdb.loading.inputs.table import LINE, PROBLEM, Table, input_columns
from reviewdb.loading.inputs.workbooks import read_workbook


class ArrowFrame(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


OneSource: TypeAlias = str | os.PathLike[str] | pl.DataFrame | pl.LazyFrame | ArrowFrame
Source: TypeAlias = OneSource | Sequence[OneSource]
Found: TypeAlias = Path | pl.LazyFrame

_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
_SUFFIXES = {".csv", ".tsv", ".parquet", ".xlsx", ".xls", ".ods", *_JSON_SUFFIXES}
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
        matches = [Path(match) for match in sorted(glob.glob(str(path), recursive=True))]  # noqa: PTH207
        found = list(
            dict.fromkeys(file for match in matches for file in (_files_in(match) if match.is_dir() else [match]))
        )
    others = {each.resolve() for each in leave_out if isinstance(each, Path)}
    files: list[Found] = [file for file in found if file.resolve() not in others]
    if not files:
        problem = "holds no CSV, TSV, JSON, Parquet or xlsx file" if path.is_dir() else "was not found"
        raise ReviewdbError(f"{path} {problem}. Check the path.")
    return files


def _files_in(folder: Path) -> list[Path]:
    def is_data(path: Path) -> bool:
        is_hidden = any(part.startswith((".", "_", "~$")) for part in path.relative_to(folder).parts)
        return path.is_file() and not is_hidden and _unpacked(path).suffix.lower() in _SUFFIXES

    return sorted(filter(is_data, folder.rglob("*")))


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def stem(path: Path) -> str:
    return _unpacked(path).stem


def tables(sources: Sequence[Found], vocabulary: Vocabulary) -> Iterator[Table]:
    for position, source in enumerate(sources, 1):
        if isinstance(source, Path):
            with _reading(str(source)):
                for table in _read_file(source, vocabulary):
                    yield replace(table, batches=_guarded(table.name, table.batches))
        else:
            name = f"{vocabulary.kind} frame" + f" {position}" * (len(sources) > 1)
            with _reading(name):
                yield Table(name, _guarded(name, read_frame(name, source, vocabulary)))


def _read_file(path: Path, vocabulary: Vocabulary) -> Iterator[Table]:
    file = str(path)
    start = first_bytes(path, 4)
    if start.startswith(_WORKBOOK_STARTS):
        yield from read_workbook(path, vocabulary)
    elif start == b"PAR1":
        yield Table(file, _read_parquet(path, vocabulary), path)
    else:
        yield Table(file, _read_text(path, vocabulary), path)


def _read_parquet(path: Path, vocabulary: Vocabulary) -> Iterator[pl.DataFrame]:
    """With the columns that a partitioned data set keeps in its folders' names, such as `product_id=7/`."""
    frame = pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False)
    partitions = dict(part.split("=", 1) for part in path.parent.parts if "=" in part)
    for batch in read_frame(str(path), frame, vocabulary):
        yield batch.with_columns(
            pl.lit(unquote(value)).alias(key) for key, value in partitions.items() if key not in batch.columns
        )


def _read_text(path: Path, vocabulary: Vocabulary) -> Iterator[pl.DataFrame]:
    file, suffix = str(path), _unpacked(path).suffix.lower()
    lines = text_lines(path, limits.ROW_CHARACTERS if suffix in (".csv", ".tsv") else limits.JSON_DOCUMENT_CHARACTERS)
    first, blank_lines = "", 0
    for first in lines:
        if not first.isspace():
            break
        blank_lines += 1
    if not first.strip():
        raise ReviewdbError(f"{file} is empty. Export it again.")
    lines = chain(("\n" for _ in range(blank_lines)), [first], lines)
    if suffix in _JSON_SUFFIXES or first.lstrip().startswith(('{"', "[{")) or first.strip() in ("{", "["):
        return batches_of_records(file, read_json(file, lines), vocabulary)
    return read_delimited(file, lines, vocabulary)


def _guarded(file: str, batches: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    with _reading(file):
        yield from batches


@contextmanager
def _reading(file: str) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise too_deep(file) from None
    except UnicodeError:
        raise ReviewdbError(f"{file} mixes text encodings. Save all of it as UTF-8.") from None
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise ReviewdbError(
            f"{file} cannot be read ({cause}). Check that it is whole and that you may read it."
        ) from None


def read_table(source: Source, names: Sequence[str]) -> pl.DataFrame:
    """A small table in any format, as text: a column for each of `names`, null if it is absent, `file` and `line`."""
    parts = []
    for table in tables(expand(source), Vocabulary("products", [{"name": name} for name in names])):
        for batch in table.batches:
            for line, problem in batch.drop_nulls(PROBLEM).select(LINE, PROBLEM).iter_rows():
                raise ReviewdbError(f"{table.name}, line {line}: {problem}")
            found = {key(name): batch[name].str.strip_chars().replace("", None) for name in input_columns(batch)}
            cells = {name: found.get(key(name), pl.lit(None, pl.String)) for name in names}
            parts.append(batch.select(line=LINE, file=pl.lit(table.name), **cells))
    return pl.concat(parts)
