"""The jigsaw's tables. Every solve uses the defaults and one thread, unless its row says more."""

from benchmarks.jigsaw.ablation import ablation
from benchmarks.jigsaw.accuracy import accuracy
from benchmarks.jigsaw.cardboard import cardboard, cardboard_missing, cardboard_peer
from benchmarks.jigsaw.cases import cases
from benchmarks.jigsaw.confidence import confidence
from benchmarks.jigsaw.damage import damage
from benchmarks.jigsaw.detection import detection
from benchmarks.jigsaw.generated import generated
from benchmarks.jigsaw.pages import pages, pages_ablation, pages_recognition
from benchmarks.jigsaw.plot import plot
from benchmarks.jigsaw.speed import peer, scaling
from benchmarks.jigsaw.verdict import advice, inputs, sure

SECTIONS = {
    "accuracy": accuracy,
    "cases": cases,
    "damage": damage,
    "detection": detection,
    "peer": peer,
    "ablation": ablation,
    "confidence": confidence,
    "sure": sure,
    "generated": generated,
    "advice": advice,
    "inputs": inputs,
    "pages": pages,
    "pages-ablation": pages_ablation,
    "pages-recognition": pages_recognition,
    "cardboard": cardboard,
    "cardboard-missing": cardboard_missing,
    "cardboard-peer": cardboard_peer,
    "scaling": scaling,
    "plot": plot,
}
