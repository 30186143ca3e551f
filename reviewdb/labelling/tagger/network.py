"""Running the network: sentences' words in, calibrated probabilities out."""

import hashlib
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger import decisions
from reviewdb.labelling.tagger.layout import LONGEST_PIECE, SENTENCE_GROUPS, SENTENCE_WIDTH, WORD_GROUPS, WORD_WIDTH
from reviewdb.labelling.tagger.vocabulary import Vocabulary
from reviewdb.labelling.text.words import end_to_end

QUICK_FILE, CAREFUL_FILE, VOCABULARY_FILE = FILES = "quick.onnx", "careful.onnx", "vocabulary.txt"
# With fewer, each call's overhead shows, and more gain little.
BATCH_WORDS = 30_000


class Reading(NamedTuple):
    """A row for each column of `layout`. All sentences' words lie end to end."""

    words: np.ndarray  # Probabilities in percent.
    heads: np.ndarray
    sentences: np.ndarray  # Probabilities.


def model_folder() -> Path:
    folder = Path(os.environ.get("REVIEWDB_MODEL") or Path(__file__).with_name("model")).expanduser().resolve()
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise ReviewdbError(
            f"{folder} has no {missing[0]}: set REVIEWDB_MODEL to a trained model's folder, or unset it."
        )
    return folder


def model_version() -> str:
    """A short string that changes with the model's files."""
    files = [model_folder() / name for name in FILES]
    return _digest(tuple((file, file.stat().st_ctime_ns, file.stat().st_size) for file in files))


@cache
def _digest(stamped_files: tuple[tuple[Path, int, int], ...]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file, *_ in stamped_files)).hexdigest()[:12]


def current_network() -> "Network":
    return _network(model_folder(), model_version())


@cache
def _network(folder: Path, version: str) -> "Network":
    try:
        return Network(folder)
    except Exception as error:  # ONNX Runtime's errors share no narrower class.
        raise ReviewdbError(f"The model in {folder} can't be read: train it again, or unset REVIEWDB_MODEL.") from error


class Network:
    def __init__(self, folder: Path) -> None:
        import onnxruntime  # Slow to import, and most commands never label.

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # A batch for each thread is faster than several threads on one batch.
        self._quick, self._careful = (
            onnxruntime.InferenceSession(folder / file, options, providers=["CPUExecutionProvider"])
            for file in (QUICK_FILE, CAREFUL_FILE)
        )
        self.vocabulary = Vocabulary((folder / VOCABULARY_FILE).read_text("utf-8").split())

    def read(self, sentences: pl.Series, threads: int | None = None) -> Reading:
        """Read a series of lists of words."""
        words, offsets = end_to_end(sentences)
        return self.read_rows(self.vocabulary.rows(words.cast(pl.String)).to_numpy(), np.diff(offsets), threads)

    def read_rows(self, rows: np.ndarray, lengths: np.ndarray, threads: int | None = None) -> Reading:
        """Read sentences of these lengths, whose words' rows in the vocabulary lie end to end."""
        owners, starts, sizes = _pieces(lengths)
        pieces = np.empty((SENTENCE_WIDTH, len(sizes)), np.float32)
        # A word's percents move as one number, which is several times faster than moving each.
        percents, heads = np.empty(len(rows), f"V{WORD_WIDTH}"), np.empty(len(rows), np.int8)

        def read_batch(batch: np.ndarray) -> None:
            positions = np.arange(sizes[batch[0]])[:, None]
            places = starts[batch] + positions
            by_class, pieces[:, batch], head_positions = self._run(rows[places])
            percents[places] = np.stack(list(by_class), axis=-1).view(percents.dtype)[..., 0]
            heads[places] = head_positions.T - positions

        with ThreadPoolExecutor(threads or pl.thread_pool_size()) as pool:
            list(pool.map(read_batch, _batches(sizes)))
        words = percents.view(np.int8).reshape(-1, WORD_WIDTH).T.copy()
        shares = pieces * sizes / lengths[owners]
        return Reading(words, heads, np.stack([np.bincount(owners, share, len(lengths)) for share in shares]))

    def _run(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """One batch, indexed by position and sentence. The LSTM reads only what leaves the convolutions in doubt."""
        word_logits, sentence_logits, heads, states = self._quick.run(None, {"rows": rows})
        words, sentences = _softmax(word_logits, WORD_GROUPS), _softmax(sentence_logits, SENTENCE_GROUPS)
        if len(again := np.flatnonzero(decisions.in_doubt(words, sentences))):
            word_logits, sentence_logits = self._careful.run(None, {"states": states.take(again, axis=1)})
            words[..., again] = _softmax(word_logits, WORD_GROUPS)
            sentences[..., again] = _softmax(sentence_logits, SENTENCE_GROUPS)
        words *= 100
        words += 0.5
        return words.astype(np.int8), sentences, heads


def _softmax(logits: np.ndarray, groups: tuple[slice, ...]) -> np.ndarray:
    """Probabilities, with the classes moved from the last axis to the first."""
    odds = np.moveaxis(logits.clip(-60, 60, out=logits), -1, 0).copy()
    np.exp(odds, out=odds)
    for group in groups:
        odds[group] /= odds[group].sum(0)
    return odds


def _pieces(lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Divide sentences evenly into pieces that the network can read: each one's sentence, first word and size."""
    counts = -(-lengths // LONGEST_PIECE)
    owners = np.repeat(np.arange(len(lengths)), counts)
    ranks = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    sizes = (lengths[owners] + ranks) // counts[owners]
    return owners, sizes.cumsum() - sizes, sizes


def _batches(sizes: np.ndarray) -> Iterator[np.ndarray]:
    """Batches of pieces of one size, which need no padding."""
    order = sizes.astype(np.uint8).argsort(kind="stable")
    for same in np.split(order, np.flatnonzero(np.diff(sizes[order])) + 1):
        if len(same):
            step = max(BATCH_WORDS // sizes[same[0]], 32)
            yield from (same[first : first + step] for first in range(0, len(same), step))
