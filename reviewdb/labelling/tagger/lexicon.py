"""The model's vocabulary of whole words and word pieces, and their static vectors."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import polars as pl

# The first three entries: padding, a character that has no entry, and a mark that follows a corrected misspelling.
RESERVED = ["<pad>", "<unknown>", "<corrected>"]
UNKNOWN, CORRECTED = 1, 2
CONTINUATION = "##"
MOST_PIECES, LONGEST_ENTRY = 8, 24
# A word with a letter missing is looked for among this many of the commonest.
COMMON_WORDS = 6000


class Lexicon:
    """Entries, commonest first. A word that is no entry is a misspelling of one, or a sequence of them."""

    def __init__(self, entries: Sequence[str], vectors: np.ndarray, scales: np.ndarray) -> None:
        self.entries, self.vectors, self.scales = list(entries), vectors, scales
        self._rows = dict(zip(self.entries, range(len(self.entries)), strict=True))

    @classmethod
    def load(cls, file: Path) -> "Lexicon":
        with np.load(file) as arrays:
            return cls(arrays["entries"].tobytes().decode().split("\n"), arrays["vectors"], arrays["scales"])

    def save(self, file: Path) -> None:
        entries = np.frombuffer("\n".join(self.entries).encode(), np.uint8)
        with file.open("wb") as stream:
            np.savez(stream, entries=entries, vectors=self.vectors, scales=self.scales)

    def rows(self, words: pl.Series) -> np.ndarray:
        """For each folded word, the rows of its entries, padded with 0."""
        # Bold, italic and full-width letters stand for the plain ones.
        words = words.str.normalize("NFKC").str.to_lowercase()
        listed = words.to_list()
        rows = np.zeros((len(listed), MOST_PIECES), np.int32)
        rows[:, 0] = [self._rows.get(word, 0) for word in listed]
        missing = np.flatnonzero(rows[:, 0] == 0)
        for i, skeleton in zip(missing.tolist(), _skeletons(words.gather(missing)), strict=True):
            meant = len(listed[i]) > 4 and self._misspellings.get(skeleton)
            pieces = [meant, CORRECTED] if meant else self._pieces(listed[i])
            rows[i, : len(pieces)] = pieces
        return rows

    def embed(self, rows: np.ndarray) -> np.ndarray:
        """Each word's static vector."""
        return pooled(self.vectors, rows, self.scales)

    def _pieces(self, word: str) -> list[int]:
        """Greedy longest match, as in WordPiece. A whole word may also continue a compound."""
        pieces: list[int] = []
        while word and len(pieces) < MOST_PIECES:
            for size in range(min(len(word), LONGEST_ENTRY), 0, -1):
                row = self._rows.get(CONTINUATION + word[:size]) if pieces else None
                if row is None and (size > 3 or not pieces):
                    row = self._rows.get(word[:size])
                if row:
                    break
            pieces.append(row or UNKNOWN)
            word = word[size:]
        return pieces

    @cached_property
    def _misspellings(self) -> dict[str, int]:
        """Each word's row by its skeleton and, for a common word, by its skeleton without one inner vowel."""
        known = [(skeleton, row) for row, skeleton in enumerate(_skeletons(pl.Series(self.entries)))][::-1]
        shortened = {
            word[:i] + word[i + 1 :]: row
            for word, row in known[-COMMON_WORDS:]
            for i in range(2, len(word) - 1)
            if word[i] in "aeiou"
        }
        return shortened | dict(known)


def pooled(table: np.ndarray, rows: np.ndarray, scales: np.ndarray | None = None) -> np.ndarray:
    """The sum of each word's entries in a table, over the square root of their number."""
    sums = np.zeros((len(rows), table.shape[1]), np.float32)
    for place, column in enumerate(rows.T):
        used = np.flatnonzero(column) if place else slice(None)
        sums[used] += table[column[used]] if scales is None else table[column[used]] * scales[column[used], None]
    sums /= np.sqrt((rows > 0).sum(1, keepdims=True, dtype=np.float32).clip(1))
    return sums


def _skeletons(words: pl.Series) -> Iterable[str]:
    """Without accents, apostrophes or repeated letters: the same for "horrible", "horible" and "horribleee"."""
    runs = {letter * length: letter for length in range(8, 1, -1) for letter in ascii_lowercase}
    plain = words.str.normalize("NFKD").str.replace_all(r"[\p{M}']", "")
    return plain.str.replace_many(runs, leftmost=True).to_list()
