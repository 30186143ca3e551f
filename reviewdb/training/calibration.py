"""Scale the student's logits so that its probabilities match the held-out labels."""

from itertools import groupby

import numpy as np
import polars as pl
import torch

from reviewdb.labelling.tagger.layout import SENTENCE_GROUPS, WORD_GROUPS
from reviewdb.labelling.tagger.vocabulary import Vocabulary
from reviewdb.training.examples import Example
from reviewdb.training.student import Student


@torch.no_grad()
def calibrate(student: Student, vocabulary: Vocabulary, held_out: list[Example]) -> None:
    """Fit a temperature for each group of each exit's outputs, and fold it into the weights."""
    examples = sorted(held_out, key=lambda example: len(example.words))
    student.eval()
    states = []
    for length, same in groupby(examples, lambda example: len(example.words)):
        rows = vocabulary.rows(pl.Series([word for example in same for word in example.words]))
        states.append(student(torch.tensor(rows.to_numpy()).view(-1, length).T))
    word_labels = torch.from_numpy(np.concatenate([example.word_labels for example in examples]))
    sentence_labels = torch.from_numpy(np.stack([example.sentence_labels for example in examples]))
    for depth, layers in enumerate((student.quick, student.careful)):
        words, sentences = zip(*(layers(both[depth]) for both in states), strict=True)
        _rescale(layers.words, torch.cat([batch.flatten(0, 1) for batch in words]), word_labels, WORD_GROUPS)
        _rescale(layers.sentence, torch.cat(sentences), sentence_labels, SENTENCE_GROUPS)


def _rescale(layer: torch.nn.Linear, logits: torch.Tensor, labels: torch.Tensor, groups: tuple[slice, ...]) -> None:
    for group in groups:
        scale = _best_scale(logits[:, group], labels[:, group])
        layer.weight[group] *= scale
        layer.bias[group] *= scale


def _best_scale(logits: torch.Tensor, labels: torch.Tensor) -> float:
    # Light labels are guesses about the words around a target. Where there are firm ones, only those count.
    if (firm := labels.sum(1) >= 0.4).any():
        logits, labels = logits[firm], labels[firm]
    scales = (fiftieths / 50 for fiftieths in range(20, 101))
    return max(scales, key=lambda scale: float((labels * (scale * logits).log_softmax(1)).sum()))
