"""How often a board is read with every cell right, and how often a wrong reading is sure."""

from collections import defaultdict
from itertools import cycle

import numpy as np
from PIL import Image

from benchmarks.harness import Table
from benchmarks.screenshots.changes import CUT, TURNED, WORN
from benchmarks.screenshots.generator import HALF_FINISHED, Shot, screenshot
from tilewright import InputError, jigsaw, screenshots
from tilewright.core.pictures import read_picture, to_image, to_rgb

FOLDER = "real/screenshots"
COUNTS = ["Pictures", "Every cell right", "Sure", "Refused", "Wrong and sure"]
GAMES = {"numbers": "Numbers", "klotski": "Huarong Dao", "rush": "Rush Hour"}


def real(setup):
    outcomes = defaultdict(list)
    for folder in ("real/numbers", "real/blocks"):
        for true in setup.sample(setup.read(f"{folder}/truth.json")):
            shot = read_or_none(setup.data / folder / true["input"])
            outcomes[true["kind"], true["camera"]].append((shot, is_right(shot, true)))
    table = Table(["Board", *COUNTS])
    for kind, name in GAMES.items():
        for camera, source in enumerate(["screenshots", "photographs"]):
            table.add(f"{name}, {source}", *counts(outcomes[kind, camera]))
    for kind, name in [
        ("sliding", "Picture tiles that slide"),
        ("swap", "Picture tiles that swap"),
    ]:
        table.add(name, *counts(tiles_read(game.image, game) for game in real_games(setup, kind)))
    none = [
        (shot, False) for (kind, _), each in outcomes.items() if kind == "none" for shot, _ in each
    ]
    table.add("No puzzle", *counts(none))
    return table


def generated(setup):
    """Neither the photographs nor the seeds are those that the networks were fitted on."""
    paths = sorted((setup.data / "jigsaw" / "bgu805").iterdir())
    photographs = [to_image(to_rgb(read_picture(path))) for path in paths]
    table = Table(["Picture tiles", *COUNTS])
    for name, seeds, style in [
        ("Sliding", range(5000, 5100), {"gap": True}),
        ("Sliding, all but two rows finished, no gutters", range(5200, 5220), HALF_FINISHED),
        ("Swapping", range(5300, 5315), {"gap": False}),
    ]:
        games = (screenshot(seed, photographs, **style) for seed in setup.sample(seeds))
        table.add(name, *counts(tiles_read(game.image, game) for game in games))
    return table


def disturbed(setup):
    """Real pictures, changed. Where a row has several changes, the pictures take them in turn."""
    games = real_games(setup, "sliding")
    table = Table(["Board", "Change", *COUNTS])
    for name, change in [
        ("Turned by 2°", turned),
        ("An eighth of a tile cropped from the top and left", cropped),
        ("The last row cut off", cut_off),
    ]:
        table.add("Picture tiles", name, *counts(tiles_read(change(game), game) for game in games))
    for folder, changes in [("numbers", [WORN, CUT]), ("blocks", [WORN, CUT, TURNED])]:
        truths = [t for t in setup.read(f"real/{folder}/truth.json") if t["kind"] != "none"]
        for name, ways in changes:
            outcomes = []
            for true, change in zip(setup.sample(truths), cycle(ways)):
                image = to_image(to_rgb(read_picture(setup.data / "real" / folder / true["input"])))
                image, changed = change(image, true)
                outcomes.append((shot := read_or_none(image), is_right(shot, changed)))
            table.add(folder.capitalize(), name, *counts(outcomes))
    return table


def real_games(setup, kind):
    truths = [true for true in setup.read(f"{FOLDER}/truth.json") if true["kind"] == kind]
    return [real_shot(setup.data, true) for true in setup.sample(truths)]


def real_shot(data, true):
    rows, cols, box = true["rows"], true["cols"], tuple(true["box"])
    image = to_image(read_picture(data / FOLDER / true["input"]))
    homes = tuple((home or true["missing"]) - 1 for home in true["board"])
    gap = true["board"].index(0) if true["gap"] else None
    return Shot(image, None, box, (box[2] / cols, box[3] / rows), rows, cols, homes, gap, {})


def read_or_none(image, **known):
    try:
        return screenshots.read(image, **known)
    except InputError:
        return None


def tiles_read(image, true):
    """Return the answer, and whether every tile is right. Tiles with no gap are a jigsaw."""
    if true.gap is None:
        result = jigsaw.solve(image)
        return result, np.array_equal(np.ravel(result.layout), np.argsort(true.homes))
    shot = read_or_none(image)
    return shot, shot and shot.board == true.board


def turned(game):
    return game.image.convert("RGB").rotate(2, Image.Resampling.BICUBIC, True, fillcolor="gray")


def cropped(game):
    x, y, width, height = game.box
    return game.image.crop(
        (x + width // game.cols // 8, y + height // game.rows // 8, *game.image.size)
    )


def cut_off(game):
    _, y, _, height = game.box
    return game.image.crop((0, 0, game.image.width, y + height - height // game.rows))


def is_right(shot, true):
    """For blocks, the piece that must get out and its exit count too."""
    if shot is None or true["kind"] == "none":
        return shot is None and true["kind"] == "none"
    if true["kind"] == "numbers":
        return shot.to_dict()["board"].get("tiles") == true["board"]
    if shot.kind != true["kind"]:
        return False
    board = shot.board.to_dict()
    row, col = board["goal"]["A"]
    sides = {"top": row == 0, "left": col == 0}
    sides |= {"bottom": row == shot.board.rows - 2, "right": col == shot.board.cols - 2}
    return relabelled(board["rows"]) == relabelled(true["rows"]) and sides[true["exit"]]


def relabelled(rows):
    numbers = {".": 0, "A": 1}
    return [[numbers.setdefault(label, len(numbers)) for label in row] for row in rows]


def counts(outcomes):
    verdicts = [(bool(right), bool(shot and shot.sure), shot is None) for shot, right in outcomes]
    wrong = sum(sure and not right for right, sure, _ in verdicts)
    return [len(verdicts), *(sum(each[column] for each in verdicts) for column in range(3)), wrong]
