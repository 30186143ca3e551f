"""Labels each theme with a phrase from its own sentences."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.phrases import hashes, votes_alone
from reviewdb.analysis.themes.terms import BREAK, DEGREE, FUNCTION, NAME, NEGATION, SENTIMENT, VAGUE, Terms
from reviewdb.analysis.themes.words import Words, read_sentences
from reviewdb.storage.stages import Steps

EXAMPLES = 80
THEMES_IN_BATCH = 2000
MOST_WORDS = 6
# A term adds to a phrase's score if more than this share of the theme's examples hold it, and else takes away.
USUAL_SHARE, MOST_GAIN = 0.38, 2
GAINS = {FUNCTION: -0.05, DEGREE: -0.1, NEGATION: 0, SENTIMENT: -0.6, VAGUE: -0.8}
COUNT_WEIGHT = 0.4
# The model reads this many of a theme's phrases, and as many again with a word of sentiment.
SHORTLIST = 10
# Read alone, a label with no claim in it must have at least this vote on its theme's side.
# The vote is worth this much of a score.
LEAST_VOTE, VOTE_WEIGHT = 0.5, 3


def label_themes(steps: Steps, terms: Terms, last_theme: int) -> None:
    """Label the themes that need it. One with no mention left, or no fit phrase, has no label and is not shown.

    `last_theme` is the highest id before this refresh.
    """
    steps.run("unlabelled_themes", last_theme=last_theme)
    steps.delete("found_themes", "theme_id", matching="unlabelled_themes")
    for batch in steps.database.select("from unlabelled_themes").iter_slices(THEMES_IN_BATCH):
        examples = steps.frame("examples", batch=batch, most=EXAMPLES)
        if len(examples):
            words = Words(*read_sentences(steps, examples, with_phrases=True), terms)
            phrases = _shortlist(words, steps.frame("name_words").filter("is_brand")["word"]).join(batch, on="theme_id")
            batch = batch.join(_best(phrases, words), on="theme_id", how="left")
        steps.store("found_themes", batch.drop("former_label"))


def _best(phrases: pl.DataFrame, words: Words) -> pl.DataFrame:
    first, last = phrases["first"].to_numpy(), phrases["last"].to_numpy()
    vote = pl.lit(votes_alone(words, first, last)) * pl.col("polarity")
    score = pl.col("score") + VOTE_WEIGHT * pl.col("vote")
    return (
        phrases.with_columns(label=words.spelt(first, last), vote=vote)
        # Two words or more, with no loose mark.
        .filter(
            pl.col("label").str.contains(r"^[\w'-]+(?: \w[\w'-]*)+$"),
            pl.col("vote") >= LEAST_VOTE * ~pl.col("is_claim"),
        )
        .sort(pl.col("label").ne_missing(pl.col("former_label")), -score, "label")
        .unique("theme_id", keep="first")
        .select("theme_id", "label", "label_text_no")
    )


def _shortlist(words: Words, brands: pl.Series) -> pl.DataFrame:
    """Each theme's best spans by `score`, which rises with the examples that hold the phrase, and its terms."""
    examples = words.sentences
    example_of = np.repeat(np.arange(len(examples)), np.diff(words.offsets))
    first, last = _spans(words, brands)
    uses = pl.DataFrame({"kind": words.kinds, "word_id": words.ids})
    uses = uses.hstack(examples.select("theme_id", size=pl.len().over("theme_id"))[example_of])
    # A stem can join unlike words ("account", "accountability"), so a rare spelling has only part of its share.
    count = pl.min_horizontal(pl.len().over("theme_id", "kind"), 4 * pl.len().over("theme_id", "word_id"))
    gain = ((count / pl.col("size")).clip(0, 1) / USUAL_SHARE).log()
    gain = pl.col("kind").replace_strict(GAINS, default=pl.min_horizontal(gain, 1.5 * gain))
    # "Poor" is plainer than "garbage".
    uses = uses.with_columns(judging=pl.len().over("theme_id", "word_id") * (pl.col("kind") == SENTIMENT))
    rarity = (2 * pl.col("judging") / pl.col("judging").max().over("theme_id")).log() / 2
    rarity = pl.when(pl.col("judging") > 0).then(rarity.clip(-1, 0)).otherwise(0)
    gains = uses.select(gain + rarity).to_series().to_numpy()
    gains = _sums(gains.clip(0), first, last).clip(max=MOST_GAIN) + _sums(gains.clip(max=0), first, last)
    return (
        pl.DataFrame(
            {
                "first": first,
                "last": last,
                "gain": gains + _completeness(words, first, last) + 0.8 * (_sums(words.in_phrase, first, last) > 0),
                "wording": hashes(words.ids, first, last),
                "terms": hashes(words.kinds, first, last),
                "has_sentiment": _sums(words.kinds == SENTIMENT, first, last) > 0,
            }
        )
        .hstack(examples.select("theme_id", "text_no", "is_claim")[example_of[first]])
        .with_columns(alike=pl.col("text_no").n_unique().over("theme_id", "terms"))
        .filter((pl.col("alike") > 1) | (pl.col("alike").max().over("theme_id") < 4))
        .group_by("theme_id", "wording", maintain_order=True)
        .agg(
            pl.col("first", "last", "has_sentiment").first(),
            pl.col("is_claim").any(),
            label_text_no=pl.col("text_no").first(),
            # A wording that only one review has is more often odd.
            score=pl.col("gain").mean() - 0.8 / pl.len() + COUNT_WEIGHT * (pl.len() * pl.col("alike").first()).log(),
        )
        .sort("score", descending=True, maintain_order=True)
        .group_by("theme_id", "has_sentiment", maintain_order=True)
        .head(SHORTLIST)
    )


