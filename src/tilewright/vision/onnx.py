"""Running the convolutional networks that come with the package. `training/boards` fits them."""

import threading
from importlib.resources import files

import cv2
import numpy as np

from tilewright.core.arrays import Float32s


class OnnxNetwork:
    """A package's `weights/NAME.onnx`, which is loaded when it is first used."""

    def __init__(self, package: str, name: str) -> None:
        self._file = files(package).joinpath("weights", f"{name}.onnx")
        self._net: cv2.dnn.Net | None = None
        self._lock = threading.Lock()  # OpenCV keeps the input inside the network.

    def __call__(self, inputs: Float32s) -> Float32s:
        """Return the outputs for a batch. Both are as (picture, y, x, channel)."""
        with self._lock:
            if self._net is None:
                stored = np.frombuffer(self._file.read_bytes(), np.uint8)
                self._net = cv2.dnn.readNetFromONNX(stored)
            self._net.setInput(np.ascontiguousarray(inputs.transpose(0, 3, 1, 2)))
            return np.array(self._net.forward().transpose(0, 2, 3, 1), np.float32)


def log_shares(odds: Float32s) -> Float32s:
    """Return the log of the probabilities that log odds on the last axis stand for."""
    return np.asarray(odds - np.logaddexp.reduce(odds, axis=-1, keepdims=True), np.float32)
