"""The plain background that things lie on, under uneven light, and how far each pixel is from it.

Colours are CIE Lab with 16 added to L. Shade then scales all three numbers alike.
"""

import cv2
import numpy as np

from tilewright.core.arrays import Float32s, UInt8s

WEIGHTS = np.array([0.5, 1, 1], np.float32)  # Light varies more than hue does.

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
    are_near = _apart(samples[:, np.newaxis], tried) < _NEAR
    seeds = [tried[are_near[among].sum(axis=0).argmax()] for among in (is_rim, slice(None))]
    seeds = seeds[: 1 + (_apart(*seeds) > _NEAR)]
    return [_surface(samples, terms, seed).reshape(few.shape) for seed in seeds]


def _surface(samples: Float32s, terms: Float32s, seed: Float32s) -> Float32s:
    surface, reach = np.broadcast_to(seed, samples.shape), _NEAR
    for number in range(_ROUNDS):
        apart = _apart(samples, surface)
        near = apart <= max(reach, apart.min())
        stiffness = 1e-4 * near.sum() * np.eye(terms.shape[1])
        normal = terms[near].T @ terms[near] + stiffness
        surface = seed + terms @ np.linalg.solve(normal, terms[near].T @ (samples[near] - seed))
        if number > _ROUNDS // 2:
            reach = float(np.clip(3 * np.median(apart[near]), _NEAREST, _NEAR))
    return surface.astype(np.float32)


def _apart(colours: Float32s, others: Float32s) -> Float32s:
    return np.asarray(np.sqrt(np.square((colours - others) * WEIGHTS).sum(axis=-1)))


def distances(colours: Float32s, background: Float32s, shade: float) -> Float32s:
    """Return how far each colour is from its background. `shade` weighs what a shadow could do."""
    (light, a, b), (own_light, own_a, own_b) = cv2.split(colours), cv2.split(background)
    lit = np.clip(light / own_light, _DARKEST_SHADE, 1)
    unexplained = np.abs(light - lit * own_light) * WEIGHTS[0] + (1 - lit) * own_light * shade
    hue = cv2.magnitude(a - lit * own_a, b - lit * own_b)
    return np.asarray(cv2.magnitude(hue, unexplained), np.float32)


def shadow_likeness(colours: Float32s, behind: Float32s) -> Float32s:
    """Return, from 0 to 1, how like a background's colour each pixel is, be it lit or in shadow."""
    away = distances(colours, np.tile(behind, (*colours.shape[:2], 1)), _IN_SHADOW)
    return np.asarray(1 / (1 + np.square(away / _NEAR_SHADOW)), np.float32)
