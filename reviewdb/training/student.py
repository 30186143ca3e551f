"""The student: the small network that ships.

Gated convolutions and a bidirectional LSTM read a sentence. They also see its heading and a summary of the words of the
sentence before it.
"""

import random
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from reviewdb.labelling.tagger.layout import LONGEST_PIECE, SENTENCE_WIDTH, STATE_STEP, WORD_WIDTH
from reviewdb.training.augmentation import Augmenter
from reviewdb.training.examples import Example, Passage, batches
from reviewdb.training.fitting import fit, label_loss, records_of, rounded_up

WIDTH, CONTEXT, WIDE, ARC = 96, 64, 192, 16
# Two short of a multiple of 16, to leave room for the anchors that export.py adds.
HIDDEN = 46
# Every state stays within this, so that one fixed scale turns them all into 8 bits.
LIMIT = 128 * STATE_STEP
BATCH_WORDS = 2400
DROPOUT, OWN_DROPOUT = 0.08, 0.25
ARC_WEIGHT = 0.15


def limited(states: torch.Tensor) -> torch.Tensor:
    return nn.functional.hardtanh(states, -LIMIT, LIMIT)


def rectified(states: torch.Tensor) -> torch.Tensor:
    return nn.functional.hardtanh(states, 0, LIMIT)


