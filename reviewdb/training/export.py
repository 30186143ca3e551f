"""The student as two 8-bit ONNX graphs.

ONNX Runtime scales an 8-bit LSTM's inputs and states by their range over the batch, which would make a sentence's
labels depend on its neighbours. So the embedding and every LSTM get two more units, the anchors, that always hold the
largest and the smallest value possible and that nothing reads.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from reviewdb.tagger.network import CAREFUL_FILE, QUICK_FILE, VOCABULARY_FILE
from reviewdb.tagger.vocabulary import Vocabulary
from reviewdb.training.student import EMBEDDING_LIMIT, HIDDEN, Exit, Student, quarter_turn

SATURATED = 20.0
RUNTIME_OPERATORS = "com.microsoft"


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        """Add a node whose inputs are the names of earlier outputs, or constants. Returns its output's name."""
        output = output or f"node{len(self.nodes)}"
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        self.constants.append(
            numpy_helper.from_array(
                np.asarray(value.detach() if torch.is_tensor(value) else value), f"constant{len(self.constants)}"
            )
        )
        return self.constants[-1].name

    def linear(self, states: str, weight: torch.Tensor, bias: torch.Tensor, output: str = "") -> str:
        return self.add("Add", self.add("MatMul", states, weight.T), bias, output=output)

    def lstm(self, states: str, layer: torch.nn.LSTM, blocks: int, output: str = "") -> str:
        def both(name: str) -> torch.Tensor:
            """Both directions' gates in ONNX's order (input, output, forget, cell), with room for the anchors."""
            gates = torch.stack([getattr(layer, f"{name}_l0"), getattr(layer, f"{name}_l0_reverse")])
            return _widen(gates.view(2, 4, HIDDEN, -1)[:, [0, 3, 1, 2]].mT, 1).mT

        bias = both("bias_ih") + both("bias_hh")
        bias[:, :, -2:] = SATURATED
        bias[:, 3, -1] = -SATURATED
        biases = torch.cat([bias.flatten(1), torch.zeros_like(bias.flatten(1))], dim=1)
        given, *given_scales = _quantise(_widen(both("weight_ih"), blocks).flatten(1, 2).mT)
        kept, *kept_scales = _quantise(_widen(both("weight_hh"), 1).flatten(1, 2).mT)
        inputs = (states, given, kept, biases, "", "", "", "", *given_scales, *kept_scales)
        read = self.add(
            "DynamicQuantizeLSTM", *inputs, domain=RUNTIME_OPERATORS, direction="bidirectional", hidden_size=HIDDEN + 2
        )
        return self.add("Reshape", self.add("Transpose", read, perm=[0, 2, 1, 3]), [0, 0, -1], output=output)

    def exit(self, states: str, layers: Exit) -> str:
        """Add the outputs `words` and `sentences`. Returns the states that they are read from."""
        weights = _quantise(_widen(layers.mix.weight, 2).T)
        mixed = self.add(
            "Relu", self.add("DynamicQuantizeMatMul", states, *weights, layers.mix.bias, domain=RUNTIME_OPERATORS)
        )
        self.linear(mixed, layers.words.weight, layers.words.bias, "words")
        strongest = self.add("ReduceMax", mixed, axes=[0], keepdims=0)
        self.linear(strongest, layers.sentence.weight, layers.sentence.bias, "sentences")
        return mixed

    def save(self, file: Path, given: str, *more_outputs: str) -> None:
        def described(name: str) -> onnx.ValueInfoProto:
            kind = {"rows": TensorProto.INT32, "heads": TensorProto.INT64}.get(name, TensorProto.FLOAT)
            return helper.make_tensor_value_info(name, kind, None)

        outputs = [described(name) for name in ("words", "sentences", *more_outputs)]
        graph = helper.make_graph(self.nodes, file.stem, [described(given)], outputs, self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), file)


def _widen(weight: torch.Tensor, blocks: int) -> torch.Tensor:
    """Add two zero columns, where the anchors go, after each of the equal blocks of the last axis."""
    return torch.nn.functional.pad(weight.unflatten(-1, (blocks, -1)), (0, 2)).flatten(-2)


def _quantise(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Weights, and each column's scale and zero point. Seven bits, since eight overflow on some processors."""
    scale = weight.abs().amax(-2).clamp(min=1e-6) / 63
    return (weight / scale.unsqueeze(-2)).round().to(torch.int8), scale, torch.zeros_like(scale, dtype=torch.int8)


def _heads(graph: _Graph, student: Student, states: str) -> None:
    length = graph.add("Shape", "rows", end=1)
    cosines, sines = (graph.add("Slice", table, [0], length) for table in (student.cosines, student.sines))
    turn = quarter_turn(torch.eye(student.head.out_features))
    sides = []
    for layer in (student.dependent, student.head):
        side = graph.linear(states, layer.weight, layer.bias)
        turned = graph.add("Mul", graph.add("MatMul", side, turn), sines)
        sides.append(graph.add("Transpose", graph.add("Add", graph.add("Mul", side, cosines), turned), perm=[1, 0, 2]))
    scores = graph.add("FusedMatMul", *sides, domain=RUNTIME_OPERATORS, transB=1)
    square = graph.add("Concat", length, length, axis=0)
    nearness = graph.add("Slice", student.nearness[student.distances], [0, 0], square)
    graph.add("ArgMax", graph.add("Add", scores, nearness), axis=2, keepdims=0, output="heads")


@torch.no_grad()
def export(student: Student, vocabulary: Vocabulary, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / VOCABULARY_FILE).write_text("\n".join(vocabulary.known) + "\n", "utf-8")

    quick = _Graph()
    table = _widen(student.embed(torch.tensor(vocabulary.usual_rows().to_list())), 1) / EMBEDDING_LIMIT
    table[:, -2:] = torch.tensor([1, -1])
    rows = quick.add("Gather", (127 * table).round().to(torch.int8), "rows")
    embedded = quick.add("DequantizeLinear", rows, np.float32(EMBEDDING_LIMIT / 127))
    _heads(quick, student, quick.exit(quick.lstm(embedded, student.lower, 1, "states"), student.quick))
    quick.save(folder / QUICK_FILE, "rows", "heads", "states")

    careful = _Graph()
    careful.exit(careful.add("Add", "states", careful.lstm("states", student.upper, 2)), student.careful)
    careful.save(folder / CAREFUL_FILE, "states")
