"""The words of stored sentences, as terms, with what the model marked among them."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.terms import BAD, BREAK, GOOD, NAME, NEGATED, NEGATION, SENTIMENT, Terms
from reviewdb.labelling.text.words import end_to_end
from reviewdb.storage.stages import Steps

NEGATION_REACH = 4
_SENTENCE = ["text_no", "sentence_no"]


def read_sentences(steps: Steps, texts: pl.DataFrame, *, with_phrases: bool) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each row of a frame with each sentence of its `text_no`, or with that of its `sentence_no`, and their spans."""
    batch = texts.select("text_no").unique()
    sentences = steps.frame("sentences", batch=batch)
    rows = sentences.select(_SENTENCE).with_row_index("row").sort(_SENTENCE)
    placed = texts.join(rows, on=[key for key in _SENTENCE if key in texts.columns], maintain_order="left_right")
    sentences = placed.drop("row").hstack(sentences.drop(_SENTENCE)[placed["row"]])
    return sentences, steps.frame("spans", batch=batch, with_phrases=with_phrases)


class Words:
    """The words of some sentences, end to end. A word's place among them is its position."""

    def __init__(self, sentences: pl.DataFrame, spans: pl.DataFrame, terms: Terms) -> None:
        self.sentences, self.terms = sentences, terms
        listed, self.offsets = end_to_end(sentences["word_ids"])
        self.ids, self.starts = listed.to_numpy(), end_to_end(sentences["starts"])[0].to_numpy()
        languages = sentences["language"].cast(pl.Enum(terms.languages)).to_physical().to_numpy()
        # Each word's term, or what it is instead.
        self.kinds = terms.of(self.ids, np.repeat(languages, np.diff(self.offsets)))

        spans = self._placed(spans)
        self.kinds[_positions(spans.filter("is_name"))] = NAME
        # 1 for a good word or a negated bad one, -1 for the reverse, and 0 for any other word.
        self.signs = (self.kinds == GOOD).astype(np.int8) - (self.kinds == BAD)
        self.kinds[self.signs != 0] = SENTIMENT
        self.in_phrase = np.zeros(len(self.ids), bool)
        self.in_phrase[_positions(spans.filter("is_phrase"))] = True
        opens = self.kinds == BREAK
        opens[self.offsets[:-1]] = True
        self.clause_starts, self.clause_of = np.flatnonzero(opens), opens.cumsum(dtype=np.int32) - 1
        # Whether each sentence names or compares another product, and whether each clause is about one.
        self.names_other = sentences["is_comparative"].to_numpy().copy()
        self.names_other[spans.filter("is_other")["row"]] = True
        self.is_about_other = np.zeros(len(self.clause_starts), bool)
        self.is_about_other[self.clause_of[_positions(spans.filter("is_about_other"))]] = True

        # How far from each word the negation that governs it is: below zero if it comes first, and 0 if there is none.
        self.negations = np.zeros(len(self.ids), np.int8)
        negations, governed = self._negated()
        self.negations[governed] = negations - governed
        self.signs[governed] *= -1
        self.kinds[governed] |= NEGATED * (self.kinds[governed] != SENTIMENT)

    def are(self, name: str) -> np.ndarray:
        """For each term, whether it is of the class general, less or more in a language of these sentences."""
        return np.any([self.terms.are(name, language) for language in self.sentences["language"].unique()], axis=0)

    def with_negations(self, first: np.ndarray, last: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Spans, widened to hold the negations of their first and last words."""
        return first + self.negations[first].clip(max=0), last + self.negations[last].clip(0)

    def spelt(self, first: np.ndarray, last: np.ndarray) -> pl.Series:
        """Each span in lower case, with a space wherever the review has a gap."""
        places = ranges(first, last - first + 1)
        phrases = np.repeat(np.arange(len(first)), last - first + 1)
        has_gap = pl.col("start") > (pl.col("start") + pl.col("word").str.len_chars()).shift()
        return (
            pl.DataFrame({"phrase": phrases, "word": self.terms.words.gather(self.ids[places])})
            .with_columns(start=self.starts[places])
            .with_columns(word=pl.when(has_gap).then(" " + pl.col("word")).otherwise("word"))
            .group_by("phrase", maintain_order=True)
            .agg(pl.col("word").str.join(""))["word"]
            .str.strip_chars()
        )

    def _placed(self, spans: pl.DataFrame) -> pl.DataFrame:
        """Add each span's `row` of sentences, and the positions at which it `opens` and `closes`."""
        rows = self.sentences.select(_SENTENCE).with_row_index("row")
        spans = spans.join(rows, on=_SENTENCE).sort("row")
        characters = np.repeat(np.arange(len(rows)) << 16, np.diff(self.offsets)) | self.starts
        row = spans["row"].to_numpy().astype(np.int64) << 16
        opens, closes = (np.searchsorted(characters, row | spans[end].to_numpy()) for end in ("span_start", "span_end"))
        return spans.with_columns(opens=opens, closes=closes)

    def _negated(self) -> tuple[np.ndarray, np.ndarray]:
        """A negation governs the next term of its clause. If it ends the clause ("geht nicht"), it governs the last."""
        negations, terms = np.flatnonzero(self.kinds == NEGATION), np.flatnonzero(self.kinds >= 0)
        if not len(terms):
            return terms, terms
        # The two halves of "ne marche pas" are one negation.
        is_second = (np.diff(negations, prepend=-9) <= 3) & (np.diff(self.clause_of[negations], prepend=-1) == 0)
        negations = negations[~is_second]
        ends_clause = np.isin(negations + 1, self.clause_starts) | (negations + 1 == len(self.ids))
        governed = terms[(np.searchsorted(terms, negations) - ends_clause).clip(0, len(terms) - 1)]
        fits = (self.clause_of[governed] == self.clause_of[negations]) & (abs(governed - negations) <= NEGATION_REACH)
        return negations[fits], governed[fits]


def _positions(spans: pl.DataFrame) -> np.ndarray:
    return ranges(spans["opens"].to_numpy(), (spans["closes"] - spans["opens"]).to_numpy())


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Several `arange`s end to end."""
    return np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())


def spread(starts: np.ndarray, lengths: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Up to `most` evenly spaced places in each of several ranges, and the range of each."""
    taken = lengths.clip(max=most)
    range_of = np.repeat(np.arange(len(taken)), taken)
    return starts[range_of] + ranges(np.zeros_like(taken), taken) * lengths[range_of] // taken[range_of], range_of
