"""The student's vocabulary, and what is known of each word before training starts."""

from pathlib import Path

import numpy as np
import polars as pl
import torch
from transformers import AutoModel

from reviewdb.labelling.tagger.vocabulary import SHAPES, Vocabulary, shape, spelling
from reviewdb.training.examples import Example
from reviewdb.training.gold import opinion_words
from reviewdb.training.teacher import PRETRAINED, pieces_of

VOCABULARY_SIZE = 36_000
CONTEXT_WORDS = 800


def choose_vocabulary(sentences: pl.DataFrame, examples: list[Example], data: Path) -> Vocabulary:
    """The corpora's commonest words. Words of labelled sentences and of the opinion lexicon get a head start."""
    labelled = pl.Series([word for e in examples if e.source != "generated" for word in e.words])
    favoured = pl.Series([*opinion_words(data, "positive"), *opinion_words(data, "negative")])
    symbols = pl.Series([word for e in examples for word in e.words if not word[0].isalnum()])
    weighted = [(sentences["words"].explode(), 1), (labelled, 3), (favoured, 6), (symbols, 10)]
    counts = pl.concat(
        words.alias("word").value_counts().with_columns(pl.col("count") * weight) for words, weight in weighted
    )
    word = pl.col("word")
    measure = word.str.contains(
        r"^[0-9]{1,2}(?:st|nd|rd|th|x|mp|gb|mm|k|mpg|am|pm)?$|^(?:720p|1080p|100|3d|mp3|v6|v8)$"
    )
    counts = counts.drop_nulls().filter(measure | ~word.str.contains("[0-9]")).group_by(spelling(word)).sum()
    return Vocabulary(counts.sort("count", "word", descending=True).head(VOCABULARY_SIZE)["word"].to_list())


def word_features(vocabulary: Vocabulary, sentences: pl.DataFrame, data: Path) -> torch.Tensor:
    """A row for each row of the vocabulary, so that words too rare to be learned still start in a sensible place."""
    used = sentences.select("rating", "words", sentence=pl.int_range(pl.len())).explode("words")
    used = used.select("rating", "sentence", row=vocabulary.rows(used["words"]))
    names = [""] * len(SHAPES) + vocabulary.known
    shapes = torch.tensor([*range(len(SHAPES)), *pl.select(shape(pl.lit(pl.Series(vocabulary.known)))).to_series()])
    lexicons = [opinion_words(data, kind) for kind in ("positive", "negative")]
    features = [
        _principal(_pretrained(names), 128),
        _principal(_contexts(used, len(vocabulary)), 80),
        3 * _star_leanings(used, len(vocabulary)),
        3 * torch.tensor([[name in lexicon for lexicon in lexicons] for name in names]),
        2 * torch.nn.functional.one_hot(shapes),
    ]
    return torch.cat([feature.float() for feature in features], dim=1)


def _principal(table: torch.Tensor, width: int) -> torch.Tensor:
    centred = torch.nn.functional.normalize(table)
    centred -= centred.mean(0)
    left, values, _ = torch.svd_lowrank(centred, q=width + 16, niter=3)
    reduced = left[:, :width] * values[:width].sqrt()
    return reduced / reduced.std()


def _pretrained(names: list[str]) -> torch.Tensor:
    table = AutoModel.from_pretrained(PRETRAINED).get_input_embeddings().weight.detach()
    return torch.stack([table[pieces_of(name)].mean(0) for name in names])


def _contexts(used: pl.DataFrame, size: int) -> torch.Tensor:
    """Positive mutual information with the common words one and two places to each side."""
    rows, sentence = used["row"].to_numpy().astype(np.int64), used["sentence"].to_numpy()
    blocks = []
    for offset in (-2, -1, 1, 2):
        context = np.roll(rows, offset)
        keep = (context < CONTEXT_WORDS) & (np.roll(sentence, offset) == sentence)
        counts = np.bincount(rows[keep] * CONTEXT_WORDS + context[keep], minlength=size * CONTEXT_WORDS)
        table = torch.from_numpy(counts).float().view(size, CONTEXT_WORDS)
        smoothed = table.sum(0) ** 0.75 + 1
        expected = (table.sum(1, keepdim=True) + 1) * smoothed / smoothed.sum()
        blocks.append((table / expected).clamp(min=1).log() / abs(offset))
    return torch.cat(blocks, dim=1)


def _star_leanings(used: pl.DataFrame, size: int) -> torch.Tensor:
    """How much more often than chance a word turns up in reviews of few, middling and five stars."""
    rows, stars = used.drop_nulls().select("row", "rating").to_numpy().T
    bands = (stars <= 2, (stars > 2) & (stars < 5), stars == 5)
    counts = np.stack([np.bincount(rows[band].astype(int), minlength=size) for band in bands], axis=1)
    overall = counts.sum(0) / counts.sum()
    return torch.from_numpy(np.log((counts + 20 * overall) / (counts.sum(1, keepdims=True) + 20) / overall))
