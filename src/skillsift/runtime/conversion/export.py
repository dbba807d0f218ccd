"""A torch network as the files of a model folder: weights stored in 8 bits, computed in 32."""

import logging
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from skillsift.core.folders import building_folder, write_manifest
from skillsift.runtime.conversion.pretrained import Pretrained, load_pretrained
from skillsift.runtime.model import NETWORK_FILE, TOKENIZER_FILE

# Smaller matrices, such as the tagger's head, are not worth any loss of precision.
_SMALLEST_PACKED = 10_000


class _SubwordVectors(torch.nn.Module):
    def __init__(self, encoder: torch.nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        vectors: torch.Tensor = self.encoder(input_ids=input_ids).last_hidden_state
        return vectors


def export_encoder(
    name: str, out: Path, licence: str | None, overwrite: bool = False, packed: bool = True
) -> None:
    """Save a mean-pooling sentence encoder, unchanged but for its storage, as a model folder."""
    with building_folder(out, overwrite) as folder:
        pretrained = load_pretrained(name)
        export_network(_SubwordVectors(pretrained.model), pretrained, folder, packed)
        settings = {"framing": pretrained.framing.to_dict()}
        write_manifest(folder, "encoder", settings, base_model=name, licence=licence)


def export_network(
    network: torch.nn.Module, pretrained: Pretrained, folder: Path, packed: bool = True
) -> None:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    example = torch.full((2, 8), pretrained.framing.unknown)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.cpu().eval(),
            (example,),
            input_names=["input_ids"],
            dynamic_shapes=({0: "batch", 1: "subwords"},),
            opset_version=18,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    if packed:
        _pack_weights(model.graph)
    _drop_provenance(model.graph)
    onnx.save(model, folder / NETWORK_FILE)
    pretrained.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)


def _pack_weights(graph: onnx.GraphProto) -> None:
    """Store each large matrix as int8 with a scale for each channel.

    ONNX Runtime folds the unpacking into constants as it loads. Embedding tables stay packed,
    and only the rows that are looked up are unpacked.
    """
    nodes = list(graph.node)
    for weight in list(graph.initializer):
        if len(weight.dims) != 2 or weight.data_type != onnx.TensorProto.FLOAT:
            continue
        matrix = numpy_helper.to_array(weight)
        if matrix.size < _SMALLEST_PACKED:
            continue
        name = weight.name
        users = [node for node in nodes if name in node.input]
        is_table = len(users) == 1 and users[0].op_type == "Gather"
        scale = np.abs(matrix).max(axis=1 if is_table else 0, keepdims=True) / 127 + 1e-12
        packed, scales = f"{name}.int8", f"{name}.scale"
        graph.initializer.remove(weight)
        graph.initializer.append(
            numpy_helper.from_array(np.rint(matrix / scale).astype("i1"), packed)
        )
        graph.initializer.append(numpy_helper.from_array(scale.astype("f4"), scales))
        if is_table:
            place, rows = nodes.index(users[0]), users[0].input[1]
            nodes[place : place + 1] = [
                helper.make_node("Gather", [packed, rows], [f"{packed}.rows"]),
                helper.make_node("Gather", [scales, rows], [f"{scales}.rows"]),
                *_unpacking(f"{packed}.rows", f"{scales}.rows", users[0].output[0]),
            ]
        else:
            nodes[:0] = _unpacking(packed, scales, name)
    del graph.node[:]
    graph.node.extend(nodes)


def _unpacking(packed: str, scales: str, output: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("Cast", [packed], [f"{packed}.float"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Mul", [f"{packed}.float", scales], [output]),
    ]


def _drop_provenance(graph: onnx.GraphProto) -> None:
    """The exporter notes stack traces, and with them the paths of the machine that trained."""
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info):
        del part.metadata_props[:]
