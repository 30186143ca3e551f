"""The teacher: a pretrained transformer, fine-tuned on the labelled sentences."""

import random
import tempfile
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import polars as pl
import torch
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerBase

from reviewdb.labelling.tagger.layout import SENTENCE_GROUPS, SENTENCE_WIDTH, WORD_GROUPS, WORD_WIDTH
from reviewdb.labelling.tagger.network import Reading
from reviewdb.training.examples import Example, batches
from reviewdb.training.fitting import fit, label_loss, log_probabilities, padded

PRETRAINED = "intfloat/e5-small-v2"
FROZEN_LAYERS = 4
BATCH_PIECES = 640


@cache
def _tokenizer() -> PreTrainedTokenizerBase:
    return AutoTokenizer.from_pretrained(PRETRAINED)


@cache
def pieces_of(word: str) -> list[int]:
    return _tokenizer().encode(word, add_special_tokens=False)[:4] or [_tokenizer().unk_token_id]


def encode(sentences: Sequence[Sequence[str]]) -> tuple[torch.Tensor, torch.Tensor]:
    """Word pieces, and the position of each word's first piece."""
    pieces, firsts = [], []
    for words in sentences:
        row, first = [_tokenizer().cls_token_id], []
        for word in words:
            first.append(len(row))
            row += pieces_of(word)
        pieces.append([*row, _tokenizer().sep_token_id])
        firsts.append(first)
    return padded(pieces), padded(firsts)


def piece_counts(sentences: Sequence[Sequence[str]]) -> list[int]:
    return [2 + sum(len(pieces_of(word)) for word in words) for words in sentences]


class Teacher(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # So few passes leave no time to overfit, and dropout is slow on CPU.
        self.encoder = AutoModel.from_pretrained(
            PRETRAINED, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.words = torch.nn.Linear(self.encoder.config.hidden_size, WORD_WIDTH)
        self.sentence = torch.nn.Linear(self.encoder.config.hidden_size, SENTENCE_WIDTH)

    def forward(self, pieces: torch.Tensor, firsts: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.labels(self.encoder(pieces, attention_mask=pieces > 0).last_hidden_state, firsts)

    def labels(self, states: torch.Tensor, firsts: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        words = self.words(states).gather(1, firsts[..., None].expand(-1, -1, WORD_WIDTH))
        return words, self.sentence(states[:, 0])


def fine_tune(teacher: Teacher, examples: list[Example], rates: tuple[float, float], rng: random.Random) -> None:
    """One pass over the examples."""
    heads = [*teacher.words.parameters(), *teacher.sentence.parameters()]
    body = [parameter for parameter in teacher.encoder.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW([{"params": body, "lr": 1.4e-4}, {"params": heads, "lr": 1.5e-3}], fused=True)

    def loss_of(batch: list[Example]) -> torch.Tensor:
        return label_loss(teacher(*encode([example.words for example in batch])), batch) / 32

    groups = batches(piece_counts([example.words for example in examples]), BATCH_PIECES, rng, padding=True)
    fit([optimiser], loss_of, [[examples[i] for i in group] for group in groups], rates)


def reader(teacher: Teacher, work: Path) -> Callable[[pl.Series], Reading]:
    """A function that reads sentences as `Network.read` does, through an 8-bit ONNX copy of the teacher."""
    session = _session(teacher, work)

    def read(series: pl.Series) -> Reading:
        sentences = series.to_list()
        starts = np.cumsum([0, *map(len, sentences)])
        words, wholes = np.zeros((WORD_WIDTH, starts[-1]), np.int8), np.zeros((SENTENCE_WIDTH, len(sentences)))

        def read_batch(group: list[int]) -> None:
            pieces, firsts = encode([sentences[i] for i in group])
            logits = session.run(None, {"pieces": pieces.numpy(), "firsts": firsts.numpy()})
            chances = log_probabilities(torch.from_numpy(logits[0]), WORD_GROUPS).exp().numpy()
            wholes[:, group] = log_probabilities(torch.from_numpy(logits[1]), SENTENCE_GROUPS).exp().numpy().T
            for i, sentence in zip(group, chances, strict=True):
                words[:, starts[i] : starts[i + 1]] = (100 * sentence[: len(sentences[i])].T).round()

        groups = batches(piece_counts(sentences), 256, random.Random(0), padding=False)
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            list(pool.map(read_batch, groups))
        return Reading(words, np.zeros(starts[-1], np.int8), wholes)

    return read


def _session(teacher: Teacher, work: Path) -> onnxruntime.InferenceSession:
    with tempfile.TemporaryDirectory(dir=work) as folder, warnings.catch_warnings(action="ignore"):
        plain, small = f"{folder}/plain.onnx", f"{folder}/small.onnx"
        axes = {"pieces": {0: "sentence", 1: "piece"}, "firsts": {0: "sentence", 1: "word"}}
        sample = encode([["a", "sample"], ["another", "sample"]])
        torch.onnx.export(
            _Unpadded(teacher), sample, plain, input_names=list(axes), dynamic_axes=axes, dynamo=False, opset_version=17
        )
        optimize_model(plain, num_heads=12, hidden_size=384, opt_level=0).save_model_to_file(plain)
        quantize_dynamic(
            plain,
            small,
            ["MatMul", "Attention"],
            per_channel=True,
            reduce_range=True,
            extra_options={"DefaultTensorType": 1},
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(small, options)


class _Unpadded(torch.nn.Module):
    """The teacher for batches of one length. With no attention mask, its graph is simpler and faster."""

    def __init__(self, teacher: Teacher) -> None:
        super().__init__()
        self.teacher = teacher

    def forward(self, pieces: torch.Tensor, firsts: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        encoder = self.teacher.encoder
        return self.teacher.labels(encoder.encoder(encoder.embeddings(pieces)).last_hidden_state, firsts)
