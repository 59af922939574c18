"""Fit the network of `jigsaw/seams/general/`, in about an hour on one core, and 14 GB."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

from tilewright.jigsaw.seams.general import network
from tilewright.jigsaw.seams.general.edges import Edges
from training.jigsaw.cases import FIRST_FOR_FITTING
from training.jigsaw.lessons import FRAME, UNSEEN, lessons_of
from training.muon import Muon

PICTURES = 6500
WIDTH, POOLED = 96, 160
STEPS, BATCHES_IN_STEP, PATCHES_IN_BATCH = 28_000, 4, 700
RATE, WARM_UP, COOLING_SHARE = 0.004, 100, 0.6
WEIGHTS = Path(network.__file__).with_name("network.npz")

_FIRST_SEED = 2 * FIRST_FOR_FITTING


def initial_weights(edges):
    shapes = {
        "first": (edges.signals.shape[2], WIDTH),
        "profile": (edges.profiles.shape[1], WIDTH),
        **{f"block{block}": (3 * WIDTH, WIDTH) for block in range(len(network.DILATIONS))},
        **{f"context{block}": (2 * WIDTH, WIDTH) for block in range(1, len(network.DILATIONS), 2)},
        "head": (WIDTH, WIDTH),
        "last": (WIDTH, sum(network.OUTPUTS)),
        "pooled": (5 * WIDTH, POOLED),
        "overall": (POOLED, network.OVERALL),
    }
    weights = {
        "trust": torch.tensor([0.5, 0.3, 0.2, 0.2, 0.4]),
        "wear": 0.2 * torch.randn(network.MOST_WEAR + 1, WIDTH),
    }
    for name, shape in shapes.items():
        gain = 0.1 if name in ("last", "overall") else 0.6
        weights[f"{name}.weight"] = gain * torch.randn(shape) / shape[0] ** 0.5
        weights[f"{name}.bias"] = torch.zeros(shape[1])
    return {name: each.requires_grad_() for name, each in weights.items()}


def loss_of(weights, lessons):
    """Each edge chooses among the other pieces and the frame, which has room in every column.

    The lessons' edges are of one length. Their tables are padded to one size.
    """
    counts = np.array([len(each.below) for each in lessons])[:, np.newaxis]
    cells = np.arange(counts.max())
    bottoms = 2 * (counts.cumsum(axis=0) - counts) + np.minimum(cells, counts - 1)
    answers = np.full((len(lessons), 2, len(cells)), UNSEEN)
    for own, lesson in zip(answers, lessons, strict=True):
        own[:, : len(lesson.below)] = lesson.below, lesson.above
    answers[answers == FRAME] = len(cells)
    wear = np.repeat([[each.wear] for each in lessons], 2 * counts[:, 0], axis=0)
    frames = np.log([[[[each.cols]]] for each in lessons], dtype=np.float32)
    bottoms, counts, cells, answers, wear, frames = map(
        torch.from_numpy, (bottoms, counts, cells, answers, wear, frames)
    )
    edges = Edges(
        *(torch.cat(each).float() for each in zip(*(e.edges for e in lessons), strict=True))
    )
    described = network.describe(weights, edges, network.encode(weights, edges, torch), wear, torch)
    odds = network.join_odds(weights, described.of(bottoms), described.of(bottoms + counts), torch)
    is_barred = (cells >= counts)[:, None, None] | (cells == cells[:, None])
    choices = torch.stack([odds, odds.mT], 1).masked_fill(is_barred, -1e4)
    choices = torch.cat([choices, frames.expand(*choices.shape[:3], 1)], 3)
    losses = torch.nn.functional.cross_entropy(
        choices.flatten(0, 2), answers.flatten(), ignore_index=UNSEEN, reduction="none"
    )
    # Large jigsaws must not drown the small ones.
    return (losses.view(len(lessons), -1) / (4 * counts**0.5)).sum(1).mean()


def batches(lessons, rng):
    """Endless random lists of lessons whose edges are of one length."""
    by_length = defaultdict(list)
    for lesson in lessons:
        by_length[lesson.edges.levels.shape[1]].append(lesson)
    while True:
        edges, length = lessons[rng.integers(len(lessons))].edges.levels.shape[:2]
        alike = by_length[length]
        count = min(1 + PATCHES_IN_BATCH // max(edges * length, 700), len(alike))
        yield [alike[index] for index in rng.integers(len(alike), size=count)]


def fitted(lessons, steps=STEPS):
    torch.manual_seed(0)
    weights, losses = initial_weights(lessons[0].edges), []
    matrices = [each for name, each in weights.items() if name.endswith(".weight")]
    rest = [each for name, each in weights.items() if not name.endswith(".weight")]
    optimisers = [
        Muon(matrices, RATE, weight_decay=0.05),
        torch.optim.AdamW(rest, RATE, weight_decay=0, fused=True),
    ]
    coming = batches(lessons, np.random.default_rng(0))
    for step in range(steps):
        for _ in range(BATCHES_IN_STEP):
            loss = loss_of(weights, next(coming))
            loss.backward()
            losses.append(loss.detach())
        torch.nn.utils.clip_grad_norm_(weights.values(), 2.0)
        rate = RATE * min((step + 1) / WARM_UP, 1, (steps - step) / (COOLING_SHARE * steps))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        if (step + 1) % 500 == 0:
            print(f"Step {step + 1} of {steps}: loss {torch.stack(losses).mean():.3f}", flush=True)
            losses.clear()
    return {name: each.detach().half().numpy() for name, each in weights.items()}


def fit(stock):
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    lessons = [
        each._replace(edges=Edges(*map(torch.from_numpy, each.edges)))
        for seed in range(_FIRST_SEED, _FIRST_SEED + PICTURES)
        for each in lessons_of(stock, seed)
    ]
    np.savez_compressed(WEIGHTS, **fitted(lessons))
