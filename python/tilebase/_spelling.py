"""How moves are written. The native part gives a letter for each of the blank's steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

from . import _native
from ._keywords import Mover, Moves

_OPPOSITE = str.maketrans("LRUD", "RLDU")


@dataclass(frozen=True)
class Spelling:
    mover: Mover
    counts: bool

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        mover, counts = keywords.get("moves", "blank"), bool(keywords.get("counts"))
        if mover not in ("blank", "tile", "numbers"):
            raise ValueError(f"`{mover}` is none of blank, tile, numbers")
        if counts and mover == "numbers":
            raise ValueError('counts cannot be used with moves="numbers"')
        return cls(mover, counts)

    def given(self, moves: Moves) -> tuple[str, str]:
        """A caller's moves, as the native part takes them."""
        return moves if isinstance(moves, str) else " ".join(map(str, moves)), self.mover

    def write(self, size: str, board: str, steps: str) -> str:
        if self.mover == "numbers":
            return " ".join(map(str, _native.tiles_moved(size, board, steps)))
        letters = steps.translate(_OPPOSITE) if self.mover == "tile" else steps
        return _with_counts(letters) if self.counts else letters

    def write_choices(self, size: str, board: str, moves: list[str]) -> str:
        """Moves that could each be made from a board, such as `UU2R3`."""
        if self.mover == "numbers":
            return " ".join(str(_native.tiles_moved(size, board, steps)[-1]) for steps in moves)
        own = [steps.translate(_OPPOSITE) if self.mover == "tile" else steps for steps in moves]
        return "".join(map(_with_counts, sorted(own, key=lambda steps: "ULRD".index(steps[0]))))


def _with_counts(letters: str) -> str:
    runs = [(letter, len(list(run))) for letter, run in groupby(letters)]
    return "".join(letter if count == 1 else f"{letter}{count}" for letter, count in runs)
