"""The phrases in a theme's sentences that could be its label."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import classified_words, ranges
from reviewdb.analysis.themes.terms import BREAK, FUNCTION, NAME, NEGATION, VAGUE, VERDICT, Terms
from reviewdb.labelling.text.words import end_to_end

MOST_WORDS = 6
WHOLE = 1.0
COUNT = 0.7
# What a word that is no term of the theme costs a phrase's score.
COSTS = {FUNCTION: 0.1, NEGATION: 0.1, VERDICT: 0.8, VAGUE: 0.8}


def typical_phrases(examples: pl.DataFrame, terms: Terms, most: int) -> pl.DataFrame:
    """Each theme's best `label`s by `score`, which rises with the texts that hold the phrase, and each of its terms."""
    word_ids, kinds, offsets = classified_words(examples, terms)
    example_of = np.repeat(np.arange(len(examples)), np.diff(offsets))
    is_negated = _is_negated(kinds, example_of)
    first, last = _spans(examples, offsets, kinds, is_negated, terms.has_digit[word_ids])

    words = pl.DataFrame({"example": example_of, "kind": kinds, "word_id": word_ids, "is_negated": is_negated})
    words = words.with_columns(theme_id=examples["theme_id"].gather(example_of))
    uses = [pl.len().over("theme_id", column, "is_negated") for column in ("kind", "word_id")]
    share = (0.7 * uses[0] + 0.3 * uses[1]).clip(0, 6 * uses[1]) / pl.col("example").n_unique().over("theme_id")
    cost = pl.col("kind").replace_strict(COSTS, default=None)
    gains = np.r_[0, words.select((-cost).fill_null(2.4 * share.clip(0, 1).sqrt() - 1.1)).to_series().cum_sum()]
    # A phrase that stops next to a term has probably cut something in two.
    is_term = np.r_[kinds > VERDICT, False]
    cuts = (is_term[first - 1] & (first > offsets[example_of[first]])) * 0.6
    cuts += is_term[last + 1] & (last + 1 < offsets[example_of[last] + 1])
    # A phrase that is a whole clause can be read alone.
    clause_of = ((kinds == BREAK) | (np.diff(example_of, prepend=-1) > 0)).cumsum()
    is_content = (kinds >= 0) | (kinds == VAGUE)
    content = np.r_[0, is_content.cumsum()]
    held = content[last + 1] - content[first]
    cuts -= WHOLE * (held == np.bincount(clause_of, is_content)[clause_of[first]])
    hashes = np.zeros(len(first), np.uint64)
    for step in range(MOST_WORDS):
        hashes = hashes * np.uint64(1_000_003) + (word_ids[np.minimum(first + step, last)]).astype(np.uint64)
    found = (
        pl.DataFrame({"hash": hashes, "first": first, "last": last, "gain": gains[last + 1] - gains[first] - cuts})
        .hstack(examples.select("theme_id", "text_no")[example_of[first]])
        .group_by("theme_id", "hash", maintain_order=True)
        .agg(
            pl.col("first", "last").first(),
            label_text_no=pl.col("text_no").first(),
            score=pl.col("gain").mean() + COUNT * pl.col("text_no").n_unique().log(),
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
    barred = np.r_[0, ((kinds == BREAK) | (kinds == NAME) | has_digit).cumsum()]
    fits = (barred[last + 1] == barred[first]) & (kinds[first] != FUNCTION) & ~is_negated[first]
    fits &= (kinds[last] != FUNCTION) & (kinds[last] != NEGATION)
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
