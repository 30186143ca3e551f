"""Running the network: sentences' words in, calibrated probabilities out."""

import hashlib
import json
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.tagger.layout import LONGEST_PIECE, SENTENCE_GROUPS, SENTENCE_WIDTH, WORD_GROUPS, WORD_WIDTH
from reviewdb.tagger.vocabulary import Vocabulary

GRAPH_FILE, VOCABULARY_FILE, CALIBRATION_FILE = FILES = "tagger.onnx", "vocabulary.txt", "calibration.json"
# Small enough for a batch's states to stay in the processor's cache.
BATCH_WORDS = 1024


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
    folder = model_folder()
    return hashlib.sha256(b"".join((folder / name).read_bytes() for name in FILES)).hexdigest()[:12]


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

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # A batch for each thread is faster than several threads on one batch.
        self.session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, providers=["CPUExecutionProvider"])
        self.vocabulary = Vocabulary((folder / VOCABULARY_FILE).read_text("utf-8").split())
        calibration = json.loads((folder / CALIBRATION_FILE).read_text("utf-8"))
        self.calibration = {name: np.array(values, np.float32)[:, None] for name, values in calibration.items()}

    def logits(self, rows: np.ndarray) -> list[np.ndarray]:
        """Word logits, sentence logits and heads' positions, for vocabulary rows indexed by position and sentence."""
        return self.session.run(None, {"rows": rows})

    def read(self, sentences: pl.Series, threads: int | None = None) -> Reading:
        """Read a series of lists of words."""
        lengths = sentences.list.len().fill_null(0).to_numpy().astype(np.int64)
        rows = self.vocabulary.rows(sentences.filter(lengths > 0).explode().cast(pl.String)).to_numpy()
        owners, starts, sizes = _pieces(lengths)
        words, heads = np.empty((WORD_WIDTH, len(rows)), np.int8), np.empty(len(rows), np.int8)
        pieces = np.empty((SENTENCE_WIDTH, len(sizes)), np.float32)

        def read_batch(batch: np.ndarray) -> None:
            positions = np.arange(sizes[batch[0]])[:, None]
            places = starts[batch] + positions
            word_logits, piece_logits, head_positions = self.logits(rows[places])
            chances = self._softmax(word_logits.reshape(-1, WORD_WIDTH), "word", WORD_GROUPS)
            words[:, places.ravel()] = (100 * chances + 0.5).astype(np.int8)
            heads[places] = head_positions.T - positions
            pieces[:, batch] = piece_logits.T

        with ThreadPoolExecutor(threads or pl.thread_pool_size()) as pool:
            list(pool.map(read_batch, _batches(sizes)))
        shares = self._softmax(pieces.T, "sentence", SENTENCE_GROUPS) * sizes / lengths[owners]
        return Reading(words, heads, np.stack([np.bincount(owners, share, len(lengths)) for share in shares]))

    def _softmax(self, logits: np.ndarray, level: str, groups: tuple[slice, ...]) -> np.ndarray:
        scaled = np.ascontiguousarray(logits.T) * self.calibration[f"{level}_scales"]
        odds = np.exp(scaled.clip(-60, 60))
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
