"""Labels for every word of a batch of sentences."""

import numpy as np
import polars as pl

from reviewdb.tagger import decisions
from reviewdb.tagger.layout import COMPARATIVE, POLARITY, SIDE, TARGET, VERDICT
from reviewdb.tagger.network import current_network
from reviewdb.text.words import as_lists

HEADINGS = {1: ["pros", ":"], -1: ["cons", ":"]}


def headed_words() -> pl.Expr:
    """A sentence's words as the network reads them: an item of a list comes after the list's heading."""
    words = pl.col("words").cast(pl.List(pl.String)).fill_null([])
    wanted = (words.list.len() > 0) & ~words.list.first().is_in([heading[0] for heading in HEADINGS.values()])
    return pl.coalesce(
        *(pl.when(wanted, heading=sign).then(pl.lit(heading).list.concat(words)) for sign, heading in HEADINGS.items()),
        words,
    ).alias("words")


def tag(sentences: pl.DataFrame, threads: int | None = None) -> pl.DataFrame:
    """Add the tagger's labels to a frame with `words` and `heading`.

    For each word: `polarities` and `sides` (a signed probability in percent, or 0), `heads` (the offset to its
    grammatical head, or 0) and `targets` (the chance in percent that it names what an opinion is about). For each
    sentence: `is_comparative`, `polarity` and that polarity's `confidence`.
    """
    own = sentences["words"].list.len().fill_null(0).to_numpy().astype(np.int64)
    headed = sentences.select(headed_words()).to_series()
    reading = current_network().read(headed, threads)

    offsets = np.concatenate([[0], own.cumsum()])
    added = headed.list.len().to_numpy() - own
    kept = np.arange(offsets[-1]) + np.repeat(added.cumsum(), own)
    heads = reading.heads[kept]
    heads[np.arange(offsets[-1]) + heads < np.repeat(offsets[:-1], own)] = 0  # These hung from the heading.
    labels = {
        "polarities": decisions.polarity(reading.words[POLARITY])[kept],
        "sides": decisions.side(reading.words[SIDE])[kept],
        "heads": heads,
        "targets": reading.words[TARGET][1][kept],
    }
    verdict = decisions.verdict(reading.sentences[VERDICT])
    return sentences.with_columns(
        **{name: as_lists(pl.Series(values), offsets) for name, values in labels.items()},
        is_comparative=pl.Series(decisions.is_comparative(reading.sentences[COMPARATIVE])),
        polarity=pl.Series(np.sign(verdict), dtype=pl.Int8),
        confidence=pl.Series(
            np.where(own > 0, decisions.confidence(reading.sentences[VERDICT], verdict), 1), dtype=pl.Float32
        ),
    )
