"""Train the networks that find boards and read their numbers and blocks.

    ./dev train boards PHOTOGRAPHS WORK

PHOTOGRAPHS is the folder CID22-512/training of the Cloudinary Image Dataset '22. WORK keeps the
generated scenes, about 3 GB, and the checkpoints: the same command takes up a run that was stopped.

The board network learns in two rounds. The second starts from WORK/first.onnx, on wider scenes.
"""

import argparse
import pickle
from functools import partial
from importlib.resources import files
from pathlib import Path

import numpy as np
import torch

from tilewright.core.files import write_bytes
from training.boards import fitting, networks, scenes
from training.boards.examples import stored_scene, tile_windows
from training.boards.materials import FONTS, Materials

_SCENES_A_FILE, _TILE_BOARDS_A_FILE = 1000, 2000
_WEIGHTS = Path(str(files("tilewright.screenshots"))) / "weights"


def generated(name, make, count, first_seed, args):
    """Return what `make` draws for each seed. Files that are in WORK already are used again."""
    photographs, parts = sorted(args.photographs.glob("*.png")), []
    for seed in range(first_seed, first_seed + count):
        if not (path := args.work / f"{name}-{seed}.pickle").exists():
            write_bytes(path, pickle.dumps(make(Materials(seed, photographs, FONTS))))
            print(f"Drew {path}", flush=True)
        parts.append(pickle.loads(path.read_bytes()))
    return parts


def draw_scenes(draw, rng):
    drawn = []
    while len(drawn) < _SCENES_A_FILE:
        try:
            drawn.append(stored_scene(rng, draw))
        except ValueError as error:  # Pillow fails on a few rounded corners that nearly meet.
            if "must be greater" not in str(error):
                raise
    return drawn


def draw_windows(rng):
    boards = [tile_windows(rng) for _ in range(_TILE_BOARDS_A_FILE)]
    return [np.concatenate(each) for each in zip(*boards, strict=True)]


def view_batches(draw, count, first_seed, args):
    """Return the function that gives a step's batch, from so many scenes."""
    files = count // _SCENES_A_FILE
    parts = generated("scenes", partial(draw_scenes, draw), files, first_seed, args)
    drawn = [scene for part in parts for scene in part]
    backdrops = [scene.pixels for scene in drawn if scene.kind is None]
    return lambda step: fitting.view_batch(Materials(step), drawn, backdrops)


def first_round(args):
    batch = view_batches(scenes.scene, args.scenes, 0, args)
    checkpoint, target = args.work / "first.pt", args.work / "first.onnx"
    fitting.fit(networks.BoardNetwork(), batch, args.first_steps, checkpoint, target)


def second_round(args):
    batch = view_batches(scenes.wider_scene, args.wider_scenes, 100, args)
    network = networks.restore(networks.BoardNetwork(), args.work / "first.onnx")
    fitting.fit(
        network, batch, args.second_steps, args.work / "second.pt", _WEIGHTS / "boards.onnx"
    )


def train_digits(args):
    parts = generated("tiles", draw_windows, args.tile_boards // _TILE_BOARDS_A_FILE, 1000, args)
    windows, answers = map(np.concatenate, zip(*parts, strict=True))
    fitting.fit(
        networks.DigitNetwork(),
        lambda step: fitting.window_batch(Materials(step), windows, answers),
        args.digit_steps,
        args.work / "digits.pt",
        _WEIGHTS / "digits.onnx",
    )


_STAGES = {"digits": train_digits, "first": first_round, "second": second_round}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photographs", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", choices=_STAGES)
    parser.add_argument("--scenes", type=int, default=13_000)
    parser.add_argument("--first-steps", type=int, default=5000)
    parser.add_argument("--wider-scenes", type=int, default=7000)
    parser.add_argument("--second-steps", type=int, default=3200)
    parser.add_argument("--tile-boards", type=int, default=10_000)
    parser.add_argument("--digit-steps", type=int, default=1500)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    for name, train in _STAGES.items():
        if args.only in (None, name):
            train(args)


if __name__ == "__main__":
    main()
