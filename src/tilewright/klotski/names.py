"""The traditional names of the pieces.

In Huarong Dao the 2x2 piece is Cao Cao, the two-cell pieces are the five generals, and the
single cells are soldiers. Names follow shapes and labels, so a piece keeps its name in play.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tilewright.core.checks import as_language
from tilewright.core.languages import LANGUAGES, Language
from tilewright.klotski.rules import Piece


class Phrase(NamedTuple):
    """A name, in each of `LANGUAGES`."""

    english: str
    simplified: str
    traditional: str

    def said_in(self, language: Language) -> str:
        return self[LANGUAGES.index(language)]


CAO_CAO = Phrase("Cao Cao", "曹操", "曹操")
SOLDIER = Phrase("Soldier", "兵", "兵")
GENERALS = (
    Phrase("Guan Yu", "关羽", "關羽"),
    Phrase("Zhang Fei", "张飞", "張飛"),
    Phrase("Zhao Yun", "赵云", "趙雲"),
    Phrase("Ma Chao", "马超", "馬超"),
    Phrase("Huang Zhong", "黄忠", "黃忠"),
)
_NAMED_BY = {
    label: name
    for name in (CAO_CAO, SOLDIER, *GENERALS)
    for full in name[1:]
    for label in (full, full[0])
} | {label: Phrase("Soldier", label, label) for label in ("卒", "小兵", "小卒")}
_ROLES = {(2, 2, 4): (CAO_CAO,), (1, 2, 2): GENERALS, (2, 1, 2): GENERALS}


def piece_names(pieces: Sequence[Piece], rails: bool, language: str) -> tuple[str | None, ...]:
    chosen = as_language(language)
    given = [_NAMED_BY.get(piece.label) for piece in pieces]
    names = given if rails else _cast(pieces, given) or given
    return tuple(name and name.said_in(chosen) for name in names)


def _cast(pieces: Sequence[Piece], given: list[Phrase | None]) -> list[Phrase | None] | None:
    """A name for every piece, if they are a Huarong Dao set. Guan Yu goes to one that lies flat."""
    names = list(given)
    for index, piece in sorted(enumerate(pieces), key=lambda p: (p[1].size, p[1].label)):
        if bool(piece.goals) != (piece.size == (2, 2)):
            return None
        if names[index] is None and len(piece.cells) == 1:
            names[index] = SOLDIER
        elif names[index] is None:
            roles = _ROLES.get((*piece.size, len(piece.cells)), ())
            names[index] = next((name for name in roles if name not in names), None)
    return None if None in names else names
