"""Words each pattern as its reviewers do, with two to six words that read well alone."""

from dataclasses import replace

import numpy as np
import polars as pl

from reviewdb.analysis.themes.patterns import Candidates
from reviewdb.analysis.themes.terms import BREAK, DEGREE, FUNCTION, NAME, NEGATION, NUMBER, SENTIMENT, VAGUE
from reviewdb.analysis.themes.usage import Usage
from reviewdb.labelling import tagger
from reviewdb.labelling.text.words import tokenise

MOST_WORDS, EXAMPLES, SHORTLIST = 6, 24, 3
# A word adds to a run's score if more than this share of the pattern's examples hold it, and else takes away.
USUAL_SHARE = 0.5
# For each unit of the log of a wording's uses, and of the model's vote on it. The vote counts only up to a point, or
# the angriest wording would win.
COUNT_WEIGHT, VOTE_WEIGHT, FULL_VOTE = 0.6, 2.5, 0.7
# For the chance that it names a feature: "flash pops up", and not "pops up".
FEATURE_WEIGHT = 0.8
_BARRED = -99


def with_wordings(patterns: Candidates, usage: Usage) -> Candidates:
    """Add each pattern's `wording`, a `text_no` that holds it, and the model's `vote` and `feature` for it alone.

    A pattern with no fit wording is left out.
    """
    words, (uses, rows) = usage.clauses.words, patterns.examples(EXAMPLES)
    first, last = words.with_negations(*usage.clauses.positions[uses].T)
    runs = _best_runs(usage, first, last, rows, patterns["is_peculiar"][rows])
    shortlist = (
        runs.group_by("row", "spelling", maintain_order=True)
        .agg(pl.col("first", "last").first(), pl.col("fit", "support").mean(), uses=pl.len())
        # A wording that only one review has is more often odd.
        .with_columns(score=pl.col("fit") + COUNT_WEIGHT * pl.col("uses").log() - 0.8 / pl.col("uses"))
        .sort("score", descending=True, maintain_order=True)
        .group_by("row", maintain_order=True)
        .head(SHORTLIST)
    )
    first, last = shortlist["first"].to_numpy(), shortlist["last"].to_numpy()
    text_nos = words.sentences["text_no"].gather(words.offsets.searchsorted(first, "right") - 1)
    # Two words or more, with no loose mark.
    shortlist = shortlist.with_columns(text_nos, wording=words.spelt(first, last)).filter(
        pl.col("wording").str.contains(r"^\w[\w'-]*(?: \w[\w'-]*)+$")
    )
    vote, confidence = pl.col("vote").clip(upper_bound=FULL_VOTE), pl.col("feature_confidence")
    best = (
        shortlist.join(_read_alone(shortlist["wording"].unique(maintain_order=True)), on="wording")
        .with_columns(vote=pl.col("vote") * patterns.side)
        .sort(-pl.col("score") - VOTE_WEIGHT * vote - FEATURE_WEIGHT * confidence, "wording")
        .unique("row", keep="first")
        .drop("spelling", "score", "uses")
    )
    table = patterns.table.drop("row").with_row_index("row").join(best, on="row", maintain_order="left")
    return replace(patterns, table=table)


def _read_alone(wordings: pl.Series) -> pl.DataFrame:
    """The vote runs from -1 for "battery dies", through 0 for "battery door", to 1 for "battery lasts all day"."""
    phrases = wordings.to_frame("text").with_row_index("review_key")
    if phrases.is_empty():
        return pl.DataFrame(schema={"wording": str, "vote": float, "feature": str, "feature_confidence": float})
    read = tagger.tag(*tokenise(phrases.with_columns(sentence_no=0, heading=pl.lit(0, pl.Int8))))
    features = read.aspect_terms.filter(pl.col("feature") != "overall").sort("feature_confidence", "feature")
    return (
        read.sentences.select("review_key", wording="text", vote=pl.col("polarity") * pl.col("confidence"))
        .join(features.unique("review_key", keep="last"), on="review_key", how="left", maintain_order="left")
        .select("wording", "vote", "feature", pl.col("feature_confidence").fill_null(0))
    )


