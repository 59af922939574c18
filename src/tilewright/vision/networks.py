"""Running the small networks whose weights come with the package. `training/` fits them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float32s


@dataclass(frozen=True)
class Network:
    """The weights in a package's `weights/NAME.json`. The last four make one hidden layer."""

    package: str
    name: str

    @cached_property
    def layers(self) -> list[Float32s]:
        stored = files(self.package).joinpath("weights", f"{self.name}.json").read_bytes()
        return [np.array(layer, np.float32) for layer in json.loads(stored)["layers"]]

    def __call__(self, features: ArrayLike) -> Float32s:
        """Return the log odds for the features on the last axis."""
        first, bias, second, offset = self.layers[-4:]
        odds: Float32s = np.tanh(np.asarray(features, np.float32) @ first + bias) @ second + offset
        return odds


def probability(odds: ArrayLike) -> Float32s:
    """Return the probability that log odds stand for."""
    return np.asarray(0.5 + 0.5 * np.tanh(np.divide(odds, 2)), np.float32)


def odds_among(options: Float32s) -> Float32s:
    """Return each option's log odds against all the others and "none of these", which has 0."""
    others = np.where(np.eye(len(options), dtype=bool), 0, options)
    return np.asarray(options - np.logaddexp.reduce(others, axis=1), np.float32)


def load_arrays(package: str, name: str) -> Mapping[str, Float32s]:
    """Return the arrays of a larger network, which a package keeps as `name`."""
    with files(package).joinpath(name).open("rb") as file, np.load(file) as stored:
        return {key: stored[key].astype(np.float32) for key in stored}


def convolved(values: Float32s, weights: Float32s, dilation: int) -> Float32s:
    """Return (line, place, channel) values convolved over three places, with zeros beyond."""
    windows = np.zeros((*values.shape[:2], 3, values.shape[2]), np.float32)
    windows[:, dilation:, 0] = values[:, :-dilation]
    windows[:, :, 1] = values
    windows[:, :-dilation, 2] = values[:, dilation:]
    flat: Float32s = windows.reshape(-1, len(weights)) @ weights
    return flat.reshape(*values.shape[:2], -1)
