"""The plain background that things lie on, under uneven light, and how far each pixel is from it.

Colours are CIE Lab with 16 added to L. Shade then scales all three numbers alike.
"""

import math

import cv2
import numpy as np

from tilewright.core.arrays import Float32s, UInt8s
from tilewright.core.jit.kernels import kernel
from tilewright.vision.levels import squared_distances

_OF_LIGHT = 0.5  # It varies more than hue does.
WEIGHTS = np.array([_OF_LIGHT, 1, 1], np.float32)

_SAMPLES = 96  # Along the longer side.
_RIM = 0.04
_ROUNDS = 7
_NEAR, _NEAREST = 9.0, 2.0
_DARKEST_SHADE = 0.3
_IN_SHADOW, _NEAR_SHADOW = 0.075, 14


def lab(pixels: UInt8s) -> Float32s:
    coded = cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab)
    scaling = np.array([[100 / 255, 0, 0, 16], [0, 1, 0, -128], [0, 0, 1, -128]], np.float32)
    return np.asarray(cv2.transform(coded.astype(np.float32), scaling), np.float32)


def backgrounds(colours: Float32s) -> list[Float32s]:
    """Return small pictures of likely backgrounds: from the rim's colour, and the commonest.

    Each is a cubic surface, fitted again and again to the pixels that are near it.
    """
    step = max(colours.shape[:2]) // _SAMPLES + 1
    few = colours[step // 2 :: step, step // 2 :: step]
    y, x = (
        np.linspace(-1, 1, n)[i].ravel()
        for n, i in zip(few.shape, np.indices(few.shape[:2]), strict=False)
    )
    terms = np.stack([x**i * y**j for i in range(4) for j in range(4 - i)], axis=1)
    samples, tried = few.reshape(-1, 3), few.reshape(-1, 3)[::37]
    is_rim = np.maximum(abs(x), abs(y)) > 1 - 2 * _RIM
    are_near = squared_distances(samples * WEIGHTS, tried * WEIGHTS) < _NEAR**2
    seeds = [tried[are_near[among].sum(axis=0).argmax()] for among in (is_rim, slice(None))]
    seeds = seeds[: 1 + (_apart(*seeds) > _NEAR)]
    return [_surface(samples, terms, seed).reshape(few.shape) for seed in seeds]


def _surface(samples: Float32s, terms: Float32s, seed: Float32s) -> Float32s:
    surface, reach = np.broadcast_to(seed, samples.shape), _NEAR
    for number in range(_ROUNDS):
        apart = _apart(samples, surface)
        near = apart <= max(reach, apart.min())
        stiffness = 1e-4 * near.sum() * np.eye(terms.shape[1])
        used = terms.T * near
        surface = seed + terms @ np.linalg.solve(used @ terms + stiffness, used @ (samples - seed))
        if number > _ROUNDS // 2:
            reach = float(np.clip(3 * np.median(apart[near]), _NEAREST, _NEAR))
    return surface.astype(np.float32)


def _apart(colours: Float32s, others: Float32s) -> Float32s:
    return np.asarray(np.sqrt(np.square(colours - others) @ WEIGHTS**2))


def distances(colours: Float32s, background: Float32s, shade: float) -> Float32s:
    """Return how far each colour is from its own background, or from a single one.

    `shade` weighs what a shadow could do.
    """
    found = np.empty(colours.shape[:-1], np.float32)
    _measure(colours.reshape(-1, 3), background.reshape(-1, 3), shade, found.reshape(-1))
    return found


@kernel
def _measure(colours: Float32s, background: Float32s, shade: float, found: Float32s) -> None:
    for pixel in range(len(found)):
        own = min(pixel, len(background) - 1)
        light, own_light = colours[pixel, 0], background[own, 0]
        lit = min(max(light / own_light, _DARKEST_SHADE), 1.0)
        unexplained = abs(light - lit * own_light) * _OF_LIGHT + (1 - lit) * own_light * shade
        a = colours[pixel, 1] - lit * background[own, 1]
        b = colours[pixel, 2] - lit * background[own, 2]
        found[pixel] = math.sqrt(a * a + b * b + unexplained * unexplained)


def shadow_likeness(colours: Float32s, behind: Float32s) -> Float32s:
    """Return, from 0 to 1, how like a background's colour each pixel is, be it lit or in shadow."""
    away = distances(colours, behind, _IN_SHADOW)
    return np.asarray(1 / (1 + np.square(away / _NEAR_SHADOW)), np.float32)
