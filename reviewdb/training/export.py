"""The student as two 8-bit ONNX graphs.

States are bytes on one fixed scale, so a sentence's labels do not depend on the rest of its batch. ONNX Runtime's 8-bit
LSTM insists on scaling by the range over the batch, so its input and its state get two more units, the anchors, that
always hold the largest and the smallest value possible and that nothing reads.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from reviewdb.labelling.tagger.layout import LONGEST_PIECE
from reviewdb.labelling.tagger.network import CAREFUL_FILE, QUICK_FILE, VOCABULARY_FILE
from reviewdb.labelling.tagger.vocabulary import Vocabulary
from reviewdb.training.student import ARC, HIDDEN, LIMIT, Block, Exit, Student, quarter_turn

SATURATED = 20.0
RUNTIME_OPERATORS = "com.microsoft"
# The scale and the zero point of a state's byte.
STEP, ZERO = LIMIT / 128, 128
BYTE = np.float32(STEP), np.uint8(ZERO)
_KINDS = {"rows": TensorProto.INT32, "heads": TensorProto.INT64, "states": TensorProto.UINT8}


class _Graph:
    """States are indexed by position, sentence and unit. Convolutions want one more axis before those."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        """Add a node whose inputs are the names of earlier outputs, or constants. Returns its output's name."""
        output = output or f"node{len(self.nodes)}"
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

    def to_bytes(self, states: str, layer: torch.nn.Linear | torch.nn.Conv2d) -> str:
        """A layer from bytes to bytes. A linear one is a convolution over one word."""
        kernel = layer.weight if isinstance(layer, torch.nn.Conv2d) else layer.weight[..., None, None]
        weights, scales, zeros = _quantise(kernel.flatten(1).T)
        assert layer.bias is not None
        bias, reach = (layer.bias / (scales * STEP)).round().int(), kernel.shape[2] // 2
        inputs = (states, *BYTE, weights.T.reshape(kernel.shape), scales, zeros, *BYTE, bias)
        groups = getattr(layer, "groups", 1)
        return self.add_own("QLinearConv", *inputs, channels_last=1, group=groups, pads=[reach, 0, reach, 0])

    def to_floats(self, states: str, layer: torch.nn.Linear) -> str:
        weights, scales, zeros = _quantise(layer.weight.T)
        return self.add_own("MatMulIntegerToFloat", states, weights, BYTE[0], scales, BYTE[1], zeros, layer.bias)

    def combined(self, operator: str, left: str, right: str) -> str:
        return self.add_own(f"QLinear{operator}", left, *BYTE, right, *BYTE, *BYTE)

    def strongest(self, states: str) -> str:
        """Each unit's highest value in the sentence. Pooling finds it several times faster than ReduceMax."""
        window, padding = [LONGEST_PIECE, 1], [0, 0, LONGEST_PIECE - 1, 0]
        return self.add_own("NhwcMaxPool", states, kernel_shape=window, strides=window, pads=padding)

    def block(self, states: str, block: Block, offers: str = "") -> str:
        gated = self.combined("Mul", offers or self.to_bytes(states, block.offer), self.to_bytes(states, block.near))
        return self.combined("Add", states, self.to_bytes(gated, block.update))

    def lstm(self, states: str, layer: torch.nn.LSTM) -> str:
        def both(name: str) -> torch.Tensor:
            """Both directions' gates in ONNX's order (input, output, forget, cell), with room for the anchors."""
            gates = torch.stack([getattr(layer, f"{name}_l0"), getattr(layer, f"{name}_l0_reverse")])
            return _widen(gates.view(2, 4, HIDDEN, -1)[:, [0, 3, 1, 2]].mT).mT

        bias = both("bias_ih") + both("bias_hh")
        bias[:, :, -2:] = SATURATED
        bias[:, 3, -1] = -SATURATED
        biases = torch.cat([bias.flatten(1), torch.zeros_like(bias.flatten(1))], dim=1)
        given, *given_scales = _quantise(_widen(both("weight_ih")).flatten(1, 2).mT)
        kept, *kept_scales = _quantise(_widen(both("weight_hh")).flatten(1, 2).mT)
        for anchor in (0, 255):
            states = self.add("Pad", states, [0, 0, 0, 0, 0, 1], np.uint8(anchor))
        inputs = (self.add("DequantizeLinear", states, *BYTE), given, kept, biases, "", "", "", "")
        read = self.add_own(
            "DynamicQuantizeLSTM",
            *inputs,
            *given_scales,
            *kept_scales,
            direction="bidirectional",
            hidden_size=HIDDEN + 2,
        )
        read = self.add("QuantizeLinear", read, np.float32(STEP / LIMIT), BYTE[1])
        read = self.add("Slice", self.add("Transpose", read, perm=[0, 2, 1, 3]), [0], [HIDDEN], [3])
        return self.add("Reshape", read, [0, 0, -1])

    def exit(self, states: str, layers: Exit) -> None:
        """Add the outputs `words` and `sentences`."""
        self.add("Squeeze", self.to_floats(states, layers.words), [0], output="words")
        gist = self.add("Relu", self.to_floats(self.add("Squeeze", self.strongest(states), [0, 1]), layers.gist))
        self.add("Gemm", gist, layers.sentence.weight, layers.sentence.bias, transB=1, output="sentences")

    def save(self, file: Path, given: str, *more_outputs: str) -> None:
        def described(name: str) -> onnx.ValueInfoProto:
            return helper.make_tensor_value_info(name, _KINDS.get(name, TensorProto.FLOAT), None)

        outputs = [described(name) for name in ("words", "sentences", *more_outputs)]
        graph = helper.make_graph(self.nodes, file.stem, [described(given)], outputs, self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), file)


