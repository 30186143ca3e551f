"""Labels each theme with a phrase from its own sentences."""

import polars as pl

from reviewdb.analysis.themes.clauses import with_sentences
from reviewdb.analysis.themes.phrases import typical_phrases
from reviewdb.analysis.themes.terms import Terms
from reviewdb.labelling import stage as labelling
from reviewdb.labelling import tagger
from reviewdb.storage.stages import Steps

EXAMPLES = 100
THEMES_IN_BATCH = 2000
# The model reads this many of a theme's phrases, and its verdict is worth this much of a score.
SHORTLIST, VERDICT_WEIGHT = 16, 3


def label_themes(steps: Steps, terms: Terms) -> None:
    """Label the themes that need it. One with no mention left, or no phrase, has no label and is not shown."""
    steps.run("unlabelled_themes")
    steps.delete("found_themes", "theme_id", matching="unlabelled_themes")
    for batch in steps.database.select("from unlabelled_themes").iter_slices(THEMES_IN_BATCH):
        examples = with_sentences(steps, steps.frame("examples", batch=batch, most=EXAMPLES))
        if len(examples) and len(phrases := typical_phrases(examples, terms, SHORTLIST)):
            batch = batch.join(_best(phrases.join(batch, on="theme_id")), on="theme_id", how="left")
        steps.store("found_themes", batch.drop("former_label"))


def _best(phrases: pl.DataFrame) -> pl.DataFrame:
    """Prefer a phrase that, read alone, complains or praises as its theme does: "battery dies" to "battery life"."""
    phrases = phrases.sort("theme_id", "label").with_row_index("review_key")
    asked = phrases.select("review_key", title=pl.lit(None, pl.String), text="label")
    read = labelling.read_with_model(asked, (labelling.STAGE.version, tagger.model_version())).sentences
    votes = read.group_by("review_key").agg(vote=(pl.col("polarity") * pl.col("confidence")).mean())
    agrees = (pl.col("vote") * pl.col("polarity")).fill_null(0)
    score = pl.col("score") + VERDICT_WEIGHT * (agrees.clip(0) ** 2 + agrees.clip(upper_bound=0) / 2)
    return (
        phrases.join(votes, on="review_key", how="left")
        .sort(pl.col("label").ne_missing(pl.col("former_label")), -score, "review_key")
        .unique("theme_id", keep="first")
        .select("theme_id", "label", "label_text_no")
    )
