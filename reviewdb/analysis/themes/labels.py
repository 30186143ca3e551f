"""Labels each theme with a phrase from its own sentences."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.phrases import candidate_spans, completeness, hashes, sums, votes_alone
from reviewdb.analysis.themes.terms import DEGREE, FUNCTION, NEGATION, SENTIMENT, VAGUE, Terms
from reviewdb.analysis.themes.words import Words, read_sentences
from reviewdb.storage.stages import Steps

EXAMPLES = 80
THEMES_IN_BATCH = 2000
# A term adds to a phrase's score if more than this share of the theme's examples hold it, and else takes away.
USUAL_SHARE, MOST_GAIN = 0.38, 2
GAINS = {FUNCTION: -0.05, DEGREE: -0.1, NEGATION: 0, SENTIMENT: -1, VAGUE: -0.8}
# For each unit of the log of its uses, and for being in an opinion phrase.
COUNT_WEIGHT, PHRASE_GAIN = 0.4, 0.8
# The model reads this many of a theme's phrases, and as many again with a word of sentiment.
SHORTLIST = 10
# Read alone, a label with no claim in it must have at least this vote on its theme's side.
# The vote adds to its score, but only up to a point, or the angriest phrase would win.
LEAST_VOTE, FULL_VOTE, VOTE_WEIGHT = 0.5, 0.7, 4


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
    score = pl.col("score") + VOTE_WEIGHT * pl.col("vote").clip(upper_bound=FULL_VOTE)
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
    first, last = candidate_spans(words, brands)
    gains = _gains(words, example_of)
    gains = sums(gains.clip(0), first, last).clip(max=MOST_GAIN) + sums(gains.clip(max=0), first, last)
    return (
        pl.DataFrame(
            {
                "first": first,
                "last": last,
                "gain": gains
                + completeness(words, first, last)
                + PHRASE_GAIN * (sums(words.in_phrase, first, last) > 0),
                "wording": hashes(words.ids, first, last),
                "terms": hashes(words.kinds, first, last),
                "has_sentiment": sums(words.kinds == SENTIMENT, first, last) > 0,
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


def _gains(words: Words, example_of: np.ndarray) -> np.ndarray:
    """What each word adds to the score of a phrase that holds it."""
    uses = pl.DataFrame({"kind": words.kinds, "word_id": words.ids})
    uses = uses.hstack(words.sentences.select("theme_id", size=pl.len().over("theme_id"))[example_of])
    uses = uses.with_columns(spelt=pl.len().over("theme_id", "word_id"))
    # A stem can join unlike words ("account", "accountability"), so a rare spelling has only part of its share.
    count = pl.min_horizontal(pl.len().over("theme_id", "kind"), 4 * pl.col("spelt"))
    gain = ((count / pl.col("size")).clip(0, 1) / USUAL_SHARE).log()
    gain = pl.col("kind").replace_strict(GAINS, default=pl.min_horizontal(gain, 1.5 * gain))
    # The usual word of sentiment is the plainest: "poor", not "garbage".
    rarity = ((2 * pl.col("spelt") / pl.col("spelt").max().over("theme_id", "kind")).log() / 2).clip(-1, 0)
    return uses.select(gain + rarity * (pl.col("kind") == SENTIMENT)).to_series().to_numpy()
