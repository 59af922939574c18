"""Train the network of `jigsaw/seams/photographs/network.py`, and write its weights.

    python -m training.seam_network FOLDER... [--checkpoint FILE]

It needs the `train` dependency group. The folders hold photographs, as PNG files. The weights that
we ship were fitted on 250: docs/architecture.md lists and credits them.

The loss is the cross-entropy of the true seams, after Sinkhorn's iteration has balanced the scores
of all pairs. As in the solver, only shortlisted pairs are corrected, so the network learns just
what the dissimilarity lacks.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import pad, relu

from tilewright.jigsaw.seams.photographs import network
from tilewright.jigsaw.seams.photographs.network import (
    CHROMA_PRIOR,
    COLOURS,
    DILATIONS,
    FEATURES,
    OUTPUT_SCALE,
    SIGNS,
    TAPS,
    WIDEST_LOG_SPREAD,
)
from training.damaged_puzzles import lessons, read_photographs
from training.muon import Muon

WEIGHTS = Path(network.__file__).with_suffix(".npz")
SIGNALS, WIDTH, HIDDEN, KINDS_OF_DAMAGE = 40, 64, 32, 6
STEPS, WARM_UP, COOLING_SHARE, RATE = 8000, 50, 0.5, 3e-3
STEPS_IN_REPORT = 250


class Network(nn.Module):
    """`describe` and `correct` are the twins of the package's functions."""

    def __init__(self):
        super().__init__()
        self.first = nn.Linear(3 * SIGNALS, WIDTH)
        self.blocks = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.last = nn.Linear(WIDTH, 4 * len(TAPS) + 2 * FEATURES - COLOURS)
        self.pixel = nn.Linear(2 * FEATURES, HIDDEN)
        self.seam = nn.Linear(HIDDEN + 1, HIDDEN)
        self.verdict = nn.Linear(HIDDEN, 1, bias=False)
        self.damage = nn.Parameter(torch.zeros(KINDS_OF_DAMAGE, HIDDEN))
        self.sharpness = nn.Parameter(torch.full((KINDS_OF_DAMAGE,), 2.0))
        with torch.no_grad():
            self.last.weight *= 0.3
            self.verdict.weight *= 0.3

    def describe(self, signals, colour, taps, moments):
        state = _convolved(self.first, signals, 1)
        for block, dilation in zip(self.blocks, DILATIONS, strict=True):
            state = state + _convolved(block, relu(state), dilation)
        outputs = self.last(relu(state))
        filters, learnt, spreads = outputs.split([4 * len(TAPS), FEATURES - COLOURS, FEATURES], 2)
        luma, chroma = filters.unflatten(2, (2, 2, 1, -1)).unbind(3)
        changes = [(luma * taps[:, :, None, :1]).sum(4), (chroma * taps[:, :, None, 1:]).sum(4)]
        colours = colour[:, :, None] + torch.cat(changes, 3) / OUTPUT_SCALE
        features = torch.cat([colours.flatten(2), OUTPUT_SCALE * learnt], 2)
        return features, spreads.clamp(-WIDEST_LOG_SPREAD, WIDEST_LOG_SPREAD).exp(), moments

    def correct(self, lesson):
        """The corrections of a lesson's shortlisted pairs."""
        rows, cols = torch.from_numpy(lesson.pairs)

        def joint(described, signs=1):
            ours, theirs = described.chunk(2)
            return ours.index_select(0, rows) + (theirs.flip(1) * signs).index_select(0, cols)

        features, spreads, moments = self.describe(*map(torch.from_numpy, lesson.inputs))
        misses = joint(features, -torch.from_numpy(SIGNS))
        spreads, moments = joint(spreads), joint(moments)
        slopes = torch.zeros_like(misses)
        slopes[..., 1:3] = moments[..., 1:] / (moments[..., :1] + CHROMA_PRIOR)
        scaled = (misses - slopes * misses[..., :1]) / spreads
        evidence = [(1 + scaled * scaled).log(), spreads.log()]
        pooled = relu(self.pixel(torch.cat(evidence, 2))).sum(1) / scaled.shape[1]
        pooled = torch.cat([pooled, torch.from_numpy(lesson.logs)[rows, cols, None]], 1)
        seams = relu(self.seam(pooled) + self.damage[lesson.damage.kind])
        return self.verdict(seams)[:, 0] / OUTPUT_SCALE

    def loss(self, lesson):
        pairs, costs = tuple(torch.from_numpy(lesson.pairs)), torch.from_numpy(lesson.costs)
        costs = costs.index_put(pairs, self.correct(lesson), accumulate=True)
        scores = -self.sharpness[lesson.damage.kind].exp() * costs
        for _ in range(2):
            scores = scores.log_softmax(1).log_softmax(0)
        losses = -(scores + scores.log_softmax(1)).diagonal() / 2
        return losses @ torch.from_numpy(lesson.shares)


def train(photographs, steps, checkpoint):
    model = Network()
    optimisers = _optimisers(model)
    parts, first = [model, *optimisers], 0
    if checkpoint and checkpoint.exists():
        first, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    losses = []
    for step in range(first, steps):
        for lesson in lessons(photographs, np.random.default_rng(step)):
            loss = model.loss(lesson)
            loss.backward()
            losses.append(loss.item())
        nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        rate = RATE * min((step + 1) / WARM_UP, 1, (steps - step) / (COOLING_SHARE * steps))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        if (step + 1) % STEPS_IN_REPORT == 0:
            minutes = time.process_time() / 60
            print(f"step {step + 1}: loss {np.mean(losses):.3f}, {minutes:.1f} min", flush=True)
            losses.clear()
            if checkpoint:
                torch.save((step + 1, [part.state_dict() for part in parts]), checkpoint)
    return model


def check_twins(model, weights, lesson):
    """The package's NumPy must agree with PyTorch, to within the stored weights' precision."""
    ours, theirs = np.split(network.describe(weights, lesson.inputs), 2)
    rows, cols = lesson.pairs
    logs = lesson.logs[rows, cols]
    described, pairs = np.vstack([ours, theirs]), np.column_stack([rows, cols + len(ours)])
    amounts = network.correct(weights, described, pairs, logs, lesson.damage)
    error = np.abs(amounts - model.correct(lesson).detach().numpy()).mean()
    if error > 0.01:
        raise SystemExit(f"the two networks differ by {error:.3f}")


def _optimisers(model):
    """Muon for the matrices, and AdamW for the rest."""
    layers = [model.first, *model.blocks, model.last, model.pixel, model.seam]
    matrices = [layer.weight for layer in layers]
    rest = [each for each in model.parameters() if all(each is not matrix for matrix in matrices)]
    return [
        Muon(matrices, RATE, weight_decay=0.03),
        torch.optim.AdamW(rest, RATE, weight_decay=0, fused=True),
    ]


def _convolved(layer, values, dilation):
    """As one product: PyTorch's convolutions would compile again for every new shape."""
    before = pad(values, (0, 0, dilation, -dilation))
    after = pad(values, (0, 0, -dilation, dilation))
    return layer(torch.cat([before, values, after], 2))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--checkpoint", type=Path, help="saved as it goes, and resumed from")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    photographs = read_photographs(options.folders)
    if not photographs:
        parser.error("there is no PNG file in those folders")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    model = train(photographs, options.steps, options.checkpoint)
    weights = {name: values.half().numpy() for name, values in model.state_dict().items()}
    del weights["sharpness"]
    check_twins(model, weights, next(lessons(photographs, np.random.default_rng(0))))
    np.savez_compressed(options.output, **weights)


if __name__ == "__main__":
    main()
