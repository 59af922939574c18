"""The files that `jigsaw solve` writes, and those that it must not replace."""

import itertools
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tilewright.core.animations import animation_format
from tilewright.core.files import check_new_folder, check_outputs
from tilewright.core.history import plot_format
from tilewright.core.pictures import picture_format
from tilewright.jigsaw import Pieces, Result
from tilewright.jigsaw.frontend import (
    MAX_PICTURES,
    picture_files,
)

Writing = Callable[[Path], None]
_Saver = Callable[[Result, Path], None]


def fresh_name(source: Path, pictures: str | None) -> Path:
    """A name in the current folder that replaces nothing, even when it is numbered."""
    stem = Path(os.path.abspath(source)).stem[:60]  # noqa: PTH100
    names = (Path(f"{stem}-solved{f'-{n}' if n > 1 else ''}.png") for n in itertools.count(1))
    numbers = range(1, MAX_PICTURES + 1) if pictures else [None]
    return next(
        name for name in names if not any(os.path.lexists(_numbered(name, n)) for n in numbers)
    )


def by_name(paths: list[Path]) -> dict[str, Path]:
    """Return files under their names, or under their paths if two have one name."""
    names = {path.name: path for path in paths}
    return names if len(names) == len(paths) else {str(path): path for path in paths}


def piece_files(source: Path, piece: str | None, outputs: list[Path | None]) -> list[Path]:
    """An earlier result may lie among the pieces, and be replaced. Only reading them tells."""
    files = picture_files(source) if source.is_dir() else {}
    if {path.resolve() for path in files.values()} & {path.resolve() for path in outputs if path}:
        pieces = Pieces.read(source, piece=piece)
        if not pieces.table:
            return [files[name] for name in pieces.files or ()]
    return list(files.values())


def _numbered(path: Path, number: int | None) -> Path:
    return path if number is None else path.with_stem(f"{path.stem}-{number}")


def writings_of(result: Result, savers: dict[Path, _Saver]) -> dict[Path, Writing]:
    """Each file to write. With --pictures, every picture gets its own, numbered from 1."""
    if result.status != "solved":
        return {}
    return {
        _numbered(path, number if result.pictures else None): partial(save, picture)
        for path, save in savers.items()
        for number, picture in enumerate(result.pictures or [result], 1)
    }


def checked_outputs(
    picture: Path | None,
    doubts: Path | None,
    animation: Path | None,
    plot: Path | None,
    guide: Path | None,
    inputs: list[Path | None],
) -> dict[Path, _Saver]:
    """Each file that was asked for, with the method that writes it."""
    check_outputs([picture, doubts, animation, plot], inputs)
    outputs: dict[Path, _Saver] = {}
    for path, check_format, save in (
        (picture, picture_format, Result.save),
        (doubts, picture_format, Result.save_doubts),
        (animation, animation_format, Result.save_animation),
        (plot, plot_format, Result.save_plot),
    ):
        if path:
            check_format(path)
            outputs[path] = save
    if guide:  # It goes first, since the other files may be meant to lie in it.
        check_new_folder(guide)
        return {guide: Result.save_guide} | outputs
    return outputs
