"""The loss and the training loop that the teacher and the student share."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from reviewdb.labelling.tagger.layout import SENTENCE_GROUPS, WORD_GROUPS
from reviewdb.training.examples import WORD_RECORD, Example

log = logging.getLogger(__name__)
WARM_UP_STEPS = 60


def records_of(examples: Sequence[Example]) -> np.ndarray:
    return np.frombuffer(b"".join([example.records.tobytes() for example in examples]), WORD_RECORD)


def rounded_up(rows: torch.Tensor) -> torch.Tensor:
    """With rows of zeros up to a round number, since oneDNN compiles a kernel for each new shape."""
    return torch.cat([rows, rows.new_zeros(-len(rows) % 128, *rows.shape[1:])])


def log_chances(logits: torch.Tensor, groups: tuple[slice, ...]) -> torch.Tensor:
    # With the classes first, each softmax runs along memory.
    by_class = logits.float().T.contiguous()
    return torch.cat([by_class[group].log_softmax(0) for group in groups]).T


def label_loss(model: Any, states: torch.Tensor, sentence_logits: torch.Tensor, batch: list[Example]) -> torch.Tensor:
    """Summed cross-entropy, given the state of each word of the batch in turn and a model with heads to read it."""
    records = records_of(batch)
    sentence_labels = torch.from_numpy(np.stack([example.sentence_labels for example in batch]))
    loss = -(_floats(records["labels"]) * log_chances(model.words(states), WORD_GROUPS)).sum()
    loss = loss - (sentence_labels * log_chances(sentence_logits, SENTENCE_GROUPS)).sum()
    if len(places := np.flatnonzero(records["feature_weight"])):
        records = records[places]
        choices = torch.from_numpy(records["features"].astype(np.int64))
        logs = model.features(states.index_select(0, rounded_up(torch.from_numpy(places))))
        logs = logs.float().log_softmax(1).gather(1, choices)
        chances = _floats(records["chances"])
        # A partial label shares its weight among its choices as the model does, which is one step of EM.
        is_partial = chances.sum(1, keepdim=True) > 1.5
        shares = torch.where(is_partial, (logs.detach() + chances.log()).softmax(1), chances)
        loss = loss - (shares * logs).sum(1) @ _floats(records["feature_weight"])
    return loss


def _floats(values: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(values.copy()).float()


def fit(
    optimisers: Sequence[torch.optim.Optimizer],
    groups: Sequence[list[int]],
    loss_of: Callable[[list[int]], torch.Tensor],
    rates: tuple[float, float],
) -> None:
    """One step for each group. The learning rates run straight between two multiples of the optimisers' own."""
    settings = [(group, group["lr"]) for optimiser in optimisers for group in optimiser.param_groups]
    dense = [parameter for group in optimisers[0].param_groups for parameter in group["params"]]
    losses, started = [], time.process_time()
    for step, batch in enumerate(groups):
        share = (rates[0] + (rates[1] - rates[0]) * step / len(groups)) * min((step + 1) / WARM_UP_STEPS, 1)
        for group, rate in settings:
            group["lr"] = rate * share
        loss = loss_of(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(dense, 1.0)
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.item())
        if (step + 1) % max(len(groups) // 20, 1) == 0:
            spent = time.process_time() - started
            log.info("step %d of %d: loss %.3f, %.0f CPU s", step + 1, len(groups), np.mean(losses), spent)
            losses = []
