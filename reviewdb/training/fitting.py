"""The training loop that the teacher and the student share."""

import logging
from collections.abc import Callable, Sequence

import numpy as np
import torch

from reviewdb.labelling.tagger.layout import SENTENCE_GROUPS, WORD_GROUPS
from reviewdb.training.examples import Example

log = logging.getLogger(__name__)


def padded(rows: Sequence[Sequence | np.ndarray], fill: int = 0) -> torch.Tensor:
    first = np.asarray(rows[0])
    table = np.full((len(rows), max(map(len, rows)), *first.shape[1:]), fill, first.dtype)
    for i, row in enumerate(rows):
        table[i, : len(row)] = row
    return torch.from_numpy(table)


def log_probabilities(logits: torch.Tensor, groups: Sequence[slice]) -> torch.Tensor:
    # Softmax over a short last axis is slow on CPU, so the classes go first.
    columns = logits.movedim(-1, 0).contiguous()
    return torch.cat([columns[group].log_softmax(0) for group in groups]).movedim(0, -1)


def label_loss(logits: tuple[torch.Tensor, torch.Tensor], batch: Sequence[Example]) -> torch.Tensor:
    """Weighted cross-entropy of word and sentence logits, summed over a batch."""
    words, sentences = logits
    word_labels = padded([example.word_labels for example in batch])
    sentence_labels = padded([example.sentence_labels for example in batch])
    on_words = (log_probabilities(words, WORD_GROUPS) * word_labels).sum()
    return -on_words - 0.5 * (log_probabilities(sentences, SENTENCE_GROUPS) * sentence_labels).sum()


def fit(
    optimisers: Sequence[torch.optim.Optimizer],
    loss_of: Callable[[list[Example]], torch.Tensor],
    steps: Sequence[list[Example]],
    rates: tuple[float, float],
) -> None:
    """One step for each batch. After a warm-up, the learning rate runs between two shares of its peak."""
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    dense = [parameter for group in optimisers[0].param_groups for parameter in group["params"]]
    losses = []
    for step, batch in enumerate(steps):
        share = min(1, (step + 1) / 50) * (rates[0] + (rates[1] - rates[0]) * step / len(steps))
        for group in groups:
            group["lr"] = group.setdefault("peak", group["lr"]) * share
        loss = loss_of(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(dense, 1.0, foreach=True)
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.item())
        if (step + 1) % max(len(steps) // 20, 1) == 0:
            log.info("step %d of %d: loss %.3f", step + 1, len(steps), np.mean(losses))
            losses.clear()