def _completeness(words: Words, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """A phrase reads well alone if it is a whole clause, or ends one. One that stops next to a term cuts something."""
    is_content = (words.kinds >= 0) | (words.kinds == VAGUE)
    clause, is_joined = words.clause_of[first], np.diff(words.clause_of) == 0
    clause_ends = np.append(words.clause_starts[1:], len(is_content)) - 1
    is_first = _sums(is_content, words.clause_starts[clause], first) == is_content[first]
    is_last = _sums(is_content, last, clause_ends[clause]) == is_content[last]
    follows, precedes = np.r_[False, is_content[:-1] & is_joined], np.r_[(is_content | (words.kinds == NEGATION))[1:] & is_joined, False]
    # "Not focus" has lost its verb.
    is_cut = np.r_[False, (words.kinds[:-1] == FUNCTION) & is_joined][first] & (words.kinds[first] == NEGATION)
    return (
        0.8 * (is_first & is_last)
        + 0.6 * is_last
        - 0.5 * follows[first]
        - 1.5 * precedes[last]
        - 0.2 * is_cut
        - 0.5 * np.isin(words.kinds[first], [DEGREE, VAGUE])
    )


def _sums(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    running = np.r_[0, values.cumsum()]
    return running[last + 1] - running[first]


def _spans(words: Words, brands: pl.Series) -> tuple[np.ndarray, np.ndarray]:
    """The first and last word of each run that holds an example's pattern, within a clause, with no name or number."""
    kinds, offsets, spellings = words.kinds, words.offsets, words.terms.words
    before, after = np.nonzero(np.add.outer(range(MOST_WORDS), range(MOST_WORDS)) < MOST_WORDS)
    first = (offsets[:-1] + words.sentences["first_word"].to_numpy() - 1)[:, None] - before
    last = (offsets[:-1] + words.sentences["last_word"].to_numpy() - 1)[:, None] + after
    fits = (first >= offsets[:-1, None]) & (last < offsets[1:, None]) & (last > first) & (last - first < MOST_WORDS)
    needs_opinion = ~np.broadcast_to(words.sentences["is_claim"].to_numpy()[:, None], fits.shape)[fits]
    first, last = first[fits], last[fits]
    # It neither starts nor ends with a function word, but for "does not", and it parts no word from its negation.
    fits = ((kinds[first] != FUNCTION) | (kinds[first + 1] == NEGATION)) & ~np.isin(
        kinds[last], [FUNCTION, DEGREE, VAGUE]
    )
    fits &= ~needs_opinion | (_sums((kinds == SENTIMENT) | (kinds == NEGATION), first, last) > 0)
    fits &= (words.negations[first] >= 0) & (words.negations[last] <= 0)
    fits &= (kinds[last] != NEGATION) | (_sums(words.negations != 0, first, last) > 0)
    is_barred = (spellings.str.contains(r"\d") | spellings.is_in(brands.implode())).to_numpy()[words.ids]
    fits &= _sums((kinds == BREAK) | (kinds == NAME) | is_barred, first, last) == 0
    first, last = first[fits], last[fits]
    held = np.sort(
        np.where(
            first[:, None] + range(MOST_WORDS) <= last[:, None],
            kinds.take(first[:, None] + range(MOST_WORDS), mode="clip"),
            NAME,
        )
    )
    repeats = ((np.diff(held) == 0) & (held[:, 1:] >= 0)).any(1)
    return first[~repeats], last[~repeats]
