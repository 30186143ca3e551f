"""The student: the small network that ships.

Gated convolutions read every sentence, and a bidirectional LSTM reads their output. Labels can be read off after each.
At run time only the sentences that leave the convolutions in doubt go through the LSTM.
"""

import random

import numpy as np
import polars as pl
import torch
from torch import nn

from reviewdb.labelling.tagger.layout import LONGEST_PIECE, SENTENCE_WIDTH, WORD_WIDTH
from reviewdb.labelling.tagger.vocabulary import Vocabulary, shape
from reviewdb.training.examples import Example, batches
from reviewdb.training.fitting import fit, label_loss, padded

WIDTH, WINDOWS = 64, (5, 9, 13)
# Two short of a multiple of 16, to leave room for the anchors that export.py adds.
HIDDEN = 62
MIXED, ARC = 96, 16
# Every state stays within this, so that one fixed scale turns them all into 8 bits.
LIMIT = 4.0
BATCH_WORDS = 1600
WORD_DROPOUT, DROPOUT = 0.05, 0.12
ARC_WEIGHT, QUICK_WEIGHT = 0.4, 0.8


def limited(states: torch.Tensor) -> torch.Tensor:
    return nn.functional.hardtanh(states, -LIMIT, LIMIT)


class Block(nn.Module):
    """What a word offers, multiplied by what stands near it: the product lets a "not" reverse its neighbour."""

    def __init__(self, window: int) -> None:
        super().__init__()
        self.offer, self.update = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.near = nn.Conv2d(WIDTH, WIDTH, (window, 1), padding=(window // 2, 0), groups=WIDTH)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        near = self.near(states[None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1)[0]
        return limited(states + limited(self.update(limited(limited(self.offer(states)) * limited(near)))))


class Exit(nn.Module):
    """Labels from the words' states."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.words = nn.Linear(width, WORD_WIDTH)
        self.gist, self.sentence = nn.Linear(width, WIDTH), nn.Linear(WIDTH, SENTENCE_WIDTH)

    def forward(self, states: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.words(states).transpose(0, 1), self.sentence(self.gist(states.max(0).values).relu())


class Student(nn.Module):
    features: torch.Tensor
    cosines: torch.Tensor
    sines: torch.Tensor
    distances: torch.Tensor

    def __init__(self, features: torch.Tensor) -> None:
        super().__init__()
        self.project = nn.Linear(features.shape[1], WIDTH)
        self.own = nn.Embedding.from_pretrained(torch.zeros(len(features), WIDTH), freeze=False, sparse=True)
        self.blocks = nn.ModuleList(Block(window) for window in WINDOWS)
        # The last block also sees the sentence as a whole.
        self.whole = nn.Linear(WIDTH, WIDTH)
        self.lstm = nn.LSTM(WIDTH, HIDDEN, bidirectional=True)
        self.mix = nn.Linear(WIDTH + 2 * HIDDEN, MIXED)
        self.quick, self.careful = Exit(WIDTH), Exit(MIXED)
        self.dependent, self.head = nn.Linear(WIDTH, ARC), nn.Linear(WIDTH, ARC)
        self.nearness = nn.Parameter(-torch.arange(1.0 - LONGEST_PIECE, LONGEST_PIECE).abs().log1p())
        positions = torch.arange(LONGEST_PIECE)
        angles = (positions[:, None] * 1.5 * 0.45 ** torch.arange(ARC // 2)).repeat(1, 2)[:, None]
        buffers = {
            "features": features,
            "cosines": angles.cos(),
            "sines": angles.sin(),
            "distances": positions - positions[:, None] + LONGEST_PIECE - 1,
        }
        for name, buffer in buffers.items():
            self.register_buffer(name, buffer, persistent=False)

    def embed(self, rows: torch.Tensor) -> torch.Tensor:
        return limited(self.project(self.features[rows]) + self.own(rows))

    def forward(self, rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """From vocabulary rows to each exit's state for each word. All are indexed by position, then sentence."""
        distinct, places = rows.unique(return_inverse=True)
        states = self._drop(nn.functional.embedding(places, self.embed(distinct)))
        *first, last = self.blocks
        for block in first:
            states = block(states)
        states = last(limited(states + limited(self.whole(states.max(0).values))))
        dropped = self._drop(states)
        read = self._drop(LIMIT * self.lstm(dropped)[0])
        return states, limited(self.mix(torch.cat([dropped, read], -1))).relu()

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
        # With less decay, the states grow until most are at their limit, where they can't learn.
        torch.optim.AdamW(dense, lr=3e-3, betas=(0.9, 0.98), weight_decay=0.12, fused=True),
        torch.optim.SparseAdam([student.own.weight], lr=5e-3),
    ]
    groups = batches([len(example.words) for example in examples], BATCH_WORDS, rng, padding=False)
    fit(optimisers, loss_of, [[examples[i] for i in group] for group in groups], rates)
