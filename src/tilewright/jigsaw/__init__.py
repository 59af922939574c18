"""Cut a picture into shuffled pieces, put them back together, and score the result."""

import importlib
from typing import TYPE_CHECKING

from tilewright.jigsaw.grid import Grid
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.places import Found

if TYPE_CHECKING:
    from tilewright.jigsaw.making.cutting import Cut, cut
    from tilewright.jigsaw.making.keys import Key
    from tilewright.jigsaw.making.scoring import Accuracy, Score, score
    from tilewright.jigsaw.output.result import Result
    from tilewright.jigsaw.pins import Pin
    from tilewright.jigsaw.solver import solve
else:
    # Reading a sliding puzzle's screenshot uses this package, and should not wait for all of it.
    _MODULES = {
        **dict.fromkeys(["Cut", "cut"], "making.cutting"),
        **dict.fromkeys(["Accuracy", "Score", "score"], "making.scoring"),
        "Key": "making.keys",
        "Result": "output.result",
        "Pin": "pins",
        "solve": "solver",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Accuracy",
    "Cut",
    "Found",
    "Grid",
    "Key",
    "Pieces",
    "Pin",
    "Result",
    "Score",
    "cut",
    "score",
    "solve",
]
