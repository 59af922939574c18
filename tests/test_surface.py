"""public_surface.txt lists what the packages offer, so that a change to it shows in review."""

import dataclasses
import importlib
import inspect
from pathlib import Path

import typer.main

from tilewright import jigsaw, jobs, klotski, sliding
from tilewright.artwork import paint
from tilewright.cli.main import COMMANDS
from tilewright.web.app import create_app

PIN = Path(__file__).with_name("public_surface.txt")
PARTS = ["jigsaw", "klotski", "sliding", "screenshots", "jobs"]
PACKAGES = ["tilewright", *(f"tilewright.{part}" for part in PARTS)]


def arguments(name, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"argument {position}"
        need = "required" if parameter.default is parameter.empty else "optional"
        if parameter.name != "self":
            yield f"{name} {place} {parameter.name}, {need}"


def members(name, cls):
    own = {key for base in cls.__mro__ if "tilewright" in base.__module__ for key in vars(base)}
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else []
    for member in own | {field.name for field in fields}:
        if not member.startswith("_"):
            yield f"{name}.{member}"
            if inspect.isroutine(method := getattr(cls, member, None)) and callable(method):
                yield from arguments(f"{name}.{member}", method)


def python_names():
    for package in map(importlib.import_module, PACKAGES):
        for short_name in package.__all__:
            name, value = f"{package.__name__}.{short_name}", getattr(package, short_name)
            yield name
            yield from (members if inspect.isclass(value) else arguments)(name, value)


def command_options():
    for name in COMMANDS:
        group = typer.main.get_command(importlib.import_module(f"tilewright.cli.{name}").app)
        for verb, command in getattr(group, "commands", {"": group}).items():
            flags = [flag for param in command.params for flag in param.opts if flag[0] == "-"]
            yield from (
                " ".join(f"tilewright {name} {verb} {flag}".split()) for flag in ["", *flags]
            )


def routes():
    for path, methods in create_app().openapi()["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)


def json_fields():
    puzzle = jigsaw.cut(paint("lake", 120, 80), piece=40, seed=0)
    restored = jigsaw.solve(puzzle.pieces)
    small = klotski.Board.parse("AA./B../goal: A 1 1")
    tiles = sliding.Board.parse("1 2/0 3")
    values = [restored, puzzle.key, jigsaw.score(restored, puzzle.key)]
    values += [jigsaw.Pieces.read(puzzle.sheet, piece=40).grid]
    values += [small, klotski.solve(small), klotski.solve(small, method="genetic", generations=2)]
    values += [klotski.hint(small), klotski.analyse(small), klotski.level("横刀立马")]
    values += [klotski.solve(small).moves[0], jobs.Summary(0, 0, 0, 0, 0, 0, 0)]
    values += [tiles, sliding.solve(tiles), sliding.check(tiles), sliding.hint(tiles)]
    for value in values:
        name = f"{type(value).__module__.split('.')[1]}.{type(value).__name__}"
        yield from (f"JSON of {name}: {field}" for field in value.to_dict())


def surface():
    return {*python_names(), *command_options(), *routes(), *json_fields()}


def test_the_public_surface_is_the_pinned_one():
    assert set(PIN.read_text().splitlines()) == surface(), "run python -m tests.test_surface"


if __name__ == "__main__":
    PIN.write_text("\n".join(sorted(surface())) + "\n")
