import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from benchmarks.jigsaw.sheets import photograph
from tilewright.core.pictures import read_picture, write_picture

PHOTO = photograph("chelsea.png")[:, :450]


@pytest.fixture(autouse=True)
def sheet(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_picture("photo.png", PHOTO)
    assert jigsaw(cli, "cut photo.png -o sheet.png --piece 50 --key key.json --seed 1").status == 0


def jigsaw(cli, line):
    return cli("jigsaw", *line.split())


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_solve_alone_is_enough_and_replaces_nothing(cli):
    for name in ("sheet-solved.png", "sheet-solved-2.png"):
        done = jigsaw(cli, "solve sheet.png")
        assert (done.status, done.err) == (0, "")
        assert done.out.splitlines()[1] == "54 pieces of 50x50 pixels, in 6 rows and 9 columns"
        assert done.out.endswith(f"Wrote {name}\n")
        assert np.array_equal(read_picture(name), PHOTO)


def test_json_writes_no_picture_and_can_be_scored(cli, monkeypatch):
    before = files()
    solved = jigsaw(cli, "solve sheet.png --json")
    assert files() == before
    Path("result.json").write_text(solved.out, encoding="utf-16")  # As PowerShell's > does.
    (scored,) = jigsaw(cli, "score result.json key.json --json").records
    right = {"direct": 1, "neighbour": 1, "perfect": True}
    assert scored == {"version": 1, "puzzle": "jigsaw", **right, "interchangeable": right}
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(solved.out.encode())))
    assert jigsaw(cli, "score - key.json").out.split()[3:7] == ["strict", "100.0%", "100.0%", "yes"]


def test_cut_reports_its_seed_but_not_the_answer(cli):
    (record,) = jigsaw(cli, "cut photo.png -o a.png --rows 2 --cols 3 --json").records
    assert (record["piece"], "layout" in record) == ([150, 150], False)
    jigsaw(cli, f"cut photo.png -o b.png --rows 2 --cols 3 --seed {record['seed']}")
    assert files()["a.png"] == files()["b.png"]


def test_a_turned_folder_is_solved_twice_into_itself(cli):
    jigsaw(cli, "cut photo.png -o pieces --piece 75x50 --rotate --key pieces/key.json --seed 1")
    for _ in range(2):
        solved = jigsaw(cli, "solve pieces --rotate -o pieces/out.png --json")
        assert len(solved.records[0]["files"]) == 36
        Path("result.json").write_text(solved.out)
        assert jigsaw(cli, "score result.json pieces/key.json --json").records[0]["perfect"]
    assert "out.png" in solved.err


def test_every_output(cli):
    done = jigsaw(cli, "solve sheet.png --turn 1 -o out.webp --doubts doubts.png --animate a.gif")
    assert done.out.endswith("Wrote out.webp, doubts.png, a.gif\n")
    assert np.array_equal(read_picture("out.webp"), np.rot90(PHOTO, -1))
    assert read_picture("doubts.png").shape == (450, 300, 3)
    with Image.open("a.gif") as animation:
        assert animation.n_frames > 10


def test_pins_and_kept_areas_hold_even_where_they_are_wrong(cli):
    earlier = np.arange(54).reshape(6, 9)
    Path("earlier.json").write_text(json.dumps({"layout": earlier.tolist()}))
    line = "solve sheet.png --json --keep earlier.json --area 0-1,2-4 --area 5,8 --pin 30,2,0"
    layout = np.array(jigsaw(cli, line).records[0]["layout"])
    assert np.array_equal(layout[:2, 2:5], earlier[:2, 2:5])
    assert (layout[5, 8], layout[2, 0]) == (53, 30)


def test_the_annealer_options_reach_the_solver(cli):
    schedule = "--start-temperature 9 --end-temperature 8 --cooling 0.5 --moves-per-temperature 1"
    (short,) = jigsaw(cli, f"solve sheet.png --json --textbook --chains 2 {schedule}").records
    (usual,) = jigsaw(cli, "solve sheet.png --json --measure mse").records
    assert short["energy"] > 2 * usual["energy"]


