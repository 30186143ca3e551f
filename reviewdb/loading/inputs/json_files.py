"""Reads JSON, whether it is one document or one record to a line."""

import json
import re
from collections.abc import Iterator

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import limits
from reviewdb.loading.inputs.records import Record
from reviewdb.loading.inputs.table import peek

# Numbers keep their spelling, since a long id does not survive being a float.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_GAP = re.compile(r"[\s,]*")
_NOT_DATA = ("//", "```")


def read_json(file: str, lines: Iterator[str]) -> Iterator[Record]:
    head, lines = peek(lines, 5)
    head = [line.rstrip() for line in head if line.strip() and not line.startswith(_NOT_DATA)]
    whole = [line.startswith("{") and line.endswith(("}", "},")) for line in head]
    is_opened = bool(head) and (head[0].startswith("[") or head[0].endswith(("[", "{")))
    return _by_line(lines) if any(whole) and not is_opened else _as_document(file, lines)


def _by_line(lines: Iterator[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.isspace() or line.startswith(_NOT_DATA):
            continue
        try:
            yield Record(number, _DECODER.decode(line.strip().removeprefix("\ufeff").removesuffix(",")))
        except json.JSONDecodeError as error:
            yield Record(number, None, f"not valid JSON: {error.msg} (column {error.colno})")


def _as_document(file: str, lines: Iterator[str]) -> Iterator[Record]:
    parts, size = [], 0
    for line in lines:
        parts.append("\n" if line.startswith(_NOT_DATA) else line)
        size += len(line)
        if size > limits.JSON_DOCUMENT_CHARACTERS:
            most = limits.JSON_DOCUMENT_CHARACTERS // limits.MEGABYTE
            raise ReviewdbError(f"{file} is one JSON document of over {most} MB. Save it as JSON Lines.")
    text = "".join(parts)
    del parts
    try:
        yield from _values(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ReviewdbError(f"{file} is not valid JSON: {error.msg} ({place}). Mend it, or export it again.") from None


def _values(text: str) -> Iterator[Record]:
    """Each value of the text, or of its outermost arrays, one at a time and with the line on which it starts."""
    has_lines = text.count("\n") > 2
    position, counted, line, in_array = 0, 0, 1, False
    while (position := _GAP.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        if text[position] == "[]"[in_array]:
            position, in_array = position + 1, not in_array
            continue
        line, counted = line + text.count("\n", counted, position), position
        value, position = _DECODER.raw_decode(text, position)
        yield Record(line if in_array and has_lines else None, value)
    if in_array:
        raise json.JSONDecodeError("the array is not closed", text, position)
