"""The two networks, their losses, and their storage as ONNX."""

import io
import math

import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from tilewright.core.files import write_bytes
from tilewright.screenshots.digits import OTHER
from tilewright.screenshots.parts import KINDS, PARTS
from tilewright.vision.corners import OWN_OUTPUTS


class Layer(nn.Module):
    """A convolution whose weights are a matrix, as Muon needs. Of equal shapes, it is residual."""

    def __init__(self, inputs, outputs, stride=1, kernel=3, padding=1):
        super().__init__()
        self.shape, self.stride, self.padding = (outputs, kernel, kernel, inputs), stride, padding
        fan = kernel * kernel * inputs
        self.matrix = nn.Parameter(torch.randn(outputs, fan) / math.sqrt(fan))
        self.norm = nn.BatchNorm2d(outputs)
        self.is_residual = inputs == outputs and stride == 1

    def forward(self, values):
        weights = self.matrix.view(self.shape).permute(0, 3, 1, 2)
        new = self.norm(functional.conv2d(values, weights, None, self.stride, self.padding)).relu_()
        return values + new if self.is_residual else new


class BoardNetwork(nn.Module):
    """A U-Net. For each patch it gives the outputs of `vision.corners`, a kind and a part."""

    def __init__(self):
        super().__init__()
        self.fine = nn.Sequential(Layer(4, 32, 4, 4, 0), Layer(32, 64, 2), Layer(64, 64))
        self.middle = nn.Sequential(Layer(64, 96, 2), Layer(96, 96))
        self.coarse = nn.Sequential(Layer(96, 96, 2), Layer(96, 96), Layer(96, 96))
        self.overall = nn.Conv2d(96, 96, 1)
        self.to_middle = nn.ConvTranspose2d(96, 96, 2, 2)
        self.middle_again = nn.Sequential(Layer(96, 96), Layer(96, 96))
        self.to_fine = nn.ConvTranspose2d(96, 64, 2, 2)
        self.fine_again = Layer(64, 64)
        self.head = nn.Conv2d(64, OWN_OUTPUTS + len(KINDS) + len(PARTS), 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, views):
        fine = self.fine(views)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        overall = self.overall(coarse.mean((2, 3), keepdim=True))
        middle = self.middle_again(middle + self.to_middle(coarse) + overall)
        return self.head(self.fine_again(fine + self.to_fine(middle)))

    @staticmethod
    def losses(outputs, answers):
        outputs, answers = outputs.permute(0, 2, 3, 1).flatten(0, 2), answers.flatten(0, 1)
        inside = ((answers[:, :2] - 0.5).abs().amax(1) < 0.5) & (answers[:, 5] >= 0)
        on_board = functional.binary_cross_entropy_with_logits(
            outputs[:, 6], inside.float(), answers[:, 7]
        )
        kept = (inside & (answers[:, 7] > 0)).nonzero()[:, 0]
        outputs, answers = outputs[kept], answers[kept]
        place, counts, (part, kind, pitch) = answers[:, :2], answers[:, 2:4], answers[:, 4:7].T
        # A small board has few patches, and must be found all the same.
        weights = 100 / (pitch * counts.amax(1))
        angles = 2 * math.pi * place * counts
        phases = torch.cat([angles.cos(), angles.sin()], 1)
        is_legible = (pitch - 6).clamp(0, 4) / 4
        central = (1.1 - phases[:, :2]).prod(1) * is_legible * (kind >= KINDS.index("klotski"))
        kinds, parts = outputs[:, OWN_OUTPUTS:].split([len(KINDS), len(PARTS)], 1)
        chosen = {"reduction": "none"}
        return {
            "board": 2 * on_board,
            "place": 8 * _mean((outputs[:, :2] / 4 + 0.5 - place).abs().mean(1), weights),
            "phase": 2 * _mean((outputs[:, 2:6] - phases).square().mean(1), is_legible),
            "kind": 0.4 * _mean(functional.cross_entropy(kinds, kind.long(), **chosen), weights),
            "part": 1.5 * _mean(functional.cross_entropy(parts, part.long(), **chosen), central),
        }


class DigitNetwork(nn.Module):
    """For a window on a tile, the log odds of each number of tens, and then of units."""

    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(
            Layer(3, 32, 2, 4),
            Layer(32, 48, 2),
            Layer(48, 48),
            Layer(48, 80, 2),
            Layer(80, 80),
            Layer(80, 96, 2),
            Layer(96, 128, 1, 3, 0),
        )
        self.head = nn.Conv2d(128, 10 + OTHER + 1, 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, windows):
        return self.head(self.layers(windows))

    @staticmethod
    def losses(outputs, answers):
        tens, units = outputs.flatten(1).split([10, OTHER + 1], 1)
        return {
            "tens": functional.cross_entropy(tens, answers[:, 0]),
            "units": functional.cross_entropy(units, answers[:, 1]),
        }


def _mean(values, weights):
    return (values * weights).sum() / (weights.sum() + 1e-6)


def restore(network, path):
    """Return the network with the weights that `store` wrote."""
    state = {
        each.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(each))
        for each in onnx.load(path).graph.initializer
    }
    # The export leaves the matrices unnamed, in the order of their use.
    kernels = [state.pop(name) for name in list(state) if name.startswith("onnx::")]
    names = [name for name in network.state_dict() if name.endswith("matrix")]
    for name, kernel in zip(names, kernels, strict=True):
        state[name] = kernel.permute(0, 2, 3, 1).flatten(1)
    network.load_state_dict(state)
    return network


def store(network, example, path):
    """Write the network with its weights in half precision."""
    exported = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        (example,),
        exported,
        dynamo=False,
        opset_version=13,
        input_names=["input"],
        dynamic_axes={"input": {0: "batch"}},
    )
    model = onnx.load_from_string(exported.getvalue())
    for tensor in model.graph.initializer:
        values = onnx.numpy_helper.to_array(tensor)
        if values.ndim == 4:
            name, half = tensor.name, f"{tensor.name}.half"
            tensor.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), half))
            cast = onnx.helper.make_node("Cast", [half], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    write_bytes(path, model.SerializeToString())