def test_weak_evidence_goes_to_standard_error(cli):
    done = jigsaw(cli, "solve photo.png --json")
    assert (done.status, len(done.records)) == (0, 1)
    assert "Likely sizes" in done.err
    assert "--piece" in done.err


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("solve missing.png", "missing.png: no such file"),
        ("solve key.json", "key.json: not a PNG"),
        ("solve sheet.png -o sheet.png", "replace the input"),
        ("solve sheet.png --animate ./sheet.png", "replace the input"),
        ("solve sheet.png -o a.png --doubts a.png", "other output"),
        ("solve . -o photo.png", "replace the input"),
        ("solve sheet.png -o out.txt", "end its name"),
        ("solve sheet.png --animate out.jpg", ".gif"),
        ("solve sheet.png -o key.json/out.png", "cannot write"),
        ("solve sheet.png --piece 50y", "40x30"),
        ("solve sheet.png --measure ssd", "mgc"),
        ("solve sheet.png --pin 3", "--pin"),
        ("solve sheet.png --area 0,0", "--keep"),
        ("solve sheet.png --keep key.json --area 0-6,0", "0-5,0-8"),
        ("cut photo.png -o photo.png", "replace the input"),
        ("cut photo.png -o new.png --key photo.png", "replace the input"),
        ("cut photo.png -o new --key new", "same place"),
        ("cut photo.png -o . --key new.json", "not empty"),
        ("cut photo.png -o new.png --piece 999", "cannot hold"),
        ("score sheet.png key.json", "sheet.png: "),
        ("score key.json missing.json", "missing.json"),
    ],
)
def test_bad_input_is_named_and_harms_nothing(cli, line, names):
    before = files()
    done = jigsaw(cli, f"{line} --json")
    assert (done.status, done.records[0]["status"]) == (2, "error")
    assert names in done.err
    assert files() == before


def test_the_verdict_comes_first(cli):
    assert jigsaw(cli, "solve sheet.png").out.splitlines()[0].endswith("and sure of it.")
    write_picture("noise.png", np.random.default_rng(0).integers(0, 256, (80, 80), np.uint8))
    before, noise = files(), jigsaw(cli, "solve noise.png --piece 20")
    assert (noise.status, noise.out.splitlines()[0]) == (4, "Gave up: No piece edges match.")
    assert files() == before
    assert jigsaw(cli, "solve sheet.png --pin 0,3,3 --pin 1,3,4").out.startswith("Not sure")


def test_flipped_pieces_and_a_reference_give_the_very_picture(cli):
    jigsaw(cli, "cut photo.png -o flipped.png --piece 50 --rotate --mirror --seed 1")
    line = "solve flipped.png --rotate --mirror --reference photo.png"
    assert jigsaw(cli, f"{line} -o out.png --roll 0,-1").status == 0
    assert np.array_equal(read_picture("out.png"), np.roll(PHOTO, -50, axis=1))
    assert "would replace the input photo.png" in jigsaw(cli, f"{line} -o photo.png").err


def test_each_picture_of_a_bag_gets_its_own_files(cli):
    write_picture("other.png", photograph("coffee.png")[:200, :300])
    jigsaw(cli, "cut photo.png -o bag --piece 50")
    jigsaw(cli, "cut other.png -o more --piece 50")
    for path in Path("more").iterdir():
        path.rename(f"bag/other-{path.name}")
    done = jigsaw(cli, "solve bag --pictures auto -o out.png --doubts doubts.png")
    assert done.out.endswith("Wrote out-1.png, out-2.png, doubts-1.png, doubts-2.png\n")
    assert np.array_equal(read_picture("out-1.png"), PHOTO)
    assert np.array_equal(read_picture("out-2.png"), read_picture("other.png"))
    jigsaw(cli, "solve bag --pictures 2")
    assert "bag-solved-2-1.png" in jigsaw(cli, "solve bag --pictures 2").out


def test_cutting_into_the_current_folder_does_not_replace_it(cli, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir("here")
    assert jigsaw(cli, "cut ../photo.png -o . --rows 2 --cols 2 --key key.json").status == 0
    assert Path().samefile(tmp_path / "here")
    assert len(list(Path().iterdir())) == 5
