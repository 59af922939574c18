"""The jigsaw's tables. Every solve uses the defaults and one thread, unless its row says more."""

from benchmarks.jigsaw.ablation import ablation
from benchmarks.jigsaw.accuracy import accuracy
from benchmarks.jigsaw.cardboard import cardboard, cardboard_missing, cardboard_peer
from benchmarks.jigsaw.cases import cases
from benchmarks.jigsaw.confidence import confidence
from benchmarks.jigsaw.damage import damage
from benchmarks.jigsaw.generated import generated
from benchmarks.jigsaw.pages import pages
from benchmarks.jigsaw.plot import plot
from benchmarks.jigsaw.speed import peer, scaling
from benchmarks.jigsaw.verdict import sure

SECTIONS = {
    "accuracy": accuracy,
    "cases": cases,
    "damage": damage,
    "peer": peer,
    "ablation": ablation,
    "confidence": confidence,
    "sure": sure,
    "generated": generated,
    "pages": pages,
    "cardboard": cardboard,
    "cardboard-missing": cardboard_missing,
    "cardboard-peer": cardboard_peer,
    "scaling": scaling,
    "plot": plot,
}
