"""The student as tables by entry and two 8-bit ONNX graphs.

States are bytes on one fixed scale, so a sentence's labels do not depend on the rest of its batch. ONNX Runtime's 8-bit
LSTM insists on scaling by the range over the batch, so its input and its state get two more units, the anchors, that
always hold the largest and the smallest value possible and that nothing reads.
"""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from reviewdb.labelling.tagger.layout import LONGEST_PIECE, ODDS_STEP, WORD_GROUPS, WORD_WIDTH
from reviewdb.labelling.tagger.layout import STATE_STEP as STEP
from reviewdb.labelling.tagger.lexicon import Lexicon
from reviewdb.labelling.tagger.network import FEATURES_FILE, LEXICON_FILE, SENTENCES_FILE, TABLES_FILE
from reviewdb.training.student import ARC, HIDDEN, LIMIT, Block, Student, quarter_turn

SATURATED = 20.0
RUNTIME_OPERATORS = "com.microsoft"
# The scale and the zero point of a state's byte.
BYTE = np.float32(STEP), np.uint8(128)
_KINDS = {"heads": TensorProto.INT64, "logits": TensorProto.FLOAT, "chances": TensorProto.FLOAT}


class _Graph:
    """States are indexed by position, sentence and unit. Convolutions want one more axis before those."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node whose inputs are the names of earlier outputs, or constants. Returns its output's name."""
        output = f"node{len(self.nodes)}"
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def add_own(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add one of ONNX Runtime's own operators."""
        return self.add(operator, *inputs, domain=RUNTIME_OPERATORS, **attributes)

    def _constant(self, value: Any) -> str:
        self.constants.append(
            numpy_helper.from_array(
                np.asarray(value.detach() if torch.is_tensor(value) else value), f"constant{len(self.constants)}"
            )
        )
        return self.constants[-1].name

    def to_bytes(self, states: str, layer: Any, step: float = STEP) -> str:
        """A layer from bytes to bytes. A linear one is a convolution over one word."""
        kernel = layer.weight if isinstance(layer, torch.nn.Conv2d) else layer.weight[..., None, None]
        weights, scales, zeros = _quantise(kernel.flatten(1).T)
        bias, reach = (layer.bias / (scales * STEP)).round().int(), kernel.shape[2] // 2
        inputs = (states, *BYTE, weights.T.reshape(kernel.shape), scales, zeros, np.float32(step), BYTE[1], bias)
        groups = getattr(layer, "groups", 1)
        return self.add_own("QLinearConv", *inputs, channels_last=1, group=groups, pads=[reach, 0, reach, 0])

    def to_floats(self, states: str, layer: Any) -> str:
        weights, scales, zeros = _quantise(layer.weight.T)
        return self.add_own("MatMulIntegerToFloat", states, weights, BYTE[0], scales, BYTE[1], zeros, layer.bias)

    def combined(self, operator: str, left: str, right: str) -> str:
        return self.add_own(f"QLinear{operator}", left, *BYTE, right, *BYTE, *BYTE)

    def strongest(self, states: str) -> str:
        """Each unit's highest value in the sentence. Pooling finds it several times faster than ReduceMax."""
        window, padding = [LONGEST_PIECE, 1], [0, 0, LONGEST_PIECE - 1, 0]
        return self.add_own("NhwcMaxPool", states, kernel_shape=window, strides=window, pads=padding)

    def block(self, states: str, block: Block) -> str:
        gated = self.combined("Mul", self.to_bytes(states, block.value), self.to_bytes(states, block.gate))
        return self.combined("Add", states, self.to_bytes(gated, block.update))

    def recurrent(self, states: str, layers: Any) -> str:
        def both(name: str) -> torch.Tensor:
            """Both directions' gates in ONNX's order (input, output, forget, cell), with room for the anchors."""
            gates = torch.stack([getattr(layers.lstm, f"{name}_l0"), getattr(layers.lstm, f"{name}_l0_reverse")])
            return _widen(gates.view(2, 4, HIDDEN, -1)[:, [0, 3, 1, 2]].mT).mT

        bias = both("bias_ih") + both("bias_hh")
        bias[:, :, -2:] = SATURATED
        bias[:, 3, -1] = -SATURATED
        biases = torch.cat([bias.flatten(1), torch.zeros_like(bias.flatten(1))], dim=1)
        given, *given_scales = _quantise(_widen(both("weight_ih")).flatten(1, 2).mT)
        kept, *kept_scales = _quantise(_widen(both("weight_hh")).flatten(1, 2).mT)
        length = self.add("Squeeze", self.add("Shape", states, start=1, end=2))
        firsts = self.add("Range", 0, length, 2)
        seconds = self.add("Min", self.add("Add", firsts, 1), self.add("Sub", length, 1))
        left, right = (self.add("Gather", states, places, axis=1) for places in (firsts, seconds))
        anchored = self.add("Squeeze", self.add_own("QLinearAdd", left, *BYTE, right, *BYTE, 2 * BYTE[0], BYTE[1]), [0])
        for anchor in (0, 255):
            anchored = self.add("Pad", anchored, [0, 0, 0, 0, 0, 1], np.uint8(anchor))
        inputs = (self.add("DequantizeLinear", anchored, *BYTE), given, kept, biases, "", "", "", "")
        scales = (*given_scales, *kept_scales)
        read = self.add_own("DynamicQuantizeLSTM", *inputs, *scales, direction="bidirectional", hidden_size=HIDDEN + 2)
        read = self.add(
            "Transpose", self.add("QuantizeLinear", read, np.float32(STEP / LIMIT), BYTE[1]), perm=[0, 2, 1, 3]
        )
        read = self.add("Unsqueeze", self.add("Reshape", read, [0, 0, -1]), [0])
        update = SimpleNamespace(
            weight=_widen(layers.update.weight.view(-1, 2, HIDDEN)).flatten(1), bias=layers.update.bias
        )
        pair_of_word = self.add("Div", self.add("Range", 0, length, 1), 2)
        return self.combined("Add", states, self.add("Gather", self.to_bytes(read, update), pair_of_word, axis=1))

    def perceptron(self, states: str, layers: torch.nn.Sequential) -> str:
        """From a row of states to a matrix of logits."""
        hidden = self.add("Clip", self.to_bytes(states, layers[0]), BYTE[1])
        return self.to_floats(self.add("Squeeze", hidden, [0, 1]), layers[2])

    def save(self, file: Path, inputs: list[str], **outputs: str) -> None:
        def described(name: str) -> onnx.ValueInfoProto:
            return helper.make_tensor_value_info(name, _KINDS.get(name, TensorProto.UINT8), None)

        self.nodes += [helper.make_node("Identity", [node], [name]) for name, node in outputs.items()]
        given, made = ([described(name) for name in names] for names in (inputs, outputs))
        graph = helper.make_graph(self.nodes, file.stem, given, made, self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), file)