def _best_runs(
    usage: Usage, first: np.ndarray, last: np.ndarray, rows: np.ndarray, is_peculiar: np.ndarray
) -> pl.DataFrame:
    """The two best runs of words that hold each example, from `first` to `last`. `rows` has each one's pattern."""
    words = usage.clauses.words
    # A window has the example's first word in the middle, and breaks in place of other clauses' words.
    window = first[:, None] + np.arange(-MOST_WORDS, MOST_WORDS + 1)
    places = window.clip(0, len(words.ids) - 1)
    is_inside = (places == window) & (words.clause_of[places] == words.clause_of[first, None])
    ids, kinds = words.ids[places], np.where(is_inside, words.kinds[places], BREAK)
    opening, closing = _edges(kinds, words.negations[places], words.terms.lengths[ids])
    gains = _gains(usage, ids, kinds, rows)
    # What is wrong with one product alone may have only a name, which needs a judgement: "gas cap problem".
    gains[(kinds == SENTIMENT) & is_peculiar[:, None]] = -0.4
    sums = gains.cumsum(1)
    closing[window < last[:, None]] = _BARRED
    opening[:, 1:] -= sums[:, :-1]
    starts, ends = np.mgrid[1 : MOST_WORDS + 1, MOST_WORDS : 2 * MOST_WORDS].reshape(2, -1)
    starts, ends = (each[(starts < ends) & (ends - starts < MOST_WORDS)] for each in (starts, ends))
    fits = opening[:, starts] + (closing + sums)[:, ends]

    examples, chosen = np.arange(len(fits)).repeat(2), np.argpartition(-fits, 2)[:, :2].ravel()
    start, end, fit = starts[chosen], ends[chosen], fits[examples, chosen]
    spelling, support = np.zeros(len(chosen), np.int64), np.zeros(len(chosen), np.float32)
    term_gains = gains * (kinds != VAGUE)
    for step in range(MOST_WORDS):
        spelling = spelling * 1_000_003 + (ids[examples, start + step] + 1) * (start + step <= end)
        support += term_gains[examples, start + step].clip(max=0) * (start + step <= end)
    runs = pl.DataFrame({"row": rows[examples].astype(np.uint32), "fit": fit, "spelling": spelling, "support": support})
    return runs.with_columns(first=places[examples, start], last=places[examples, end]).filter(fit > _BARRED / 2)


def _gains(usage: Usage, ids: np.ndarray, kinds: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """What each word of a window adds to a run that holds it."""
    terms = kinds.clip(0)
    gains = np.select([kinds == FUNCTION, kinds == DEGREE], [-0.05, -0.1], 0).astype(np.float32)
    counted = np.nonzero((kinds >= 0) | (kinds == VAGUE) | (kinds == NEGATION))
    # Vague words are counted as spelt, and any other by its kind.
    keys = (rows[counted[0]] << 32) + np.where(kinds[counted] == VAGUE, ids[counted] + (1 << 30), kinds[counted])
    _, groups, counts = np.unique(keys, return_inverse=True, return_counts=True)
    shares = ((counts[groups] - 1) / np.bincount(rows)[rows[counted[0]]].clip(2)).clip(0.07, 0.9)
    gains[counted] = np.log(shares / USUAL_SHARE).clip(np.where(usage.is_kind[terms[counted]], -0.6, -9))
    gains[kinds == SENTIMENT] -= 0.5
    gains[kinds == NEGATION] = gains[kinds == NEGATION].clip(max=0)
    gains[np.isin(kinds, [BREAK, NAME, NUMBER]) | usage.is_brand[terms]] = _BARRED
    for step in range(1, MOST_WORDS):
        gains[:, step:] -= 2 * ((kinds[:, step:] >= 0) & (kinds[:, step:] == kinds[:, :-step]))
    return gains


def _edges(kinds: np.ndarray, negations: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The score for starting a run at each word of a window, and for ending one there."""
    is_content, is_negation, is_function = (kinds >= 0) | (kinds == VAGUE), kinds == NEGATION, kinds == FUNCTION
    # "Not" needs its verb, as in "does not focus". The second half of "ne marche pas" does not.
    is_second = _before(is_negation | _before(is_negation | _before(is_negation)))
    needs_verb = is_negation & (lengths == 3) & _before(is_function) & ~is_second
    opening = -0.5 * _before(is_content) - 0.3 * (kinds == DEGREE) - 1.2 * needs_verb
    # It starts with no other function word, and parts no word from its negation.
    opening[is_function & ~_after(needs_verb) | (negations < 0)] = _BARRED
    closes = _after(kinds == BREAK)
    closing = 0.7 * closes - 1.5 * _after(is_content | is_negation)
    # It ends with a term, a particle ("can't log in") or a negation that follows its term ("geht nicht").
    is_particle = is_function & (lengths == 2) & closes & _before((negations != 0) | (kinds == VAGUE))
    can_end = (kinds >= 0) & (negations <= 0) | is_particle | is_negation & _before(abs(negations) == 1)
    closing[~can_end] = _BARRED
    return opening, closing


def _before(marks: np.ndarray) -> np.ndarray:
    return np.roll(marks, 1, axis=1)


def _after(marks: np.ndarray) -> np.ndarray:
    return np.roll(marks, -1, axis=1)
