from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._keywords import Mover, shape

# A longer animation would bloat a notebook, and be too fast to follow.
_MOST_MOVES_SHOWN = 3000


class Iteration(NamedTuple):
    """The search under one bound."""

    bound: int
    expanded: int
    generated: int
    seconds: float
    exhausted: bool
    """Whether it ran to its end with no solution."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """What was found out about one board. The fields are the keys of `solve --format json`."""

    status: Literal["optimal", "solved", "unsolvable", "unfinished", "invalid"]
    """Only `optimal` says that `length` is the board's distance."""
    length: int | None
    lower_bound: int | None
    """No solution is shorter. None if the board is unsolvable."""
    moves: str | None
    """The letters L, R, U and D: the directions of `mover`. Or the tiles that are moved."""
    mover: Mover = field(repr=False)
    id: str | None = field(repr=False)
    """The name that a file gives the board."""
    size: str = field(repr=False)
    board: str = field(repr=False)
    goal: str = field(repr=False)
    expanded: int = field(repr=False, compare=False)
    generated: int = field(repr=False, compare=False)
    stored: int | None = field(repr=False, compare=False)
    seconds: float = field(repr=False, compare=False)
    reachable_goals: list[str] | None = field(repr=False, hash=False)
    """The named goals that an unsolvable board can reach."""
    solutions: list[str] | None = field(default=None, repr=False, hash=False)
    """Under `all=True`, the shortest solutions."""
    solutions_complete: bool | None = field(default=None, repr=False)
    """Under `all=True`, whether none is missing from them."""
    file: str | None = field(default=None, repr=False)
    """The file that the board is from, where `solve_many` was given several."""
    metric: Literal["single", "multi"] = field(default="single", repr=False)
    """What `length` and `lower_bound` count. `moves` has a letter for each step in both."""
    only: list[int] | list[str] | None = field(default=None, repr=False, hash=False)
    """The tiles that have to reach their goal cells, if they were chosen."""
    colours: str | None = field(default=None, repr=False)
    """Which tiles may end on each other's cells, if `colours` was given."""
    first_moves: str | None = field(default=None, repr=False)
    """Under `first_moves=True`, every move that starts a shortest solution, if that is proved."""
    iterations: list[Iteration] | None = field(default=None, repr=False, compare=False)
    """Under `trace=True`, the iterations that were run."""
    blank: int = field(default=0, repr=False)
    """The number that stands for the blank in `board`, `goal` and `steps()`."""
    error: str | None = field(default=None, repr=False)
    """Under `keep_going=True`, what is wrong with an invalid board. Its `board` is empty."""

    def steps(self) -> NDArray[np.int16]:
        """The board before each move and after the last, of shape (length + 1, rows, columns).

        Those of a board in letters are strings.
        """
        moves = _native.blank_steps(self.board, self._shape(), (self.moves or "", self.mover))
        mark, kind = ("_", np.str_) if "_" in self.board else (self.blank, np.int16)
        start = np.array([row.split() for row in self.board.split("/")], dtype=kind)
        cols = start.shape[1]
        steps: NDArray[Any] = np.tile(start.ravel(), (len(moves) + 1, 1))
        offsets, blank = {"L": -1, "R": 1, "U": -cols, "D": cols}, int((start == mark).argmax())
        for before, after, letter in zip(steps, steps[1:], moves):
            target = blank + offsets[letter]
            after[:] = before
            after[blank], after[target], blank = before[target], mark, target
        if self.metric == "multi":
            steps = steps[[0, *accumulate(len(list(run)) for _, run in groupby(moves))]]
        return steps.reshape(-1, *start.shape)

    def svg(self) -> str:
        """An animation of the solution, or a picture of the board if there is none."""
        own = {name: getattr(self, name) for name in ("metric", "only", "colours")}
        return _native.animation(self.board, self._shape(), own, (self.moves or "", self.mover))

    def _shape(self) -> dict[str, object]:
        return shape({name: getattr(self, name) or None for name in ("size", "goal", "blank")})

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.board and (self.length or 0) <= _MOST_MOVES_SHOWN else None


def result_of(record: dict[str, Any], mover: Mover | None) -> Result:
    del record["index"]
    if record["status"] == "invalid":
        record |= {"size": "", "board": "", "goal": ""}
    if "iterations" in record:
        record["iterations"] = [Iteration(**one) for one in record["iterations"]]
    return Result(mover=mover or "blank", **record)


@dataclass(frozen=True, slots=True, kw_only=True)
class Mistake:
    """A move that is on no shortest way to the goal."""

    move: int
    """Its number, from 1 on."""
    lost: int
    """The moves that it cost: two if it led away, and one if the distance stayed the same."""
    better: str
    """A move that would have led nearer. Empty if the board was solved already."""
    played: str
    """The move that was made."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Review:
    """How each of someone's moves changed the distance to the goal."""

    solution: Result
    """The solver's own result for the first board."""
    distances: list[int | None] = field(repr=False)
    """Before the first move and after each. None where it was not proved in time."""
    mistakes: list[Mistake]
    _svg: object = field(repr=False)

    def svg(self) -> str:
        """An animation of the moves, with the mistakes marked."""
        return str(self._svg)

    def _repr_svg_(self) -> str | None:
        return self.svg() if len(self.distances) <= _MOST_MOVES_SHOWN else None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Census:
    """How far the solvable boards of one size are from a goal."""

    counts: NDArray[np.int64]
    """The number of boards at each distance, from 0 on."""
    deepest: NDArray[np.int16]
    """Up to 100 of the farthest boards, of shape (boards, rows, columns)."""
