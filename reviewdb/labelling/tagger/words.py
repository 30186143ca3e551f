"""The labelled words of a batch of sentences, and spans of them."""

from typing import NamedTuple

import numpy as np
import polars as pl

from reviewdb.labelling.tagger import decisions
from reviewdb.labelling.tagger.languages import languages
from reviewdb.labelling.tagger.layout import COMPARATIVE, DISCLOSURE, VERDICT, WISH
from reviewdb.labelling.tagger.network import Sentences, current_network
from reviewdb.labelling.text.words import end_to_end

_IS_CAPITAL = np.array([chr(code).isupper() for code in range(256)])


class Spans(NamedTuple):
    """Positions among all the words of a batch. The stop is one past the last word."""

    starts: np.ndarray
    stops: np.ndarray

    def where(self, chosen: np.ndarray) -> "Spans":
        return Spans(self.starts[chosen], self.stops[chosen])

    def joined(self, more: "Spans") -> "Spans":
        return Spans(np.concatenate([self.starts, more.starts]), np.concatenate([self.stops, more.stops]))

    def best(self, scores: np.ndarray) -> np.ndarray:
        """The position of each span's word with the highest absolute score, the first of equals."""
        sizes = self.stops - self.starts
        firsts = sizes.cumsum() - sizes
        places = np.repeat(self.starts - firsts, sizes) + np.arange(sizes.sum())
        keys = np.abs(scores[places].astype(np.int64)) << 32
        return -np.maximum.reduceat(keys - places, firsts) & 0xFFFFFFFF


class Words:
    """What the network makes of a frame of sentences. The words lie end to end."""

    def __init__(self, sentences: pl.DataFrame, vocabulary: pl.Series) -> None:
        self.sentences, self.network = sentences, current_network()
        ids, self.offsets = end_to_end(sentences["word_ids"])
        self._ids, self._sizes = ids.to_numpy(), vocabulary.str.len_chars().to_numpy()
        self._starts, lengths = end_to_end(sentences["starts"])[0].to_numpy(), np.diff(self.offsets)
        self.owners = np.repeat(np.arange(len(sentences), dtype=np.int32), lengths)
        self.is_separator = vocabulary.str.contains(r"^[,;:.!?()]+$").to_numpy().take(self._ids)
        follows = (sentences["review_key"] == sentences["review_key"].shift()).fill_null(False).to_numpy()
        given = Sentences(vocabulary, self._ids, self._capitals(), lengths, sentences["heading"].to_numpy(), follows)
        self.reading = self.network.read(given)
        self.odds, chances = self.reading.odds, self.reading.chances

        self.languages = languages(self.reading.language_costs, follows)
        is_read = self.languages.is_not_null().to_numpy()
        self.is_comparative, self.is_wish, self.is_disclosure = (
            is_read & (chances[:, group.stop - 1] > decisions.THRESHOLDS[label])
            for label, group in (("comparative", COMPARATIVE), ("wish", WISH), ("disclosure", DISCLOSURE))
        )
        # No word of a sentence in another language, or of a disclosure, has any label.
        is_opinion = is_read & ~self.is_disclosure & (lengths > 0)
        self.odds[np.flatnonzero(~np.repeat(is_opinion, lengths))] = 0
        self.votes = decisions.votes(self.odds)
        self.verdicts = ((chances[:, VERDICT].argmax(1) - 1) * is_opinion).astype(np.int8)
        self.verdict_chances = np.where(is_opinion, chances[:, VERDICT].max(1), 1).astype(np.float32)

    def _capitals(self) -> np.ndarray:
        texts = self.sentences["text"].fill_null("")
        sizes = texts.str.len_chars().to_numpy().astype(np.int64)
        # In Latin-1 every character takes one byte.
        characters = np.frombuffer(texts.str.join("").item().encode("latin-1", "replace"), np.uint8)
        return _IS_CAPITAL.take(characters.take((sizes.cumsum() - sizes).take(self.owners) + self._starts))

    def runs(self, labels: np.ndarray) -> Spans:
        """The stretches of a sentence whose words have the same label, other than 0 or false."""
        places = np.flatnonzero(labels)
        values, owners = labels[places], self.owners[places]
        edges = np.ones(len(places) + 1, bool)
        edges[1:-1] = (np.diff(places) > 1) | (values[1:] != values[:-1]) | (owners[1:] != owners[:-1])
        return Spans(places[edges[:-1]], places[edges[1:]] + 1)

    def characters(self, spans: Spans) -> tuple[pl.Series, pl.Series]:
        """Where each span starts and ends in its sentence."""
        ends = self._starts[spans.stops - 1] + self._sizes[self._ids[spans.stops - 1]]
        return pl.Series(self._starts[spans.starts], dtype=pl.Int32), pl.Series(ends, dtype=pl.Int32)

    def frame(self, spans: Spans) -> pl.DataFrame:
        owners, (start, end) = self.owners[spans.starts], self.characters(spans)
        return self.sentences.select("review_key", "sentence_no")[owners].with_columns(
            first_word=pl.Series(spans.starts - self.offsets[owners] + 1, dtype=pl.Int32),
            last_word=pl.Series(spans.stops - self.offsets[owners], dtype=pl.Int32),
            span_start=start,
            span_end=end,
        )
