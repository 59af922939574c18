"""How often numbers and blocks are read with every cell right, and all boards when disturbed."""

from collections import defaultdict
from itertools import cycle

from PIL import Image

from benchmarks.harness import Table
from benchmarks.screenshots.changes import CUT, TURNED, WORN
from benchmarks.screenshots.reading import FOLDER, read_or_none, real_shot
from tilewright.core.pictures import read_picture, to_image, to_rgb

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
    none = [
        (shot, False) for (kind, _), each in outcomes.items() if kind == "none" for shot, _ in each
    ]
    table.add("No puzzle", *counts(none))
    return table


def disturbed(setup):
    """Real pictures, changed. Where a row has several changes, the pictures take them in turn."""
    truths = [true for true in setup.read(f"{FOLDER}/truth.json") if true["kind"] == "sliding"]
    games = [real_shot(setup.data, true) for true in setup.sample(truths)]
    table = Table(["Board", "Change", *COUNTS])
    for name, change in [
        ("Turned by 2°", turned),
        ("An eighth of a tile cropped from the top and left", cropped),
        ("The last row cut off", cut_off),
    ]:
        shots = [(read_or_none(change(game)), game.board) for game in games]
        outcomes = [(shot, shot and shot.board == board) for shot, board in shots]
        table.add("Picture tiles", name, *counts(outcomes))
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