def _widen(weight: torch.Tensor) -> torch.Tensor:
    """Add two zero columns, where the anchors go."""
    return torch.nn.functional.pad(weight, (0, 2))


def _quantise(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Weights, and each column's scale and zero point. Seven bits, since eight overflow on some processors."""
    scale = weight.abs().amax(-2).clamp(min=1e-4) / 63
    return (weight / scale.unsqueeze(-2)).round().to(torch.int8), scale, torch.zeros_like(scale, dtype=torch.int8)


def _heads(graph: _Graph, student: Student, states: str) -> str:
    states = graph.add("Squeeze", states, [0])
    length = graph.add("Shape", states, end=1)
    unturned = torch.eye(ARC)
    turns = graph.add("Slice", unturned * student.cosines + quarter_turn(unturned) * student.sines, [0], length)
    sides = [graph.add("MatMul", graph.to_floats(states, side), turns) for side in (student.dependent, student.head)]
    scores = graph.add_own("FusedMatMul", *sides, transBatchA=1, transBatchB=1, transB=1)
    square = graph.add("Concat", length, length, axis=0)
    nearness = graph.add("Slice", student.nearness[student.distances], [0, 0], square)
    return graph.add("ArgMax", graph.add("Add", scores, nearness), axis=2, keepdims=0)


def _odds_layer(layer: torch.nn.Linear) -> SimpleNamespace:
    """The layer that gives the fields of WORD_ODDS. In each group, the last class but one means "none"."""
    unit = torch.eye(WORD_WIDTH)
    pairs = [(i, group.stop - 2) for group in WORD_GROUPS for i in range(group.start, group.stop)]
    differences = torch.stack([unit[i] - unit[none] for i, none in pairs if i != none])
    return SimpleNamespace(weight=differences @ layer.weight, bias=differences @ layer.bias)


@torch.no_grad()
def export(student: Student, lexicon: Lexicon, features: list[str], language_costs: np.ndarray, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lexicon.save(folder / LEXICON_FILE)
    # Steps of twice the size compress better.
    embeddings = (student.eval().embed(torch.arange(len(lexicon.entries))) / (2 * STEP)).round()
    embeddings[0] = 0
    summary, summary_scales, _ = _quantise(student.summary.weight.T)
    np.savez_compressed(
        folder / TABLES_FILE,
        embeddings=embeddings.to(torch.int8),
        capital=(student.capital / STEP).round(),
        summary=summary,
        summary_scales=summary_scales,
        language_costs=language_costs * (np.arange(len(language_costs)) > 0)[:, None],
        features=features,
    )

    graph, states = _Graph(), "words"
    for i, layer in enumerate(student.layers):
        states = graph.block(states, layer) if isinstance(layer, Block) else graph.recurrent(states, layer)
        if i == 0:
            states = graph.combined("Add", states, graph.to_bytes("contexts", student.context))
    graph.save(
        folder / SENTENCES_FILE,
        ["words", "contexts"],
        odds=graph.to_bytes(states, _odds_layer(student.words), ODDS_STEP),
        logits=graph.perceptron(graph.strongest(states), student.sentence),
        heads=_heads(graph, student, states),
        states=states,
    )
    graph = _Graph()
    graph.save(
        folder / FEATURES_FILE, ["states"], chances=graph.add("Softmax", graph.perceptron("states", student.features))
    )
