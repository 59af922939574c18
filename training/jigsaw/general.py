"""Fit the network of `jigsaw/seams/general/`, on pictures of every kind, each cut a few ways."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from tilewright.jigsaw.seams.general import network
from tilewright.jigsaw.seams.general.edges import PATCH, Edges, read_edges
from training.jigsaw import cases
from training.jigsaw.pictures import KINDS
from training.muon import Muon

PICTURES, CUTS_OF_EACH = 2400, 3
WIDTH, POOLED = 48, 96
STEPS, LESSONS_IN_STEP = 12_000, 4
RATE, WARM_UP, COOLING_SHARE = 0.004, 100, 0.6
WEIGHTS = Path(network.__file__).with_name("network.npz")

_FIRST_SEED = 2 * cases.FIRST_FOR_FITTING
_MOST_PIECES, _MOST_PATCHES = 49, 1500
_FRAME, _UNSEEN = -1, -2


class Lesson(NamedTuple):
    """The edges of a block of pieces for one direction, and each piece's neighbour both ways."""

    edges: Edges
    below: np.ndarray
    above: np.ndarray
    cols: int


def lessons_of(seed, stock):
    """The lessons that one picture gives."""
    rng = np.random.default_rng(seed)
    kind = cases.weighted(rng, {name: each[1] for name, each in KINDS.items() if name != "noise"})
    size = tuple(map(int, cases.size_of(kind, rng)))
    picture = np.asarray(KINDS[kind][0](stock, rng, size))
    for _ in range(CUTS_OF_EACH):
        table = _cut(_varied(picture, kind, rng), rng)
        for are_transposed in (False, True):
            if len(table) > 1 or rng.random() < 0.15:
                yield _lesson(table, are_transposed, rng)
            table = table.transpose(1, 0, 3, 2, 4)


def _varied(picture, kind, rng):
    if kind in ("photograph", "cartoon", "drawing", "comic", "gradient") and rng.random() < 0.5:
        picture = picture[:, ::-1]
    if kind != "photograph":
        picture = picture[..., rng.permutation(3)]
    if rng.random() < (0.25 if kind in ("photograph", "cartoon") else 0.08):
        picture = cases.as_jpeg(np.ascontiguousarray(picture), int(rng.integers(70, 96)))
    return picture


def _cut(picture, rng):
    """The pieces as (row, column, y, x, channel), once they were shuffled on a sheet and saved."""
    rows, cols = cases.frame_of(rng, "sheet", *picture.shape[1::-1], strips=False)
    widths, heights, _ = cases.sides_of(rng, "sheet", (rows, cols), picture.shape[1::-1])
    pieces = np.stack(cases.split(picture, widths, heights))
    if rng.random() < 0.08:
        worn = int(rng.integers(1, 2 + min(pieces.shape[1:3]) // 24).clip(max=4))
        pieces = pieces[:, worn:-worn, worn:-worn]
    order, (height, width) = rng.permutation(len(pieces)), pieces.shape[1:3]
    sheet = pieces[order].reshape(rows, cols, height, width, 3).swapaxes(1, 2)
    sheet = cases.saved(sheet.reshape(rows * height, cols * width, 3), rng)
    pieces = sheet.reshape(rows, height, cols, width, 3).swapaxes(1, 2).reshape(pieces.shape)
    return pieces[np.argsort(order)].reshape(rows, cols, *pieces.shape[1:])


def _lesson(table, are_transposed, rng):
    """Of a large jigsaw only a block is kept, which is often at its border."""
    shape = np.array(table.shape[:2])
    most = min(_MOST_PIECES, max(_MOST_PATCHES * PATCH // (2 * table.shape[3]), 4))
    size = shape.copy()
    while size.prod() > most:
        size[size.argmax()] -= 1
    top, left = rng.integers(-1, shape - size + 2).clip(0, shape - size)
    block = table[top : top + size[0], left : left + size[1]]
    cells = np.arange(size.prod())
    below, above = cells + size[1], cells - size[1]
    below[-size[1] :] = _FRAME if top + size[0] == shape[0] else _UNSEEN
    above[: size[1]] = _FRAME if top == 0 else _UNSEEN
    edges = read_edges(block.reshape(-1, *block.shape[2:]), are_transposed)
    return Lesson(Edges(*(each.astype(np.float16) for each in edges)), below, above, size[1])


def initial_weights(edges):
    shapes = {
        "first": (edges.signals.shape[2], WIDTH),
        "profile": (edges.profiles.shape[1], WIDTH),
        "context": (2 * WIDTH, WIDTH),
        **{f"block{block}": (3 * WIDTH, WIDTH) for block in range(network.BLOCKS)},
        "last": (WIDTH, sum(network.OUTPUTS)),
        "pooled": (5 * WIDTH, POOLED),
        "overall": (POOLED, network.OVERALL),
    }
    weights = {"trust": torch.tensor([0.5, 0.3, 0.2, 0.4])}
    for name, shape in shapes.items():
        gain = 0.1 if name in ("last", "overall") else 0.7
        weights[f"{name}.weight"] = gain * torch.randn(shape) / shape[0] ** 0.5
        weights[f"{name}.bias"] = torch.zeros(shape[1])
    return {name: each.requires_grad_() for name, each in weights.items()}


def loss_of(weights, lesson):
    """Each edge chooses among the other pieces and the frame, which has room in every column."""
    described = network.describe(
        weights, Edges(*(torch.from_numpy(each).float() for each in lesson.edges)), torch
    )
    count = len(lesson.below)
    odds = network.join_odds(weights, described, slice(count), torch) - 1e4 * torch.eye(count)
    choices = torch.cat([odds, odds.T])
    choices = torch.nn.functional.pad(choices, (0, 1), value=np.log(lesson.cols))
    answers = np.append(lesson.below, lesson.above)
    answers = torch.from_numpy(np.where(answers == _FRAME, count, answers))
    total = torch.nn.functional.cross_entropy(
        choices, answers, ignore_index=_UNSEEN, reduction="sum"
    )
    return total / (4 * count**0.5)  # Large jigsaws must not drown the small ones.


def fitted(lessons, steps=STEPS):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rng, weights, losses = np.random.default_rng(0), initial_weights(lessons[0].edges), []
    optimisers = [
        Muon([each for each in weights.values() if each.ndim == 2], RATE, weight_decay=0.05),
        torch.optim.AdamW(
            [each for each in weights.values() if each.ndim < 2], RATE, weight_decay=0, fused=True
        ),
    ]
    for step in range(steps):
        for index in rng.integers(len(lessons), size=LESSONS_IN_STEP):
            loss = loss_of(weights, lessons[index])
            loss.backward()
            losses.append(loss.item())
        torch.nn.utils.clip_grad_norm_(weights.values(), 8.0)
        rate = RATE * min((step + 1) / WARM_UP, 1, (steps - step) / (COOLING_SHARE * steps))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        if (step + 1) % 250 == 0:
            print(f"Step {step + 1} of {steps}: loss {np.mean(losses):.3f}", flush=True)
            losses.clear()
    return {name: each.detach().half().numpy() for name, each in weights.items()}


def fit(stock):
    seeds = range(_FIRST_SEED, _FIRST_SEED + PICTURES)
    lessons = [lesson for seed in seeds for lesson in lessons_of(seed, stock)]
    np.savez_compressed(WEIGHTS, **fitted(lessons))