def _widen(weight: torch.Tensor) -> torch.Tensor:
    """Add two zero columns, where the anchors go."""
    return torch.nn.functional.pad(weight, (0, 2))


def _quantise(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Weights, and each column's scale and zero point. Seven bits, since eight overflow on some processors."""
    scale = weight.abs().amax(-2).clamp(min=1e-4) / 63
    return (weight / scale.unsqueeze(-2)).round().to(torch.int8), scale, torch.zeros_like(scale, dtype=torch.int8)


def _heads(graph: _Graph, student: Student) -> None:
    length = graph.add("Shape", "rows", end=1)
    unturned = torch.eye(ARC)
    turns = graph.add("Slice", unturned * student.cosines + quarter_turn(unturned) * student.sines, [0], length)
    sides = [graph.add("MatMul", graph.to_floats("states", side), turns) for side in (student.dependent, student.head)]
    scores = graph.add_own("FusedMatMul", *sides, transBatchA=1, transBatchB=1, transB=1)
    square = graph.add("Concat", length, length, axis=0)
    nearness = graph.add("Slice", student.nearness[student.distances], [0, 0], square)
    graph.add("ArgMax", graph.add("Add", scores, nearness), axis=2, keepdims=0, output="heads")


@torch.no_grad()
def export(student: Student, vocabulary: Vocabulary, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / VOCABULARY_FILE).write_text("\n".join(vocabulary.known) + "\n", "utf-8")

    quick = _Graph()
    table, rows = student.embed(torch.tensor(vocabulary.usual_rows().to_list())), quick.add("Unsqueeze", "rows", [0])
    first, *middle, last = cast(Iterable[Block], student.blocks)
    # The first offers depend on the word alone, so they are looked up too.
    states, offers = (
        quick.add("Gather", (each / STEP + ZERO).round().clamp(0, 255).to(torch.uint8), rows)
        for each in (table, first.offer(table))
    )
    states = quick.block(states, first, offers)
    for block in middle:
        states = quick.block(states, block)
    states = quick.combined("Add", states, quick.to_bytes(quick.strongest(states), student.whole))
    states = quick.block(states, last)
    quick.exit(states, student.quick)
    quick.add("Squeeze", states, [0], output="states")
    _heads(quick, student)
    quick.save(folder / QUICK_FILE, "rows", "heads", "states")

    careful = _Graph()
    both = careful.add("Concat", "states", careful.lstm("states", student.lstm), axis=2)
    mixed = careful.to_bytes(careful.add("Unsqueeze", both, [0]), student.mix)
    careful.exit(careful.add("Clip", mixed, BYTE[1]), student.careful)
    careful.save(folder / CAREFUL_FILE, "states")
