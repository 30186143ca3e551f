"""The teacher: a pretrained multilingual encoder with the tagger's heads. It reads a passage at a time."""

import random
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from reviewdb.labelling.tagger.layout import SENTENCE_GROUPS, SENTENCE_WIDTH, WORD_GROUPS, WORD_WIDTH
from reviewdb.training.examples import Example, Passage, batches
from reviewdb.training.fitting import fit, label_loss, log_chances

BATCH_TOKENS, MOST_PIECES = 900, 4
# The top layer's learning rate is RATE over the encoder's width.
RATE, HEAD_RATE, LAYER_DECAY = 0.056, 1e-3, 0.9
# Frozen layers need no backward pass, and keep the languages aligned.
FROZEN_LAYERS = 3
# The share of unlabelled sentences that are read before a labelled one, since they take as long.
CONTEXTS = 0.3
WORD_STARTS = ("▁", "Ġ")
HEADINGS = {1: ["Pros", ":"], -1: ["Cons", ":"], 0: []}


class Teacher(nn.Module):
    def __init__(self, name: str, features: list[str]) -> None:
        super().__init__()
        self.tokenizer: Any = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        # On a CPU, fused attention in bfloat16 is nearly twice as slow on short texts as the plain kind.
        self.encoder = AutoModel.from_pretrained(
            name,
            attn_implementation="eager",
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        for frozen in (self.encoder.embeddings, *self.encoder.encoder.layer[:FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.words, self.features = nn.Linear(width, WORD_WIDTH), nn.Linear(width, len(features))
        self.sentence = nn.Linear(width, SENTENCE_WIDTH)
        self._pieces = cache(self._split)
        # Each feature starts as the encoder's own vector for its name.
        with torch.no_grad():
            names = [[Example.unlabelled(feature.split("_"), "")] for feature in features]
            vectors = self(names)[1]
            self.features.weight.copy_(1.5 * nn.functional.normalize(vectors - vectors.mean(0)))

    def _split(self, word: str) -> list[int]:
        pieces = [piece for piece in self.tokenizer.tokenize(word) if piece not in WORD_STARTS][:MOST_PIECES]
        return self.tokenizer.convert_tokens_to_ids(pieces) or [self.tokenizer.unk_token_id]

    def encode(self, passage: Passage) -> tuple[list[int], list[int]]:
        """A passage's tokens, and the position of each word's first."""
        tokens, firsts = [self.tokenizer.cls_token_id], []
        for example in passage:
            tokens += [piece for word in HEADINGS[example.heading] for piece in self._pieces(word)]
            for word in example.words:
                firsts.append(len(tokens))
                tokens += self._pieces(word)
            tokens.append(self.tokenizer.sep_token_id)
        return tokens, firsts

    def forward(self, passages: list[Passage]) -> tuple[torch.Tensor, torch.Tensor]:
        """The state of each word in turn, and each sentence's mean state."""
        encoded = [self.encode(passage) for passage in passages]
        longest, padding = max(len(tokens) for tokens, _ in encoded), self.tokenizer.pad_token_id
        tokens = torch.tensor([tokens + [padding] * (longest - len(tokens)) for tokens, _ in encoded])
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(tokens, attention_mask=tokens != padding).last_hidden_state
        places = torch.tensor([i * longest + first for i, (_, firsts) in enumerate(encoded) for first in firsts])
        states = states.flatten(0, 1).index_select(0, places).float()
        lengths = torch.tensor([len(example.words) for passage in passages for example in passage])
        sums = states.new_zeros(len(lengths), states.shape[1]).index_add(0, torch.repeat_interleave(lengths), states)
        return states, sums / lengths[:, None]

    def trained_weights(self) -> dict[str, torch.Tensor]:
        return {name: weight.detach() for name, weight in self.named_parameters() if weight.requires_grad}

    def _batches(self, passages: list[Passage], rng: random.Random) -> list[list[int]]:
        return batches([len(self.encode(passage)[0]) for passage in passages], BATCH_TOKENS, rng, padding=True)

    def fine_tune(self, passages: list[Passage], rates: tuple[float, float], rng: random.Random) -> None:
        passages = [p[1:] if p[0].is_context and rng.random() > CONTEXTS else p for p in passages]

        def loss_of(batch: list[int]) -> torch.Tensor:
            states, means = self([passages[i] for i in batch])
            examples = [example for i in batch for example in passages[i]]
            return label_loss(self, states, self.sentence(means), examples) / 100

        layers = self.encoder.encoder.layer[FROZEN_LAYERS:][::-1]
        rate = RATE / self.words.in_features
        groups = [{"params": layer.parameters(), "lr": rate * LAYER_DECAY**i} for i, layer in enumerate(layers)]
        groups += [
            {"params": head.parameters(), "lr": HEAD_RATE} for head in (self.words, self.features, self.sentence)
        ]
        fit([torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)], self._batches(passages, rng), loss_of, rates)

    @torch.inference_mode()
    def read(self, passages: list[Passage]) -> Iterator[tuple[Example, np.ndarray, np.ndarray, np.ndarray]]:
        """Each sentence, in no order, with the chances of its words' labels, their features and its own labels."""
        for batch in self._batches(passages, random.Random(0)):
            states, means = self([passages[i] for i in batch])
            examples = [example for i in batch for example in passages[i]]
            cuts = np.cumsum([len(example.words) for example in examples])[:-1]
            yield from zip(
                examples,
                np.split(log_chances(self.words(states), WORD_GROUPS).exp().numpy(), cuts),
                np.split(self.features(states).softmax(1).numpy(), cuts),
                log_chances(self.sentence(means), SENTENCE_GROUPS).exp().numpy(),
                strict=True,
            )

    @torch.inference_mode()
    def states(self, examples: list[Example]) -> torch.Tensor:
        """Each sentence's mean state when it is read alone."""
        passages, means = [[example] for example in examples], torch.empty(len(examples), self.words.in_features)
        for batch in self._batches(passages, random.Random(0)):
            means[batch] = self([passages[i] for i in batch])[1]
        return means
