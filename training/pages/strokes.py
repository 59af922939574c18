"""Train the network of `jigsaw/pages/strokes.py`: python -m training.pages.strokes PHOTOGRAPHS

Each step cuts part of one rendered page into pieces, and asks every edge to pick its partner among
them, so that the rivals are in the same type. PHOTOGRAPHS is a folder of pictures for the pages.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from tilewright.jigsaw.pages import strokes
from torch.nn import functional

from tilewright.jigsaw.poses import DOWN, LEFT, RIGHT, UP
from tilewright.jigsaw.seams.pages.strokes import CHANNELS, DILATIONS, STRIDE
from training.pages.fonts import FOR_FITTING, choose_font
from training.pages.rendering import Style, render
from training.pages.shredding import Wear, compressed, scanned, shred

WEIGHTS = Path(strokes.__file__).with_suffix(".npz")
WIDTH, VALUES = 64, 32
PAGES, STEPS = 300, 6_000
# What the steps teach in turn, as (across, worn).
KINDS = [
    [(True, True), (True, False)],
    [(True, True), (False, False)],
    [(True, False), (False, False)],
    [(True, True), (True, False)],
    [(True, False), (False, True)],
]


class Network(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()

        def weights(*shape: int, gain: float) -> torch.nn.Parameter:
            return torch.nn.Parameter(torch.randn(shape) * gain / shape[-2] ** 0.5)

        self.first = weights(3 * STRIDE * CHANNELS, WIDTH, gain=1.4)
        self.kinds = weights(8, WIDTH, gain=0.1)
        self.layers = torch.nn.ParameterList(weights(3 * WIDTH, WIDTH, gain=0.5) for _ in DILATIONS)
        self.biases = weights(len(DILATIONS), WIDTH, gain=0)
        # All heads start alike, so that like edges match from the first step.
        self.heads = torch.nn.Parameter(weights(WIDTH, VALUES, gain=0.2).data.repeat(4, 1, 1))

    def save(self) -> None:
        named = {name: getattr(self, name) for name in ("first", "kinds", "biases", "heads")}
        named["layers"] = torch.stack([*self.layers])
        np.savez_compressed(WEIGHTS, **{k: v.detach().half().numpy() for k, v in named.items()})

    def forward(self, seen: torch.Tensor, kind: int) -> torch.Tensor:
        state = torch.relu(convolved(seen, self.first, 1) + self.kinds[kind].bfloat16())
        for dilation, layer, bias in zip(DILATIONS, self.layers, self.biases, strict=True):
            state = state + torch.relu(convolved(state, layer, dilation) + bias.bfloat16())
        return (state.float() @ self.heads[kind % 4]).flatten(1)


def convolved(values: torch.Tensor, weights: torch.Tensor, dilation: int) -> torch.Tensor:
    padded = functional.pad(values, (0, 0, dilation, dilation))
    taps = padded[:, : -2 * dilation], values, padded[:, 2 * dilation :]
    return torch.cat(taps, dim=2) @ weights.bfloat16()


def new_page(rng: np.random.Generator, photographs: list[Path]) -> list[np.ndarray]:
    """A page as it was rendered, as a JPEG, and as a scan."""
    size = round(np.exp(rng.uniform(np.log(13), np.log(60))))
    style = Style.random(*choose_font(FOR_FITTING, rng), size, rng)
    side = int(np.clip(32 * size, 800, 1300))
    page = render(style, (side, side), rng, photographs)
    if rng.random() < 0.1:
        page = page.transpose(rng.choice([*Image.Transpose]))
    lossy = compressed(np.asarray(page), int(rng.integers(50, 95)))
    return [np.asarray(page), lossy, compressed(np.asarray(scanned(page, rng)), 85)]


def example(pages: list, across: bool, worn: bool, rng: np.random.Generator) -> np.ndarray:
    """Ink as (row, column, y, x). Scans have the larger type, which is on the larger pages."""
    choices = [pages[index] for index in rng.integers(len(pages), size=1 + worn)]
    versions = max(choices, key=lambda versions: len(versions[0]))
    page = versions[rng.choice(3, p=(0.25, 0.1, 0.65) if worn else (0.7, 0.2, 0.1))]
    # PyTorch prepares its code anew for each shape of array, so the shapes are few.
    length, depth = rng.choice([64, 128, 128, 192]), rng.integers(24, 110)
    rows, cols = ((2, 25), (3, 17), (4, 13))[rng.integers(3)] if across else (7, 8)
    height, width = (length, depth) if across else (depth + 30, length // 2)
    height, width = min(height, len(page) // rows), min(width, len(page) // cols)
    top, left = rng.integers(len(page) + 1 - np.array([rows * height, cols * width]))
    wear = Wear.random(int(rng.random() < 0.3), rng) if worn else Wear()
    pieces, _ = shred(page[top:, left:][: rows * height, : cols * width], rows, cols, wear, rng)
    ink = np.clip((1 - pieces * np.float32(1 / 255)) * rng.uniform(0.8, 1.15), 0, 1)
    return ink.reshape(rows, cols, *ink.shape[1:])


def loss_of(network: Network, ink: np.ndarray, sides: tuple[int, int], worn: bool) -> torch.Tensor:
    """The cross-entropy of each edge's choice of partner, for the seams across or those down."""
    pairs = (ink[:, :-1], ink[:, 1:]) if sides[0] == RIGHT else (ink[:-1], ink[1:])
    seen = (
        strokes.features(part.reshape(-1, *ink.shape[2:]), side)
        for part, side in zip(pairs, sides, strict=True)
    )
    ours, theirs = (
        network(torch.from_numpy(values).bfloat16(), 4 * worn + side)
        for values, side in zip(seen, sides, strict=True)
    )
    scores, truth = ours @ theirs.T, torch.arange(len(ours))
    return (functional.cross_entropy(scores, truth) + functional.cross_entropy(scores.T, truth)) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photographs", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    photographs = sorted(arguments.photographs.iterdir())
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rng, network, pages, losses = np.random.default_rng(0), Network(), [], defaultdict(list)
    optimisers = (
        torch.optim.Muon([network.first, *network.layers], 0.012, weight_decay=0.02, momentum=0.9),
        torch.optim.AdamW([network.kinds, network.biases, network.heads], 0.002, fused=True),
    )

    def rate(step: int) -> float:
        return min((step + 1) / 50, 1 - step / arguments.steps)

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, rate) for optimiser in optimisers]
    for step in range(1, arguments.steps + 1):
        if len(pages) < min(PAGES, 10 + step // 12):
            pages.append(new_page(rng, photographs))
        network.zero_grad()
        for across, worn in KINDS[step % len(KINDS)]:
            ink = example(pages, across, worn, rng)
            loss = loss_of(network, ink, (RIGHT, LEFT) if across else (DOWN, UP), worn)
            loss.backward()
            losses[across, worn].append(loss.item())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        for stepper in (*optimisers, *schedules):
            stepper.step()
        if step % 250 == 0 or step == arguments.steps:
            means = " ".join(f"{np.mean(losses.pop(kind)):.2f}" for kind in sorted(losses))
            print(f"step {step}: losses {means}, {time.process_time():.0f} s")
            network.save()


if __name__ == "__main__":
    main()
