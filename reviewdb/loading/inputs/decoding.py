"""Opens a file, compressed or not, as bytes or as blocks of lines."""

import codecs
import gzip
import io
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import table
from reviewdb.loading.inputs.table import MEGABYTE, check_expansion

# In order of preference: the library ranks by how text looks, which can put Windows-1252 above valid UTF-8.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le"]
# A letter in UTF-8, or a word in another script. Nearly any bytes decode as Windows-1252, which would garble these.
_NOT_WESTERN = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]|\xef\xbb\xbf|[\x80-\xff]{2}[\xc0-\xff]{4}|\xf0\x9f"
)
_UNDECODED = "\udfff"
codecs.register_error("reviewdb.mark", lambda error: (_UNDECODED, error.end))  # type: ignore[attr-defined]


class _BoundedGzip(gzip.GzipFile):
    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer)
        check_expansion(Path(self.name), self.fileobj.tell(), self.tell())  # type: ignore[union-attr]
        return count


def open_bytes(path: Path) -> io.BufferedReader:
    with path.open("rb") as stream:
        is_gzip = stream.read(2) == b"\x1f\x8b"
    return io.BufferedReader(_BoundedGzip(path), MEGABYTE) if is_gzip else path.open("rb")  # type: ignore


def blocks_of_lines(path: Path, encoding: str | None, longest: int) -> Iterator[list[str]]:
    """The file's lines, each with a plain line feed for its end."""
    encoding = encoding or _detect(path)
    try:
        with io.TextIOWrapper(open_bytes(path), encoding) as stream:
            block: list[str] = []
            size, line = 0, stream.readline(longest).removeprefix("\ufeff")
            while line:
                if len(line) >= longest - 1:
                    raise ReviewdbError(f"{path} has a line of over {longest // MEGABYTE} MB. Save one review a line.")
                if size > table.BATCH_CHARACTERS:
                    yield block
                    block, size = [], 0
                block.append(line)
                size += len(line)
                line = stream.readline(longest)
            yield block
    except LookupError:
        raise ReviewdbError(f"--encoding {encoding} is not an encoding. Give one such as utf-8 or cp1252.") from None
    except UnicodeError:
        with io.TextIOWrapper(open_bytes(path), encoding, "reviewdb.mark") as stream:
            number = next((number for number, line in enumerate(stream, 1) if _UNDECODED in line), 1)
        raise ReviewdbError(
            f"{path}, line {number}: this is not text in {encoding.replace('_', '-')}. "
            "Mend the line, or name the file's encoding, as in --encoding cp1252."
        ) from None


def _detect(path: Path) -> str:
    from charset_normalizer import from_bytes

    sample = b""
    with open_bytes(path) as stream:
        while block := stream.read(MEGABYTE) + stream.readline(MEGABYTE):
            if b"\0" in block[:4] or block.startswith((codecs.BOM_LE, codecs.BOM_BE)):
                sample = block[: len(block) // 4 * 4]
                break
            if not block.isascii():
                if _NOT_WESTERN.search(block):
                    return "utf_8"
                sample = sample or block
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    best = min(matches, key=lambda each: ("\0" in str(each)[:4], _ENCODINGS.index(each.encoding)), default=None)
    return best.encoding if best else "utf_8"
