"""Sentences as clauses of terms, and the patterns that occur in them."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from reviewdb.analysis.themes.terms import BREAK, NAME, NEGATION, VAGUE, VERDICT, Terms
from reviewdb.labelling.text.words import end_to_end
from reviewdb.storage.stages import Steps

# A clause whose mean vote, in percent, is at least this far from zero is praise or a complaint. Any other is flat.
CLEAR_VOTE = 60
# The two terms of a pattern have at most one other term between them, and lie within this many words.
PAIR_REACH = 6
TERM_BITS = 21


@dataclass(frozen=True)
class Clauses:
    """Parallel arrays, with a place for each term in the sentences."""

    terms: np.ndarray
    word_ids: np.ndarray
    # The word's place in its sentence, from 0, and its clause.
    places: np.ndarray
    clause_of: np.ndarray
    # With a place for each clause: its row in the frame of sentences, its first word's place, and its mean vote.
    sentence_of: np.ndarray
    first_places: np.ndarray
    votes: np.ndarray
    # 1 for praise, -1 for a complaint or a flat clause in a review of one or two stars, and else 0.
    sides: np.ndarray

    def holding(self, sentences: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The clause that each of some words is in, and its place in `terms`, or -1 if it is no term."""
        words = sentences.astype(np.int64) << 16 | places
        term_words = np.r_[self.sentence_of[self.clause_of] << 16 | self.places, np.iinfo(np.int64).max]
        found = np.searchsorted(term_words, words)
        clauses = np.searchsorted(self.sentence_of << 16 | self.first_places, words, "right") - 1
        return clauses, np.where(term_words[found] == words, found, -1)

    def occurrences(self, usable: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each pattern of usable terms, with the places in `terms` of its first and last."""
        is_usable = usable[self.terms]
        singles = np.flatnonzero(is_usable & (self.terms > VERDICT))
        firsts, lasts = [singles], [singles]
        for step in (1, 2):
            first = np.flatnonzero(
                is_usable[:-step] & is_usable[step:] & (self.clause_of[:-step] == self.clause_of[step:])
            )
            last = first + step
            is_pair = (self.places[last] - self.places[first] <= PAIR_REACH) & (self.terms[first] != self.terms[last])
            # A negation governs only the term that follows it.
            is_pair &= (self.terms[last] != NEGATION) & ((self.terms[first] != NEGATION) | (step == 1))
            firsts.append(first[is_pair])
            lasts.append(last[is_pair])
        first, last = np.concatenate(firsts), np.concatenate(lasts)
        return pattern_key(self.terms[first], self.terms[last]), first, last


def pattern_key(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """A pattern is two terms in either order. A term that stands alone is given twice."""
    return np.minimum(one, other).astype(np.int64) << TERM_BITS | np.maximum(one, other)


def pattern_terms(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return keys >> TERM_BITS, keys & (1 << TERM_BITS) - 1


def classified_words(sentences: pl.DataFrame, terms: Terms) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The sentences' word ids end to end, the term or class of each, and the offset of each sentence."""
    listed, offsets = end_to_end(sentences["word_ids"])
    word_ids = listed.to_numpy()
    languages = sentences["language"].cast(pl.Enum(terms.languages)).to_physical().to_numpy()
    kinds = terms.of(word_ids, np.repeat(languages, np.diff(offsets)))
    names, name_offsets = end_to_end(sentences["name_words"])
    kinds[np.repeat(offsets[:-1], np.diff(name_offsets)) + names.to_numpy() - 1] = NAME
    return word_ids, kinds, offsets


def read_clauses(sentences: pl.DataFrame, terms: Terms) -> Clauses:
    """Divide the rows of the step `sentences` at their marks and conjunctions."""
    word_ids, kinds, offsets = classified_words(sentences, terms)
    opens = kinds == BREAK
    opens[offsets[:-1]] = True
    starts = np.flatnonzero(opens)
    sentence_of = np.searchsorted(offsets, starts, "right") - 1
    votes = sentences["vote"].to_numpy()[sentence_of].astype(np.float32)
    word_votes = end_to_end(sentences["polarities"])[0].to_numpy()
    if len(word_votes):
        word_votes = word_votes * ((kinds >= 0) | (kinds == VAGUE))
        voters = np.add.reduceat(word_votes != 0, starts, dtype=np.int32)
        # A clause with no vote of its own only leans the way of its sentence.
        votes = np.where(voters, np.add.reduceat(word_votes, starts, dtype=np.int32) / voters.clip(1), votes / 2)
    votes[sentences["is_wish"].to_numpy()[sentence_of]] = -CLEAR_VOTE
    kept = np.flatnonzero(kinds >= 0)
    clause_of = (opens.cumsum(dtype=np.int32) - 1)[kept]
    places = (kept - offsets[sentence_of][clause_of]).astype(np.int32)
    is_low = (sentences["is_low"] & ~sentences["names_other"]).to_numpy()[sentence_of]
    sides = (votes >= CLEAR_VOTE).astype(np.int8) - ((votes <= -CLEAR_VOTE) | (is_low & (votes <= 0)))
    first_places = starts - offsets[sentence_of]
    return Clauses(kinds[kept], word_ids[kept], places, clause_of, sentence_of, first_places, votes, sides)


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Several `arange`s end to end."""
    return np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())


def with_sentences(steps: Steps, texts: pl.DataFrame) -> pl.DataFrame:
    """Each row of a frame with each sentence of its `text_no`, or with that of its `sentence_no`, in the same order."""
    sentences = steps.frame("sentences", batch=texts.select("text_no").unique())
    rows = sentences.select("text_no", "sentence_no").with_row_index("row").sort("text_no", "sentence_no")
    placed = texts.join(rows, on=[key for key in rows.columns if key in texts.columns], maintain_order="left_right")
    return placed.drop("row").hstack(sentences.drop("text_no", "sentence_no")[placed["row"]])
