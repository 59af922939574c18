"""Fitting and storing the networks of one hidden layer that `vision.networks.Network` runs."""

import json
from importlib.resources import files

import numpy as np

from tilewright.core.files import write_bytes

BATCH = 512


def fit_odds(features, answers, weights, width, steps, rng, decay=0.01):
    """Logistic regression: the network gives the log odds of a yes."""

    def batch():
        rows = rng.integers(len(features), size=BATCH)
        return rows, lambda odds: (1 / (1 + np.exp(-odds)) - answers[rows]) * weights[rows] / BATCH

    return _fit(features, batch, width, steps, rng, decay)


def fit_choices(choices, width, steps, rng, decay=0.01):
    """A conditional logit model. Each choice is its options' features, and which are right.

    Every choice has one more option, "none of these", whose log odds are 0.
    """
    features, right = (np.concatenate(parts) for parts in zip(*choices, strict=True))
    ends = np.cumsum([len(options) for options, _ in choices])
    rows_of = np.split(np.arange(ends[-1]), ends[:-1])

    def batch():
        some = [rows_of[index] for index in rng.integers(len(choices), size=BATCH // 4)]
        rows, owners = np.concatenate(some), np.repeat(range(len(some)), [*map(len, some)])

        def slopes(odds):
            weights = np.exp(odds.clip(-30, 30))
            said = weights / (1 + np.bincount(owners, weights))[owners]
            weights = weights * right[rows]
            return (said - weights / (np.bincount(owners, weights)[owners] + 1e-30)) / len(some)

        return rows, slopes

    return _fit(features, batch, width, steps, rng, decay)


def averaged(fits):
    """One network that gives the mean log odds of several."""
    first, bias, second, offset = zip(*fits, strict=True)
    return np.hstack(first), np.hstack(bias), np.hstack(second) / len(fits), np.mean(offset)


def store(network, layers):
    path = files(network.package) / "weights" / f"{network.name}.json"
    rounded = [np.asarray(layer, float).round(4).tolist() for layer in layers]
    write_bytes(path, json.dumps({"version": 1, "layers": rounded}).encode() + b"\n")
    vars(network).pop("layers", None)  # What is fitted next must see the new weights.
    print(f"Wrote {path}")


def _fit(features, batch, width, steps, rng, decay):
    """By AdamW. `batch` gives some rows, and the slope of the loss for their log odds."""
    mean, spread = features.mean(axis=0), features.std(axis=0)
    spread[spread == 0] = 1
    inputs = (features - mean) / spread
    shapes = [(inputs.shape[1], width), width, width, ()]
    layers = [np.array(rng.normal(0, 0.15, shape)) for shape in shapes]
    moments = [np.zeros((2, *layer.shape)) for layer in layers]
    for step in range(steps):
        rows, loss_slopes = batch()
        hidden = np.tanh(inputs[rows] @ layers[0] + layers[1])
        error = loss_slopes(hidden @ layers[2] + layers[3])
        back = np.outer(error, layers[2]) * (1 - hidden**2)
        slopes = inputs[rows].T @ back, back.sum(axis=0), error @ hidden, error.sum()
        rate = 0.005 * (1 - step / steps)
        decays = decay, 0.01, 0.01, 0.01
        for layer, moment, slope, shrinking in zip(layers, moments, slopes, decays, strict=True):
            moment[0] += 0.1 * (slope - moment[0])
            moment[1] += 0.01 * (slope**2 - moment[1])
            layer -= rate * (moment[0] / (np.sqrt(moment[1]) + 1e-8) + shrinking * layer)
    first = layers[0] / spread[:, None]
    return first, layers[1] - mean @ first, layers[2], layers[3]
