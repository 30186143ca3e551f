"""Reads JSON, JSON Lines and XML."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import table
from reviewdb.loading.inputs.decoding import open_bytes
from reviewdb.loading.inputs.frames import flatten
from reviewdb.loading.inputs.names import Target, key
from reviewdb.loading.inputs.table import LINE, MEGABYTE, PROBLEM, column_names
from reviewdb.storage.database import Database
from reviewdb.storage.file import connected

LONGEST_DOCUMENT = 128 * MEGABYTE
_DEEPEST = 32
_NOT_DATA = r"^\s*(//|```|$)"
# In one document, a line that holds a whole record is followed by a comma or a closing bracket.
_TWO_RECORDS = r"(?m)^\ufeff?\{.*\} *\n\s*[^\s,\]}]"
# JSON can spell half of an emoji, as scrapers do when they cut a text short. The group keeps all that is whole.
_HALF_EMOJI = r"(?i)(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f].."


def read_json(file: str, blocks: Iterator[list[str]], target: Target) -> Iterator[pl.DataFrame]:
    first = next(blocks)
    if re.search(_TWO_RECORDS, "".join(line for line in first[:10] if not re.match(_NOT_DATA, line))):
        return _read_lines(file, chain([first], blocks), target)
    lines, size = [], 0
    for block in chain([first], blocks):
        lines += ["\n" if line.startswith(("//", "```")) else line for line in block]
        _check_size(file, size := size + sum(map(len, block)))
    try:
        # Numbers keep their spelling, since a long id does not survive being a float.
        document = json.loads("".join(lines), parse_float=str, parse_int=str, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ReviewdbError(f"{file} is not valid JSON: {error.msg} ({place}). Mend it, or export it again.") from None
    return _read_records(file, _records(document), target)


def read_xml(path: Path, target: Target) -> Iterator[pl.DataFrame]:
    from defusedxml import DefusedXmlException, ElementTree

    with open_bytes(path) as stream:
        _check_size(str(path), len(content := stream.read(LONGEST_DOCUMENT + 1)))
    try:
        root = ElementTree.fromstring(content.decode(target.encoding) if target.encoding else content.lstrip())
    except DefusedXmlException:
        raise ReviewdbError(f"{path} declares XML entities, which are unsafe to expand. Export it without.") from None
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise ReviewdbError(f"{path} is not valid XML: {error}. Mend it, or give its --encoding.") from None
    # The rows are the elements that have most to say under one name.
    groups: dict[str, list[Any]] = {}
    for element in root.iter():
        if len(element) and target.is_row(_tag(child) for child in element if not len(child)):
            groups.setdefault(element.tag, []).append(element)
    elements = max(groups.values(), key=len, default=list(root))
    return _read_records(str(path), [_leaves(each, "", {}) for each in elements], target)


def _tag(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def _leaves(element: Any, path: str, found: dict[str, list[str]]) -> dict[str, list[str]]:
    """Each text and attribute under its path. A feed may give a text twice, and the one in HTML is passed over."""
    for name, value in [("", "" if len(element) else element.text), *element.attrib.items()]:
        if value and not (element.get("type") == "html" and path in found):
            found.setdefault(f"{path}.{name}".strip("."), []).append(value)
    for child in element:
        _leaves(child, f"{path}.{_tag(child)}".strip("."), found)
    return found


def _check_size(file: str, size: int) -> None:
    if size > LONGEST_DOCUMENT:
        raise ReviewdbError(f"{file} is one document of over {LONGEST_DOCUMENT // MEGABYTE} MB. Save it as JSON Lines.")


def _records(document: Any) -> list[Any]:
    """The items of an array, of an object keyed by ids, or of a table as pandas writes it."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if isinstance(document.get("columns"), list) and all(isinstance(row, list) for row in document.get("data", [0])):
        return [dict(zip(document["columns"], row, strict=False)) for row in document["data"]]
    if document and all(isinstance(part, dict) for part in document.values()):
        rows = next(iter(document.values()))
        if all(re.search(r"\d", name) for name in document):
            return [{"id": name} | part for name, part in document.items()]
        if rows and all(map(str.isdigit, rows)):
            return [{name: column.get(row) for name, column in document.items()} for row in rows]
    return [document]


def _read_records(file: str, records: list[Any], target: Target) -> Iterator[pl.DataFrame]:
    """With rows counted in place of lines."""
    starts, rows = range(0, len(records) or 1, table.BATCH_ROWS), 0
    blocks = (list(map(json.dumps, records[start : start + table.BATCH_ROWS])) for start in starts)
    for batch in _read_lines(file, blocks, target):
        yield batch.with_columns(pl.int_range(rows + 1, rows + 1 + pl.len()).alias(LINE))
        rows += batch.height


def _read_lines(file: str, blocks: Iterator[list[str]], target: Target) -> Iterator[pl.DataFrame]:
    done = 0
    with connected(threads=1) as database:
        for block in blocks:
            lines = pl.DataFrame({"json": block}, {"json": pl.String}).with_row_index("line", done + 1)
            json_text = pl.col("json").str.strip_chars("\ufeff, \n").str.replace_all(_HALF_EMOJI, "$1")
            yield _decoded(
                file, database, lines.filter(~pl.col("json").str.contains(_NOT_DATA)).with_columns(json_text), target
            )
            done += len(block)


def _decoded(file: str, database: Database, lines: pl.DataFrame, target: Target) -> pl.DataFrame:
    shapes = database.frame("inputs/json_shapes", lines=lines).filter(pl.col("shape").str.starts_with("{"))
    examples = lines.join(shapes, on="line", how="semi", maintain_order="left")["json"]
    merged = database.select("select json_structure($records)::varchar", records=f"[{','.join(examples) or 'null'}]")
    structure = _as_text(file, json.loads(merged.item())[0], 0)
    structure = json.dumps(structure if isinstance(structure, dict) else {"\1": "VARCHAR"})
    rows = database.frame("inputs/json_records", lines=lines, structure=structure)
    is_broken = pl.col("record").is_null()
    good = rows.filter(~is_broken).select(pl.col("line").alias(LINE), pl.col("record").struct.unnest())
    broken = rows.filter(is_broken).select(
        pl.col("line").alias(LINE), pl.lit("not a record in valid JSON").alias(PROBLEM)
    )
    return pl.concat([flatten(file, good.drop("\1", strict=False), target), broken], how="diagonal").sort(
        LINE, maintain_order=True
    )


def _as_text(file: str, structure: Any, depth: int) -> Any:
    """The structure with every value as text, and only the keys that a struct can hold."""
    if depth > _DEEPEST:
        raise RecursionError
    if isinstance(structure, list):
        return [_as_text(file, structure[0], depth + 1)]
    if not isinstance(structure, dict):
        return "VARCHAR"
    names = {name.lower(): name for name in structure if key(name)}.values()
    column_names(file, list(names))
    return {name: _as_text(file, structure[name], depth + 1) for name in names} or "VARCHAR"
