"""Runs of words: which could be a label, and what the model makes of them when it reads them alone."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.terms import BREAK, DEGREE, FUNCTION, NAME, NEGATION, VAGUE
from reviewdb.analysis.themes.words import Words
from reviewdb.labelling import tagger
from reviewdb.labelling.text.words import tokenise

MOST_WORDS = 6


def votes_alone(words: Words, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """From -1 for "battery dies", through 0 for "battery life", to 1 for "battery lasts all day"."""
    if not len(first):
        return np.zeros(0)
    _, distinct, places = np.unique(hashes(words.ids, first, last), return_index=True, return_inverse=True)
    phrases = words.spelt(first[distinct], last[distinct]).to_frame("text").with_row_index("review_key")
    read = tagger.tag(*tokenise(phrases.with_columns(sentence_no=0, heading=pl.lit(0, pl.Int8)))).sentences
    return (read["polarity"] * read["confidence"]).to_numpy()[places]


def hashes(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Of each span's values, in order, without those below zero."""
    hashed = np.zeros(len(first), np.int64)
    for step in range((last - first).max(initial=0) + 1):
        value = values[np.minimum(first + step, last)]
        hashed = np.where((value >= 0) & (first + step <= last), hashed * 1_000_003 + value + 1, hashed)
    return hashed


def sums(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    running = np.r_[0, values.cumsum()]
    return running[last + 1] - running[first]


def candidate_spans(words: Words, brands: pl.Series) -> tuple[np.ndarray, np.ndarray]:
    """The first and last word of each run that holds its sentence's pattern, from `first_word` to `last_word`."""
    kinds, offsets, spellings = words.kinds, words.offsets, words.terms.words
    before, after = np.nonzero(np.add.outer(range(MOST_WORDS), range(MOST_WORDS)) < MOST_WORDS)
    first = (offsets[:-1] + words.sentences["first_word"].to_numpy() - 1)[:, None] - before
    last = (offsets[:-1] + words.sentences["last_word"].to_numpy() - 1)[:, None] + after
    fits = (first >= offsets[:-1, None]) & (last < offsets[1:, None]) & (last > first) & (last - first < MOST_WORDS)
    first, last = first[fits], last[fits]

    # It neither starts nor ends with an empty word, but for "does not" and a closing particle: "can't log in".
    fits = (kinds[first] != FUNCTION) | (kinds[first + 1] == NEGATION)
    is_short = (spellings.str.len_chars() == 2).to_numpy()[words.ids]
    is_particle = (kinds == FUNCTION) & is_short & (np.diff(words.clause_of, append=-1) != 0)
    fits &= ~np.isin(kinds[last], [FUNCTION, DEGREE, VAGUE]) | (
        is_particle[last] & ((words.negations[last - 1] != 0) | (kinds[last - 1] == VAGUE))
    )
    # It parts no word from its negation.
    fits &= (words.negations[first] >= 0) & (words.negations[last] <= 0)
    fits &= (kinds[last] != NEGATION) | (abs(words.negations[last - 1]) == 1)
    fits &= (sums(kinds == NEGATION, first, last) == 0) | (sums(words.negations != 0, first, last) > 0)
    # It lies within a clause, and has no name, number or repeated term.
    is_barred = (spellings.str.contains(r"\d") | spellings.is_in(brands.implode())).to_numpy()[words.ids]
    fits &= sums((kinds == BREAK) | (kinds == NAME) | is_barred, first, last) == 0
    for step in range(1, MOST_WORDS):
        is_repeated = (kinds >= 0) & (kinds == np.roll(kinds, -step))
        fits &= sums(is_repeated, first, np.maximum(last - step, first - 1)) == 0
    return first[fits], last[fits]


def completeness(words: Words, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """A score for reading well alone: high for a whole clause, and low for a run that cuts something in two."""
    kinds, clause = words.kinds, words.clause_of[first]
    is_content, is_joined = (kinds >= 0) | (kinds == VAGUE), np.diff(words.clause_of) == 0
    clause_ends = np.append(words.clause_starts[1:], len(kinds)) - 1
    opens = sums(is_content, words.clause_starts[clause], first) == is_content[first]
    closes = sums(is_content, last, clause_ends[clause]) == is_content[last]
    follows_term = np.r_[False, is_content[:-1] & is_joined][first]
    precedes_term = np.r_[(is_content | (kinds == NEGATION))[1:] & is_joined, False][last]
    # As in "not focus".
    lacks_verb = np.r_[False, (kinds[:-1] == FUNCTION) & is_joined][first] & (kinds[first] == NEGATION)
    starts_weakly = np.isin(kinds[first], [DEGREE, VAGUE])
    penalty = 1.5 * precedes_term + 0.5 * follows_term + 0.5 * starts_weakly + 0.25 * lacks_verb
    return 0.8 * (opens & closes) + 0.6 * closes - penalty
