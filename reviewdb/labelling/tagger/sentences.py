"""Labels for every word of a batch of sentences."""

import numpy as np
import polars as pl

from reviewdb.labelling.tagger import decisions
from reviewdb.labelling.tagger.layout import COMPARATIVE, POLARITY, SIDE, TARGET, VERDICT
from reviewdb.labelling.tagger.network import current_network
from reviewdb.labelling.text.words import as_lists, end_to_end

HEADING_WORDS = ["pros", "cons", ":"]


def headed_words(sentences: pl.DataFrame) -> tuple[pl.Series, np.ndarray, np.ndarray]:
    """Each sentence as the network reads it: an item of a list comes after "pros :" or "cons :".

    Returns all the sentences' words and then HEADING_WORDS, the places among those to read, and each sentence's offset.
    """
    words, offsets = end_to_end(sentences["words"].cast(pl.List(pl.String)))
    signs = sentences["heading"].to_numpy()
    items = np.flatnonzero((signs != 0) & (np.diff(offsets) > 0))
    items = items[~words.gather(offsets[items]).is_in(HEADING_WORDS[:2]).to_numpy()]
    headings = np.column_stack([signs[items] < 0, np.full(len(items), 2)]).ravel()
    places = np.insert(np.arange(len(words), dtype=np.int32), offsets[items].repeat(2), len(words) + headings)
    headed_offsets = offsets + 2 * np.searchsorted(items, np.arange(len(offsets)))
    return pl.concat([words, pl.Series(HEADING_WORDS)]), places, headed_offsets


def tag(sentences: pl.DataFrame, threads: int | None = None) -> pl.DataFrame:
    """Add the tagger's labels to a frame with `words` and `heading`.

    For each word: `polarities` and `sides` (a signed probability in percent, or 0), `heads` (the offset to its
    grammatical head, or 0) and `targets` (the chance in percent that it names what an opinion is about). For each
    sentence: `is_comparative`, `polarity` and that polarity's `confidence`.
    """
    words, places, headed_offsets = headed_words(sentences)
    network = current_network()
    reading = network.read_rows(network.vocabulary.rows(words).to_numpy()[places], np.diff(headed_offsets), threads)

    own = sentences["words"].list.len().fill_null(0).to_numpy().astype(np.int64)
    offsets = np.concatenate([[0], own.cumsum()])
    kept = places < offsets[-1]
    # A word that hung from the heading has no head.
    heads = (reading.heads * kept[np.arange(len(kept), dtype=np.int32) + reading.heads])[kept]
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
