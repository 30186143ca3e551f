"""The student: the small network that ships.

It has two bidirectional LSTM layers, and labels can be read off after each. At run time only the sentences that leave
the first in doubt go through the second.
"""

import random

import numpy as np
import polars as pl
import torch
from torch import nn

from reviewdb.tagger.layout import LONGEST_PIECE, SENTENCE_WIDTH, WORD_WIDTH
from reviewdb.tagger.vocabulary import Vocabulary, shape
from reviewdb.training.examples import Example, batches
from reviewdb.training.fitting import fit, label_loss, padded

# Each is two short of a multiple of 16, to leave room for the anchors that export.py adds.
EMBEDDING, HIDDEN = 62, 62
MIXED, ARC = 96, 24
EMBEDDING_LIMIT = 3.0
BATCH_WORDS = 1600
WORD_DROPOUT, DROPOUT = 0.05, 0.12
ARC_WEIGHT, QUICK_WEIGHT = 0.2, 0.6


class Exit(nn.Module):
    """Labels from a layer's states."""

    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Linear(2 * HIDDEN, MIXED)
        self.words = nn.Linear(MIXED, WORD_WIDTH)
        self.sentence = nn.Linear(MIXED, SENTENCE_WIDTH)

    def forward(self, mixed: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.words(mixed).transpose(0, 1), self.sentence(mixed.max(0).values)


class Student(nn.Module):
    features: torch.Tensor
    cosines: torch.Tensor
    sines: torch.Tensor
    distances: torch.Tensor

    def __init__(self, features: torch.Tensor) -> None:
        super().__init__()
        self.project = nn.Linear(features.shape[1], EMBEDDING)
        self.own = nn.Embedding.from_pretrained(torch.zeros(len(features), EMBEDDING), freeze=False, sparse=True)
        self.lower = nn.LSTM(EMBEDDING, HIDDEN, bidirectional=True)
        self.upper = nn.LSTM(2 * HIDDEN, HIDDEN, bidirectional=True)
        self.quick, self.careful = Exit(), Exit()
        self.dependent, self.head = nn.Linear(MIXED, ARC), nn.Linear(MIXED, ARC)
        self.nearness = nn.Parameter(-torch.arange(1.0 - LONGEST_PIECE, LONGEST_PIECE).abs().log1p())
        positions = torch.arange(LONGEST_PIECE)
        angles = (positions[:, None] * 1.5 * 0.55 ** torch.arange(ARC // 2)).repeat(1, 2)[:, None]
        buffers = {
            "features": features,
            "cosines": angles.cos(),
            "sines": angles.sin(),
            "distances": positions - positions[:, None] + LONGEST_PIECE - 1,
        }
        for name, buffer in buffers.items():
            self.register_buffer(name, buffer, persistent=False)

    def embed(self, rows: torch.Tensor) -> torch.Tensor:
        return (self.project(self.features[rows]) + self.own(rows)).clamp(-EMBEDDING_LIMIT, EMBEDDING_LIMIT)

    def forward(self, rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """From vocabulary rows to each exit's state for each word. All are indexed by position, then sentence."""
        distinct, places = rows.unique(return_inverse=True)
        lower = self._drop(self.lower(self._drop(nn.functional.embedding(places, self.embed(distinct))))[0])
        upper = self._drop(self.upper(lower)[0])
        return self.quick.mix(lower).relu(), self.careful.mix(lower + upper).relu()

    def _drop(self, states: torch.Tensor) -> torch.Tensor:
        return states * nn.functional.dropout(torch.ones_like(states[:1]), DROPOUT, self.training)

    def arcs(self, states: torch.Tensor) -> torch.Tensor:
        """Scores by sentence, dependent and head. Rotating by position lets a score depend on the distance."""
        n = len(states)
        dependents, heads = (
            (side * self.cosines[:n] + quarter_turn(side) * self.sines[:n]).transpose(0, 1)
            for side in (self.dependent(states), self.head(states))
        )
        return dependents @ heads.mT + self.nearness[self.distances[:n, :n]]


def quarter_turn(pairs: torch.Tensor) -> torch.Tensor:
    first, second = pairs.chunk(2, dim=-1)
    return torch.cat([-second, first], dim=-1)


def train(
    student: Student, vocabulary: Vocabulary, examples: list[Example], rates: tuple[float, float], rng: random.Random
) -> None:
    """One pass over the examples."""
    words = pl.Series(sorted({word for example in examples for word in example.words}))
    shapes = pl.select(shape(pl.lit(words))).to_series()
    rows_of = dict(zip(words, zip(vocabulary.rows(words), shapes, strict=True), strict=True))

    def loss_of(batch: list[Example]) -> torch.Tensor:
        both = torch.from_numpy(np.array([[rows_of[word] for word in example.words] for example in batch]))
        # Now and then a word shows only its shape, which is how unknown words and names will look.
        quick, careful = student(torch.where(torch.rand(both.shape[:2]) < WORD_DROPOUT, both[..., 1], both[..., 0]).T)
        loss = label_loss(student.careful(careful), batch) + QUICK_WEIGHT * label_loss(student.quick(quick), batch)
        if parsed := {i: example.heads for i, example in enumerate(batch) if example.heads}:
            arcs, heads = student.arcs(quick[:, list(parsed)]), padded(list(parsed.values()))
            loss += ARC_WEIGHT * nn.functional.cross_entropy(arcs.flatten(0, 1), heads.flatten(), reduction="sum")
        return loss / 300

    dense = [parameter for parameter in student.parameters() if parameter is not student.own.weight]
    optimisers = [
        torch.optim.AdamW(dense, lr=5e-3, betas=(0.9, 0.98), weight_decay=0.03, fused=True),
        torch.optim.SparseAdam([student.own.weight], lr=5e-3),
    ]
    groups = batches([len(example.words) for example in examples], BATCH_WORDS, rng, padding=False)
    fit(optimisers, loss_of, [[examples[i] for i in group] for group in groups], rates)
