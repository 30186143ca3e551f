"""The words of stored sentences, as terms, with what the model marked among them."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from reviewdb.analysis.themes.terms import BAD, BREAK, GOOD, NAME, NEGATED, NEGATION, SENTIMENT, Terms
from reviewdb.labelling.text.words import end_to_end
from reviewdb.storage.stages import TEXTS_IN_BATCH, Steps

NEGATION_REACH = 4


def read_words(steps: Steps, texts: pl.DataFrame, terms: Terms, *, for_search: bool) -> Iterator["Words"]:
    """The words of the rows of a frame with `category` and `text_no`, a category or a batch of one at a time."""
    place = pl.int_range(pl.len())
    # A search reads each category whole.
    batches = (place.min().over("category") if for_search else place) // TEXTS_IN_BATCH
    for _, batch in texts.group_by(batches.alias("batch"), maintain_order=True):
        sentences = steps.frame("sentences", batch=batch)
        spans = steps.frame("spans", batch=batch.select("text_no").unique(), for_search=for_search)
        if batch["category"].n_unique() == 1 and len(sentences):
            yield Words(sentences, spans, terms)
            continue
        spans_of = spans.join(batch.select("category", "text_no"), on="text_no").partition_by("category", as_dict=True)
        for category, own in sorted(sentences.partition_by("category", as_dict=True).items()):
            yield Words(own, spans_of.get(category, spans.clear()), terms)


def _keys(rows: pl.DataFrame) -> pl.Series:
    return rows["text_no"].cast(pl.Int64) * 2**24 + rows["sentence_no"]


class Words:
    """The words of some sentences, end to end. A word's place among them is its position."""

    def __init__(self, sentences: pl.DataFrame, spans: pl.DataFrame, terms: Terms) -> None:
        sentences = sentences if _keys(sentences).is_sorted() else sentences.sort(_keys(sentences))
        self.sentences, self.terms = sentences, terms
        self.category, self.languages = sentences["category"][0], sentences["language"].unique().sort()
        listed, self.offsets = end_to_end(sentences["word_ids"])
        self.ids, self.starts = listed.to_numpy(), end_to_end(sentences["starts"])[0].to_numpy()
        self.language_of = sentences["language"].cast(pl.Enum(terms.languages)).to_physical().to_numpy()
        # Each word's term, or what it is instead.
        self.kinds = terms.of(self.ids, self.language_of, np.diff(self.offsets))

        keys, wanted = _keys(sentences).to_numpy(), _keys(spans).to_numpy()
        rows = keys.searchsorted(wanted).clip(max=len(keys) - 1)
        self._spans = spans.with_columns(row=rows).filter(keys[rows] == wanted)
        self.kinds[self.marked("is_name")] = NAME
        # 1 for a good word or a negated bad one, -1 for the reverse, and 0 for any other word.
        self.signs = (self.kinds == GOOD).astype(np.int8) - (self.kinds == BAD)
        self.kinds[self.signs != 0] = SENTIMENT
        opens = self.kinds == BREAK
        opens[self.offsets[:-1]] = True
        self.clause_starts, self.clause_of = np.flatnonzero(opens), opens.cumsum(dtype=np.int32) - 1
        # Whether each sentence names or compares another product, and whether each clause is about one.
        self.names_other = sentences["is_comparative"].to_numpy().copy()
        self.names_other[self._spans.filter("names_other")["row"]] = True
        self.is_about_other = np.zeros(len(self.clause_starts), bool)
        self.is_about_other[self.clause_of[self.marked("is_about_other")]] = True

        # How far from each word the negation that governs it is: below zero if it comes first, and 0 if there is none.
        self.negations = np.zeros(len(self.ids), np.int8)
        negations, governed = self._negated()
        self.negations[governed] = negations - governed
        self.signs[governed] *= -1
        self.kinds[governed] |= NEGATED * (self.kinds[governed] != SENTIMENT)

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

    def marked(self, flag: str) -> np.ndarray:
        """The positions of the words in the spans that have a flag."""
        rows, first, last = self._spans.filter(flag).select("row", "first_word", "last_word").to_numpy().T
        return ranges(self.offsets[rows] + first - 1, last - first + 1)

    def phrases(self) -> np.ndarray:
        spans = self._spans.drop_nulls("phrase_start")
        characters = np.repeat(np.arange(len(self.sentences)) << 16, np.diff(self.offsets))
        characters |= self.starts
        row = spans["row"].to_numpy().astype(np.int64) << 16
        opens, closes = (
            np.searchsorted(characters, row | spans[end].to_numpy()) for end in ("phrase_start", "phrase_end")
        )
        return ranges(opens, closes - opens)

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


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Several `arange`s end to end."""
    return np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())
