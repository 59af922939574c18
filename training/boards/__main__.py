"""Train the networks that find boards and read their numbers and blocks.

    ./dev train boards PHOTOGRAPHS WORK

PHOTOGRAPHS is the folder CID22-512/training of the Cloudinary Image Dataset '22. WORK keeps the
generated scenes, about 3 GB, and the checkpoints: the same command takes up a run that was stopped.
"""

import argparse
import pickle
from importlib.resources import files
from pathlib import Path

import numpy as np
import torch

from tilewright.core.files import write_bytes
from training.boards import fitting, networks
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


def draw_scenes(rng):
    return [stored_scene(rng) for _ in range(_SCENES_A_FILE)]


def draw_windows(rng):
    boards = [tile_windows(rng) for _ in range(_TILE_BOARDS_A_FILE)]
    return [np.concatenate(each) for each in zip(*boards, strict=True)]


def train_boards(args):
    parts = generated("scenes", draw_scenes, args.scenes // _SCENES_A_FILE, 0, args)
    scenes = [scene for part in parts for scene in part]
    backdrops = [scene.pixels for scene in scenes if scene.kind is None]
    fitting.fit(
        networks.BoardNetwork(),
        lambda step: fitting.view_batch(Materials(step), scenes, backdrops),
        args.board_steps,
        args.work / "boards.pt",
        _WEIGHTS / "boards.onnx",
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photographs", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", choices=["boards", "digits"])
    parser.add_argument("--scenes", type=int, default=13_000)
    parser.add_argument("--board-steps", type=int, default=5000)
    parser.add_argument("--tile-boards", type=int, default=10_000)
    parser.add_argument("--digit-steps", type=int, default=1500)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    if args.only != "boards":
        train_digits(args)
    if args.only != "digits":
        train_boards(args)


if __name__ == "__main__":
    main()
