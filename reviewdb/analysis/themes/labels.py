"""Labels each theme with a phrase from its own sentences."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import classified_words, ranges, with_sentences
from reviewdb.analysis.themes.terms import BREAK, NEGATION, VAGUE, Terms
from reviewdb.labelling import stage as labelling
from reviewdb.labelling import tagger
from reviewdb.labelling.text.words import end_to_end
from reviewdb.storage.stages import Steps

MOST_WORDS = 6
EXAMPLES = 80
THEMES_IN_BATCH = 3000
# The model reads this many of a theme's phrases.
SHORTLIST = 16


def label_themes(steps: Steps, terms: Terms) -> None:
    """Label the themes that need it. One with no mention, or no phrase, is retired."""
    steps.run("unlabelled_themes")
    unlabelled = steps.database.select("from unlabelled_themes")
    steps.delete("found_themes", "theme_id", matching="unlabelled_themes")
    for batch in unlabelled.iter_slices(THEMES_IN_BATCH):
        examples = with_sentences(steps, steps.frame("examples", batch=batch, most=EXAMPLES))
        if len(examples):
            taken = steps.database.select("select category, polarity, label from internal.found_themes")
            batch = batch.join(_choose(_phrases(examples, terms), batch, taken), on="theme_id", how="left")
        steps.store("found_themes", batch.drop("former_label"))


def _phrases(examples: pl.DataFrame, terms: Terms) -> pl.DataFrame:
    """The runs of words around each theme's patterns that could be labels, with a score for how typical each is."""
    word_ids, kinds, offsets = classified_words(examples, terms)
    starts = end_to_end(examples["starts"])[0].to_numpy()
    example_of = np.repeat(np.arange(len(examples)), np.diff(offsets))
    theme_ids = examples["theme_id"].to_numpy()
    # The share of a theme's examples that hold each word's term.
    held = pl.DataFrame({"theme": theme_ids[example_of], "kind": kinds, "example": example_of})
    shares = (
        held.select(pl.col("example").n_unique().over("theme", "kind") / pl.col("example").n_unique().over("theme"))
        .to_series()
        .to_numpy()
    )
    is_content = (kinds >= 0) | (kinds == VAGUE)
    gain = np.where(kinds > NEGATION, 2 * np.sqrt(shares) - 0.9, np.where(kinds == VAGUE, -0.5, -0.1))
    gain[kinds == NEGATION] = 2 * shares[kinds == NEGATION] - 0.4
    gains, breaks, negations = (
        np.r_[0, each.cumsum()]
        for each in (
            gain,
            (kinds == BREAK) | terms.is_private[word_ids] | _is_name(examples, offsets),
            kinds == NEGATION,
        )
    )

    before, after = (each.ravel() for each in np.mgrid[: MOST_WORDS - 1, : MOST_WORDS - 1])
    first = (offsets[:-1] + examples["first_word"].to_numpy() - 1)[:, None] - before
    last = (offsets[:-1] + examples["last_word"].to_numpy() - 1)[:, None] + after
    example, column = np.nonzero(
        (first >= offsets[:-1, None]) & (last < offsets[1:, None]) & (last > first) & (last - first < MOST_WORDS)
    )
    first, last = first[example, column], last[example, column]
    kept = is_content[first] & is_content[last] & (kinds[last] != NEGATION) & (breaks[last + 1] == breaks[first])
    example, first, last = example[kept], first[kept], last[kept]
    # A phrase that stops next to another content word has probably cut something in two.
    cuts = (is_content[first - 1] & (first > offsets[example])).astype(int) + (
        np.r_[kinds > 0, False][last + 1] & (last + 1 < offsets[example + 1])
    )
    places = ranges(first, last - first + 1)
    lengths = last - first + 1
    powers = np.uint64(1_000_003) ** (places - np.repeat(first, lengths)).astype(np.uint64)
    hashes = (
        np.add.reduceat((word_ids[places].astype(np.uint64) + 1) * powers, lengths.cumsum() - lengths)
        if len(first)
        else first
    )
    found = pl.DataFrame(
        {
            "theme_id": theme_ids[example],
            "hash": hashes,
            "first": first,
            "last": last,
            "cuts": cuts,
            "gain": gains[last + 1] - gains[first],
        }
    )
    found = (
        found.with_columns(label_text_no=examples["text_no"].gather(example))
        .group_by("theme_id", "hash", maintain_order=True)
        .agg(
            pl.col("first", "last", "gain", "label_text_no").first(),
            pl.col("cuts").mean(),
            texts=pl.col("label_text_no").n_unique(),
        )
        .with_columns(score=pl.col("gain") + 0.8 * pl.col("texts").log() - pl.col("cuts"))
        .sort("score", descending=True, maintain_order=True)
        .group_by("theme_id", maintain_order=True)
        .head(SHORTLIST)
    )
    lengths = (found["last"] - found["first"] + 1).to_numpy()
    places = ranges(found["first"].to_numpy(), lengths)
    words = pl.DataFrame(
        {
            "phrase": np.repeat(np.arange(len(found)), lengths),
            "word": terms.words.gather(word_ids[places]),
            "start": starts[places],
        }
    )
    gap = pl.col("start") > (pl.col("start") + pl.col("word").str.len_chars()).shift()
    spaced = words.with_columns(word=pl.when(gap).then(" " + pl.col("word")).otherwise("word"))
    labels = spaced.group_by("phrase", maintain_order=True).agg(pl.col("word").str.join(""))["word"].str.strip_chars()
    return found.select("theme_id", "label_text_no", "score", label=labels).filter(pl.col("label").str.contains(" "))


def _is_name(examples: pl.DataFrame, offsets: np.ndarray) -> np.ndarray:
    names, name_offsets = end_to_end(examples["name_words"])
    is_name = np.zeros(offsets[-1], bool)
    is_name[np.repeat(offsets[:-1], np.diff(name_offsets)) + names.to_numpy() - 1] = True
    return is_name


def _choose(phrases: pl.DataFrame, themes: pl.DataFrame, taken: pl.DataFrame) -> pl.DataFrame:
    """Prefer a phrase that, read alone, is a complaint or praise as its theme is: "battery dies", not "battery life"."""
    phrases = phrases.with_row_index("review_key").join(themes, on="theme_id")
    asked = phrases.select("review_key", title=pl.lit(None, pl.String), text="label")
    read = labelling.read_with_model(asked, (labelling.STAGE.version, tagger.model_version())).sentences
    votes = read.group_by("review_key").agg(vote=(pl.col("polarity") * pl.col("confidence")).mean())
    agrees = (pl.col("vote") * pl.col("polarity")).fill_null(0)
    score = (
        pl.col("score")
        + 3 * agrees.clip(0) ** 2
        + agrees.clip(upper_bound=0)
        + 100 * pl.col("label").eq_missing(pl.col("former_label"))
    )
    return (
        phrases.join(votes, on="review_key", how="left")
        .join(taken, on=["category", "polarity", "label"], how="anti")
        .sort(-score, "theme_id", "label")
        .unique("theme_id", keep="first")
        .select("theme_id", "label", "label_text_no")
    )
