"""The rules, applied to a batch of sentences."""

import polars as pl

from reviewdb.labelling.legacy import languages
from reviewdb.labelling.text.words import with_words
from reviewdb.storage.stages import Steps

# The rules cannot tell a sure label from a doubtful one, so each gets about the share of their votes that are right.
CONFIDENCE = 0.8


def label_sentences(
    steps: Steps, sentences: pl.DataFrame, vocabulary: pl.Series
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Add `is_comparative`, `polarity` and `confidence` to a frame with `words`, keeping its order."""
    sentences = with_words(sentences)
    numbered = sentences.select(pl.col("words").cast(pl.List(pl.String))).with_row_index("row_no")
    found = steps.frame("rule_labels", sentence_words=numbered)
    labels = numbered.select("row_no").join(found, on="row_no", how="left", maintain_order="left")
    return (
        sentences.with_columns(
            labels["is_comparative"].fill_null(False),
            labels["polarity"].fill_null(0),
            confidence=pl.lit(CONFIDENCE, pl.Float32),
            language=languages(sentences),
            is_wish=False,
            is_disclosure=False,
        ),
        pl.DataFrame(),
        pl.DataFrame(),
    )