class Block(nn.Module):
    """A gated linear unit whose gate is a depthwise convolution: the product lets a "not" reverse its neighbour."""

    def __init__(self, window: int) -> None:
        super().__init__()
        self.value, self.update = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.gate = nn.Conv2d(WIDTH, WIDTH, (window, 1), padding=(window // 2, 0), groups=WIDTH)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        gate = self.gate(states[None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1)[0]
        return limited(states + limited(self.update(limited(limited(self.value(states)) * limited(gate)))))


class Recurrent(nn.Module):
    """It reads the mean of two words at a time, since one of its steps takes as long as six blocks."""

    def __init__(self) -> None:
        super().__init__()
        self.lstm, self.update = nn.LSTM(WIDTH, HIDDEN, bidirectional=True), nn.Linear(2 * HIDDEN, WIDTH)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        firsts = torch.arange(0, len(states), 2)
        pairs = (states[firsts] + states[(firsts + 1).clamp(max=len(states) - 1)]) / 2
        update = limited(self.update(LIMIT * self.lstm(pairs)[0]))
        return limited(states + update.repeat_interleave(2, 0)[: len(states)])


class Batch(NamedTuple):
    """Sentences of one length. Words are indexed by position and sentence, and are rows of `entries`."""

    entries: torch.Tensor
    words: torch.Tensor
    capitals: torch.Tensor
    headings: torch.Tensor
    previous: torch.Tensor  # The previous sentences' words, padded with 0.


class Student(nn.Module):
    pretrained: torch.Tensor
    cosines: torch.Tensor
    sines: torch.Tensor
    distances: torch.Tensor

    def __init__(self, pretrained: torch.Tensor, features: int) -> None:
        super().__init__()
        self.project = nn.Linear(pretrained.shape[1], WIDTH)
        self.refine = nn.Sequential(nn.Linear(pretrained.shape[1], WIDE), nn.ReLU(), nn.Linear(WIDE, WIDTH))
        self.own = nn.Embedding.from_pretrained(torch.zeros(len(pretrained), WIDTH), freeze=False, sparse=True)
        self.capital = nn.Parameter(torch.zeros(WIDTH))
        self.summary, self.context = nn.Linear(WIDTH, CONTEXT, bias=False), nn.Linear(CONTEXT + 2, WIDTH)
        self.layers = nn.ModuleList([Block(5), Block(5), Recurrent(), Block(7), Block(5)])
        self.words = nn.Linear(WIDTH, WORD_WIDTH)
        self.features = nn.Sequential(nn.Linear(WIDTH, WIDE), nn.Hardtanh(0, LIMIT), nn.Linear(WIDE, features))
        self.sentence = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.Hardtanh(0, LIMIT), nn.Linear(WIDTH, SENTENCE_WIDTH))
        self.dependent, self.head = nn.Linear(WIDTH, ARC), nn.Linear(WIDTH, ARC)
        self.nearness = nn.Parameter(-torch.arange(1.0 - LONGEST_PIECE, LONGEST_PIECE).abs().log1p())
        positions = torch.arange(LONGEST_PIECE)
        angles = (positions[:, None] * 1.5 * 0.45 ** torch.arange(ARC // 2)).repeat(1, 2)[:, None]
        buffers = {
            "pretrained": pretrained,
            "cosines": angles.cos(),
            "sines": angles.sin(),
            "distances": positions - positions[:, None] + LONGEST_PIECE - 1,
        }
        for name, buffer in buffers.items():
            self.register_buffer(name, buffer, persistent=False)

    def embed(self, entries: torch.Tensor) -> torch.Tensor:
        """An entry's own vector is often dropped, so that words that training never meets do without one."""
        pretrained, kept = self.pretrained.index_select(0, entries), torch.ones(len(entries), 1)
        own = self.own(entries) * (kept.bernoulli(1 - OWN_DROPOUT) if self.training else kept)
        return limited(self.project(pretrained) + self.refine(pretrained) + own)

    def forward(self, batch: Batch) -> torch.Tensor:
        """Each word's state, by position and sentence."""
        distinct, places = batch.entries.unique(return_inverse=True)
        used = (batch.entries > 0).float()
        shares = (used / used.sum(1, keepdim=True).clamp(min=1).sqrt())[batch.entries > 0]
        offsets = (used.sum(1).cumsum(0) - used.sum(1)).long()
        bags = nn.functional.embedding_bag(
            places[batch.entries > 0], self.embed(rounded_up(distinct)), offsets, mode="sum", per_sample_weights=shares
        )
        vectors = rounded_up(limited(bags).bfloat16())
        summary = nn.functional.embedding_bag(batch.previous.T, rectified(self.summary(vectors)).float(), mode="max")
        headings = torch.stack([batch.headings > 0, batch.headings < 0], 1) * LIMIT / 2
        words = nn.functional.embedding(
            batch.words + len(vectors) * batch.capitals,
            torch.cat([vectors, limited(vectors + self.capital.bfloat16())]),
        )
        first, *rest = self.layers
        states = limited(first(self._drop(words)) + limited(self.context(torch.cat([summary, headings], 1))))
        for layer in rest:
            states = layer(states)
        return states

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

    def loss(self, batch: Batch, examples: list[Example]) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            states = self(batch)
            dropped = self._drop(states)
            loss = label_loss(self, dropped.transpose(0, 1).flatten(0, 1), self.sentence(dropped.amax(0)), examples)
        if parsed := [i for i, example in enumerate(examples) if example.source == "treebank"]:
            heads = torch.from_numpy(records_of([examples[i] for i in parsed])["head"].astype(np.int64))
            arcs = self.arcs(states[:, parsed].float()).flatten(0, 1)
            loss = loss + ARC_WEIGHT * nn.functional.cross_entropy(arcs, heads, reduction="sum")
        return loss / 300


def quarter_turn(pairs: torch.Tensor) -> torch.Tensor:
    first, second = pairs.chunk(2, dim=-1)
    return torch.cat([-second, first], dim=-1)


def in_context(passages: list[Passage]) -> list[tuple[Example, list[str]]]:
    """Each sentence with the words of the one before it."""
    return [(example, passage[i - 1].words if i else []) for passage in passages for i, example in enumerate(passage)]


def batch_of(sentences: list[tuple[Example, list[str]]], augmenter: Augmenter, *, noisy: bool) -> Batch:
    length, longest = len(sentences[0][0].words), max(len(before) for _, before in sentences) + 1
    rows = [example.words + before + [""] * (longest - len(before)) for example, before in sentences]
    ids, capitals = augmenter.encode(rows, noisy=noisy)
    distinct, places = torch.from_numpy(ids.T.copy()).unique(return_inverse=True)
    return Batch(
        torch.from_numpy(augmenter.entries[distinct.numpy()]).long(),
        places[:length],
        torch.from_numpy(capitals.T[:length]),
        torch.tensor([example.heading for example, _ in sentences]),
        places[length:],
    )


def train(
    student: Student, augmenter: Augmenter, passages: list[Passage], rates: tuple[float, float], rng: random.Random
) -> None:
    """One pass over the passages."""
    sentences = [(example, before[-40:]) for example, before in in_context(passages) if not example.is_context]
    augmenter.start_pass({word for passage in passages for example in passage for word in example.words}, rng)

    def loss_of(batch: list[int]) -> torch.Tensor:
        chosen = [sentences[i] for i in batch]
        return student.loss(batch_of(chosen, augmenter, noisy=True), [example for example, _ in chosen])

    dense = [parameter for parameter in student.parameters() if parameter is not student.own.weight]
    optimisers = [
        # With less decay, the states grow until most are at their limit, where they can't learn.
        torch.optim.AdamW(dense, lr=5e-3, betas=(0.9, 0.98), weight_decay=0.05, fused=True),
        torch.optim.SparseAdam([student.own.weight], lr=1e-2),
    ]
    groups = batches([len(example.words) for example, _ in sentences], BATCH_WORDS, rng, padding=False)
    fit(optimisers, groups, loss_of, rates)
