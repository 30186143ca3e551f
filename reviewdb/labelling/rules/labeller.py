"""The rules, applied to a batch of sentences."""

import polars as pl

from reviewdb.labelling.tagger import Tagged
from reviewdb.labelling.tagger.languages import languages_of
from reviewdb.labelling.text.words import as_lists, end_to_end
from reviewdb.storage.stages import Steps

# The rules cannot tell a sure label from a doubtful one, so each gets about the share of their votes that are right.
CONFIDENCE = 0.8


def label_sentences(steps: Steps, sentences: pl.DataFrame, vocabulary: pl.Series) -> Tagged:
    """Like `tagger.tag`, but with labels for whole sentences only. The model still tells their languages."""
    word_ids, offsets = end_to_end(sentences["word_ids"])
    numbered = as_lists(vocabulary.gather(word_ids), offsets).to_frame("words").with_row_index("row_no")
    found = steps.frame("rule_labels", sentence_words=numbered)
    labels = numbered.select("row_no").join(found, on="row_no", how="left", maintain_order="left")
    labelled = sentences.with_columns(
        labels["is_comparative"].fill_null(False),
        labels["polarity"].fill_null(0),
        confidence=pl.lit(CONFIDENCE, pl.Float32),
        language=languages_of(sentences, vocabulary),
        is_wish=False,
        is_disclosure=False,
    )
    return Tagged(labelled, pl.DataFrame(), pl.DataFrame())
