"""Opens a file, compressed or not, as bytes or as lines of text."""

import gzip
import io
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import limits

_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le"]


class _BoundedGzip(gzip.GzipFile):
    """Stops as soon as what was read has grown more than any real export does."""

    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer)
        if self.tell() > limits.most_unpacked(self.fileobj.tell()):  # type: ignore[union-attr]
            raise ReviewdbError(
                f"{self.name} unpacks to over {limits.EXPANSION} times its size. If that is right, unpack it first."
            )
        return count


def _open_bytes(path: Path) -> io.BufferedReader:
    with path.open("rb") as stream:
        is_gzip = stream.read(2) == b"\x1f\x8b"
    return io.BufferedReader(_BoundedGzip(path), limits.MEGABYTE) if is_gzip else path.open("rb")  # type: ignore


def first_bytes(path: Path, count: int) -> bytes:
    """A compressed file is also read through, so that a bomb is refused before any of it is parsed."""
    with _open_bytes(path) as stream:
        start = stream.read(count)
        while isinstance(stream.raw, _BoundedGzip) and stream.read(limits.MEGABYTE):
            pass
    return start


def text_lines(path: Path, longest: int) -> Iterator[str]:
    """The file's lines, each with a plain line feed for its end."""
    with io.TextIOWrapper(_open_bytes(path), _encoding(path)) as stream:
        line = stream.readline(longest + 1).removeprefix("\ufeff")
        while line:
            if len(line) >= longest:
                raise ReviewdbError(
                    f"{path} has a line of over {longest // limits.MEGABYTE} MB. Save it with one review to a line."
                )
            yield line
            line = stream.readline(longest + 1)


def _encoding(path: Path) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(_telling_block(path), cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not matches:
        raise ReviewdbError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 CSV.")
    # The library ranks by how text looks, which on a few accents can put Windows-1252 above valid UTF-8.
    return min(matches, key=lambda match: ("\0" in str(match)[:4], _ENCODINGS.index(match.encoding))).encoding


def _telling_block(path: Path) -> bytes:
    """The first block of whole lines that is not plain ASCII, which reads alike in most encodings."""
    with _open_bytes(path) as stream:
        while block := stream.read(limits.MEGABYTE) + stream.readline(limits.ROW_CHARACTERS):
            if b"\0" in block[:4]:
                return block[: len(block) // 4 * 4]
            if not block.isascii():
                return block
    return b""
