"""Sentences as clauses of terms, and the patterns that occur in them."""

import numpy as np

from reviewdb.analysis.themes.terms import SENTIMENT, VAGUE
from reviewdb.analysis.themes.words import Words
from reviewdb.labelling.text.words import end_to_end

# A clause whose mean vote, in percent, is at least this far from zero is praise or a complaint. Any other is flat.
CLEAR_VOTE = 60
# The two terms of a pattern have at most one other term between them, and lie within this many words.
PAIR_REACH = 6
TERM_BITS = 21


class Clauses:
    """Sentences, divided at their marks and conjunctions, without the clauses that are about another product."""

    def __init__(self, words: Words) -> None:
        self.words = words
        counts = np.diff(words.clause_starts.searchsorted(words.offsets))
        # With a place for each clause: its row in the frame of sentences, its mean vote, and its side. That is 1 for
        # praise, -1 for a complaint or for a flat clause in a wish or a review of one or two stars, and else 0.
        self.sentence_of = np.arange(len(words.sentences)).repeat(counts)
        # The rules label no words.
        self.word_votes = end_to_end(words.sentences["polarities"])[0].to_numpy()
        if not len(self.word_votes):
            self.word_votes = words.sentences["vote"].to_numpy().astype(np.int8).repeat(np.diff(words.offsets))
        self.votes = self._votes()
        is_unhappy = (words.sentences["is_low"] | words.sentences["is_wish"]).to_numpy() & ~words.names_other
        is_complaint = (self.votes <= -CLEAR_VOTE) | (is_unhappy[self.sentence_of] & (self.votes <= 0))
        self.sides = (self.votes >= CLEAR_VOTE).astype(np.int8) - is_complaint
        # With a place for each term: its position among the words, its number, and its clause.
        positions = np.flatnonzero(words.kinds >= 0).astype(np.int32)
        clause_of = words.clause_of[positions]
        # "Not if you want good video" doesn't call the video anything.
        is_kept = ~words.is_about_other[clause_of] & (words.signs[positions] * self.sides[clause_of] >= 0)
        self.positions, self.clause_of = positions[is_kept], clause_of[is_kept]
        self.terms = words.kinds[self.positions]

    def occurrences(self, usable: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The places in `terms` of the first and last term of each pattern of usable terms."""
        is_usable = usable[self.terms]
        singles = np.flatnonzero(is_usable & (self.terms != SENTIMENT))
        firsts, lasts = [singles], [singles]
        for step in (1, 2):
            first = np.flatnonzero(
                is_usable[:-step] & is_usable[step:] & (self.clause_of[:-step] == self.clause_of[step:])
            )
            last = first + step
            is_pair = self.positions[last] - self.positions[first] <= PAIR_REACH
            is_pair &= self.terms[first] != self.terms[last]
            firsts.append(first[is_pair])
            lasts.append(last[is_pair])
        return np.concatenate(firsts, dtype=np.int32), np.concatenate(lasts, dtype=np.int32)

    def _votes(self) -> np.ndarray:
        words, starts = self.words, self.words.clause_starts
        word_votes = self.word_votes * ((words.kinds >= 0) | (words.kinds == VAGUE))
        voters = np.add.reduceat(word_votes != 0, starts, dtype=np.int32)
        # A clause with no vote of its own only leans the way of its sentence.
        leaning = words.sentences["vote"].to_numpy()[self.sentence_of] / 2
        votes = np.where(voters, np.add.reduceat(word_votes, starts, dtype=np.int32) / voters.clip(1), leaning)
        votes[words.sentences["is_wish"].to_numpy()[self.sentence_of]] = -CLEAR_VOTE
        return votes


def pattern_key(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """A pattern is two terms in either order. A term that stands alone is given twice."""
    return np.minimum(one, other).astype(np.int64) << TERM_BITS | np.maximum(one, other)


def pattern_terms(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return keys >> TERM_BITS, keys & (1 << TERM_BITS) - 1
