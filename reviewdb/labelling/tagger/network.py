"""Loading the model and running it: sentences' words in, odds out."""

import hashlib
import os
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger.layout import LONGEST_PIECE, SENTENCE_GROUPS, SENTENCE_WIDTH, STATE_STEP, WORD_ODDS
from reviewdb.labelling.tagger.lexicon import Lexicon, pooled

LEXICON_FILE, TABLES_FILE, SENTENCES_FILE, FEATURES_FILE = FILES = (
    "lexicon.npz",
    "tables.npz",
    "sentences.onnx",
    "features.onnx",
)
# Few enough that a batch's states stay in the processor's cache.
BATCH_WORDS = 1500
# No one word counts for more than this many nats against a language, since any text may borrow a word or a name.
MOST_COST = 8
# A head that is further off is seldom right, and without those an offset takes four bits of the warehouse.
FARTHEST_HEAD = 7


class Sentences(NamedTuple):
    """The network's input. All sentences' words lie end to end."""

    vocabulary: pl.Series
    word_ids: np.ndarray
    capitals: np.ndarray
    lengths: np.ndarray
    headings: np.ndarray
    follows: np.ndarray  # Whether the sentence before is of the same review.


class Reading(NamedTuple):
    odds: np.ndarray  # For each word, a WORD_ODDS record.
    heads: np.ndarray
    states: np.ndarray  # In the order in which the words were read.
    state_rows: np.ndarray
    chances: np.ndarray  # For each sentence, the columns of `layout`.
    language_costs: np.ndarray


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


def word_vectors(words: pl.Series) -> np.ndarray:
    """A float32 row for each folded word. Common words have short vectors, so a phrase is the sum of its words."""
    lexicon = current_network().lexicon
    return lexicon.embed(lexicon.rows(words.cast(pl.String).fill_null("")))


@lru_cache(1)
def _network(folder: Path, version: str) -> "Network":
    try:
        return Network(folder)
    except Exception as error:  # ONNX Runtime's errors share no narrower class.
        raise ReviewdbError(f"The model in {folder} can't be read: train it again, or unset REVIEWDB_MODEL.") from error


class Network:
    """All of its arithmetic is on whole numbers, so a sentence's labels do not depend on the rest of its batch."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime  # Slow to import, and most commands never label.

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # A batch for each thread is faster than several threads on one batch.
        self._sentences, self._features = (
            onnxruntime.InferenceSession(folder / file, options, providers=["CPUExecutionProvider"])
            for file in (SENTENCES_FILE, FEATURES_FILE)
        )
        self.lexicon = Lexicon.load(folder / LEXICON_FILE)
        with np.load(folder / TABLES_FILE) as tables:
            self._tables = dict(tables)
        self.features = pl.Series(self._tables["features"].tolist())

    def read(self, sentences: Sentences) -> Reading:
        embeddings, summaries, costs = self.by_word(sentences.vocabulary)
        owners, starts, sizes = _pieces(sentences.lengths)
        batches = [(batch, starts[batch] + np.arange(sizes[batch[0]])[:, None]) for batch in _batches(sizes)]

        # A piece's context is the summary of the piece before it, and its heading.
        contexts = np.zeros((len(sizes) + 1, summaries.shape[1] + 2), np.uint8)
        piece_costs = np.empty((len(sizes), costs.shape[1]), np.int16)
        for batch, places in batches:
            ids = sentences.word_ids[places]
            contexts[batch + 1, :-2] = summaries.take(ids, axis=0).max(0)
            piece_costs[batch] = costs.take(ids, axis=0).sum(0, dtype=np.int16)
        steps = np.diff(owners, prepend=-2)
        contexts = contexts[:-1] * ((steps == 0) | (steps == 1) & sentences.follows[owners])[:, None]
        contexts[:, -2:] = (np.sign(sentences.headings[owners, None]) == [1, -1]) * round(2 / STATE_STEP)
        contexts += 128

        rows, count = sentences.word_ids + sentences.capitals * np.int32(len(costs)), len(sentences.word_ids)
        odds, heads = np.empty((count, WORD_ODDS.itemsize), np.uint8), np.empty(count, np.int8)
        states, state_rows = np.empty((count, embeddings.shape[1]), np.uint8), np.empty(count, np.int32)
        logits, done = np.empty((len(sizes), SENTENCE_WIDTH), np.float32), 0
        for batch, places in batches:
            given = {"words": embeddings.take(rows[places], axis=0)[None], "contexts": contexts[None, None, batch]}
            new_odds, logits[batch], head_positions, new_states = self._sentences.run(None, given)
            now = slice(done, done := done + places.size)
            odds[now], states[now] = new_odds.reshape(places.size, -1), new_states.reshape(places.size, -1)
            state_rows[places.ravel()] = np.arange(now.start, now.stop)
            heads[places] = head_positions.T - np.arange(len(places))[:, None]
        heads *= np.abs(heads) <= FARTHEST_HEAD

        chances = np.exp(logits.clip(-60, 60))
        for group in SENTENCE_GROUPS:
            chances[:, group] *= (sizes / sentences.lengths[owners] / chances[:, group].sum(1))[:, None]
        chances, piece_costs = (sums(each, owners, len(sentences.lengths)) for each in (chances, piece_costs))
        return Reading(
            odds.take(state_rows, axis=0).view(WORD_ODDS)[:, 0], heads, states, state_rows, chances, piece_costs
        )

    def best_features(self, reading: Reading, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For some words of a reading, the two likeliest features and their chances."""
        best, chances = np.empty((2, len(words)), np.int64), np.empty((2, len(words)), np.float32)
        for first in range(0, len(words), BATCH_WORDS // 4):
            now = slice(first, first + BATCH_WORDS // 4)
            states = reading.states.take(reading.state_rows[words[now]], axis=0)
            (found,) = self._features.run(None, {"states": states[None, None]})
            for place in range(2):
                best[place, now] = found.argmax(1)
                cells = np.arange(len(found)), best[place, now]
                chances[place, now], found[cells] = found[cells], 0
        return best, chances

    def by_word(self, vocabulary: pl.Series) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each word's embedding (all without a capital, then all with one), summary and costs by language."""
        rows, tables = self.lexicon.rows(vocabulary), self._tables
        vectors = (2 * pooled(tables["embeddings"], rows)).round().clip(-128, 127)
        embeddings = np.concatenate([vectors, (vectors + tables["capital"]).clip(-128, 127)]) + 128
        summaries = (vectors @ tables["summary"] * tables["summary_scales"]).round().clip(0, 127)
        costs = pooled(tables["language_costs"], rows) * np.sqrt((rows > 0).sum(1, keepdims=True))
        costs = (costs - costs.min(1, keepdims=True)).round().clip(0, MOST_COST)
        costs[~vocabulary.str.contains(r"^\D*\p{L}\D*$").to_numpy()] = 0
        return embeddings.astype(np.uint8), summaries.astype(np.uint8), costs.astype(np.int16)


def sums(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """The rows of each group, added up."""
    return np.stack([np.bincount(groups, column, count) for column in values.T], axis=1)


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
            yield from np.array_split(same, -(-len(same) // max(BATCH_WORDS // sizes[same[0]], 64)))
