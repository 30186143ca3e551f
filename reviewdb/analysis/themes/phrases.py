"""The phrases in a theme's sentences that could be its label."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import classified_words, ranges
from reviewdb.analysis.themes.terms import BREAK, FUNCTION, NAME, NEGATION, VAGUE, VERDICT, Terms
from reviewdb.labelling.text.words import end_to_end

MOST_WORDS = 6
# A term adds to a phrase's score if more than this share of the theme's examples hold it, and else takes away.
USUAL_SHARE, TERM_WEIGHT, MOST_GAIN = 0.15, 0.7, 2.2
GAINS = {FUNCTION: -0.05, NEGATION: -0.1, VERDICT: -1.0, VAGUE: -0.8}
COUNT_WEIGHT, WHOLE = 0.5, 0.8


def typical_phrases(examples: pl.DataFrame, terms: Terms, most: int) -> pl.DataFrame:
    """Each theme's best `label`s by `score`, which rises with the examples that hold the phrase, and its terms."""
    word_ids, kinds, offsets = classified_words(examples, terms)
    example_of = np.repeat(np.arange(len(examples)), np.diff(offsets))
    is_negated = _is_negated(kinds, example_of)
    first, last = _spans(examples, offsets, kinds, is_negated, terms.has_digit[word_ids])

    words = pl.DataFrame({"example": example_of, "kind": kinds, "word_id": word_ids, "is_negated": is_negated})
    words = words.hstack(examples.select("theme_id", size=pl.len().over("theme_id"))[example_of])
    # A stem can join unlike words ("account", "accountability"), so a rare spelling has only part of its share.
    uses = pl.min_horizontal(
        pl.len().over("theme_id", "kind", "is_negated"), 4 * pl.len().over("theme_id", "word_id", "is_negated")
    )
    gain = TERM_WEIGHT * ((uses / pl.col("size")).clip(0, 1) / USUAL_SHARE).log()
    gains = words.select(pl.col("kind").replace_strict(GAINS, default=gain)).to_series().to_numpy()
    gains = _sums(gains.clip(0), first, last).clip(max=MOST_GAIN) + _sums(gains.clip(max=0), first, last)

    found = (
        pl.DataFrame(
            {
                "first": first,
                "last": last,
                "gain": gains + _completeness(kinds, example_of, first, last),
                "wording": _hashes(word_ids + 1, first, last),
                "terms": _hashes((kinds + 1).clip(0), first, last),
            }
        )
        .hstack(examples.select("theme_id", "text_no")[example_of[first]])
        .with_columns(alike=pl.col("text_no").n_unique().over("theme_id", "terms"))
        .group_by("theme_id", "wording", maintain_order=True)
        .agg(
            pl.col("first", "last").first(),
            label_text_no=pl.col("text_no").first(),
            score=pl.col("gain").mean() + COUNT_WEIGHT * (pl.len() * pl.col("alike").first()).log(),
        )
        .sort("score", descending=True, maintain_order=True)
        .group_by("theme_id", maintain_order=True)
        .head(most)
    )
    starts = end_to_end(examples["starts"])[0]
    labels = _spelt(found["first"].to_numpy(), found["last"].to_numpy(), terms.words.gather(word_ids), starts)
    # Two words or more, with no loose mark.
    is_label = labels.str.contains(r"^[\w'-]+(?: \w[\w'-]*)+$")
    return found.select("theme_id", "label_text_no", "score", label=labels).filter(is_label)


def _completeness(kinds: np.ndarray, example_of: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """A whole clause can be read alone. A phrase that stops next to a term has probably cut something in two."""
    clause_of = ((kinds == BREAK) | (np.diff(example_of, prepend=-1) > 0)).cumsum()
    is_content = (kinds >= 0) | (kinds == VAGUE)
    is_whole = _sums(is_content, first, last) == np.bincount(clause_of, is_content)[clause_of[first]]
    is_joined = np.diff(clause_of) == 0
    follows, precedes = np.r_[False, is_content[:-1] & is_joined], np.r_[is_content[1:] & is_joined, False]
    return WHOLE * is_whole - 0.5 * follows[first] - precedes[last]


def _sums(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    running = np.r_[0, values.cumsum()]
    return running[last + 1] - running[first]


def _hashes(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Of each span's values, in order, without its zeros."""
    hashes = np.zeros(len(first), np.int64)
    for step in range(MOST_WORDS):
        value = values[np.minimum(first + step, last)] * (first + step <= last)
        hashes = np.where(value, hashes * 1_000_003 + value, hashes)
    return hashes


def _is_negated(kinds: np.ndarray, example_of: np.ndarray) -> np.ndarray:
    """Whether each word comes after a negation, with only function words between."""
    before = np.maximum.accumulate(np.where(kinds != FUNCTION, np.arange(len(kinds)), 0))[:-1]
    return np.r_[False, (kinds[before] == NEGATION) & (example_of[before] == example_of[1:])]


def _spans(
    examples: pl.DataFrame, offsets: np.ndarray, kinds: np.ndarray, is_negated: np.ndarray, has_digit: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The first and last word of each run that holds an example's pattern, within a clause, with no name or number."""
    before, after = np.nonzero(np.add.outer(range(MOST_WORDS), range(MOST_WORDS)) < MOST_WORDS)
    first = (offsets[:-1] + examples["first_word"].to_numpy() - 1)[:, None] - before
    last = (offsets[:-1] + examples["last_word"].to_numpy() - 1)[:, None] + after
    fits = (first >= offsets[:-1, None]) & (last < offsets[1:, None]) & (last > first) & (last - first < MOST_WORDS)
    first, last = first[fits], last[fits]
    fits = (kinds[first] != FUNCTION) & ~is_negated[first] & (kinds[last] != FUNCTION) & (kinds[last] != NEGATION)
    fits &= _sums((kinds == BREAK) | (kinds == NAME) | has_digit, first, last) == 0
    return first[fits], last[fits]


def _spelt(first: np.ndarray, last: np.ndarray, words: pl.Series, starts: pl.Series) -> pl.Series:
    places = ranges(first, last - first + 1)
    phrases = np.repeat(np.arange(len(first)), last - first + 1)
    has_gap = pl.col("start") > (pl.col("start") + pl.col("word").str.len_chars()).shift()
    return (
        pl.DataFrame({"phrase": phrases, "word": words.gather(places), "start": starts.gather(places)})
        .with_columns(word=pl.when(has_gap).then(" " + pl.col("word")).otherwise("word"))
        .group_by("phrase", maintain_order=True)
        .agg(pl.col("word").str.join(""))["word"]
        .str.strip_chars()
    )
