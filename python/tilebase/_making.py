"""Making boards, and counting them."""

import operator
import secrets
from typing import Literal, SupportsIndex, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._keywords import (
    Board,
    Colours,
    MachineKeywords,
    Metric,
    Mover,
    Moves,
    Path,
    Size,
    refuse_unknown,
    shape,
    written,
)
from ._result import Census
from ._solver import SHARED

Distance: TypeAlias = int | tuple[int, int] | range | str


def generate(
    size: Size | None = None,
    count: int = 1,
    *,
    seed: int | None = None,
    goal: Board | Path | None = None,
    walk: int | None = None,
    distance: Distance | None = None,
    about: int | None = None,
    scramble: Moves | None = None,
    undo: Moves | None = None,
    pattern: Literal["turned-90", "turned-180", "transposed", "reversed"] | None = None,
    moves: Mover = "blank",
    metric: Metric | None = None,
    colours: Colours | None = None,
    time_limit: float | None = None,
    **keywords: Unpack[MachineKeywords],
) -> NDArray[np.int16]:
    """Uniformly random solvable boards, of shape (count, rows, columns), with 0 for the blank.

    Under a goal with letters, they are strings. A goal or a grid of `colours` can give the size.
    A seed gives the boards that `tilebase generate` gives for it. One keyword may replace the draw:

    - `walk` scrambles the goal by that many random moves of `metric`.
    - `distance` gives boards that are proved to need exactly that many. For `(1, 70)`, `"1..70"` or
      `range(1, 71)`, the distances take turns. `time_limit` is how long to look for one more.
    - `about` gives boards whose best solution found has that many, with no proof, on any size.
    - `scramble` gives the one board that some moves make of the goal, and `undo` the one they solve.
    - `pattern` gives that image of the goal, with its two highest tiles swapped if it is unsolvable.
    """
    refuse_unknown(keywords, MachineKeywords.__optional_keys__)
    if sum(way is not None for way in (walk, distance, about, scramble, undo, pattern)) > 1:
        raise ValueError("give only one of walk, distance, about, scramble, undo and pattern")
    where = shape({"goal": goal, "size": size})
    settings = {**keywords, "metric": metric, "colours": colours, "time_limit": time_limit}
    given = undo if scramble is None else scramble
    if count != 1 and (given is not None or pattern is not None):
        raise ValueError("scramble, undo and pattern give one board, so count must be 1")
    if pattern is not None:
        return _native.goal_image(where, settings, pattern)
    if given is not None:
        return _native.scrambled(where, settings, written(given, moves), undo is not None)
    seed = secrets.randbits(64) if seed is None else seed
    ends = (0, 0) if distance is None else _ends(distance)
    limits = [("count", count, 10**9), ("seed", seed, 2**64 - 1), ("walk", walk or 0, 10**8)]
    limits += [("about", about or 0, 10**6), *(("distance", end, 10**4) for end in ends)]
    for name, value, most in limits:
        if not 0 <= value <= most:
            raise ValueError(f"{name} must be from 0 to {most}")
    if distance is not None or about is not None:
        aim = ends if about is None else operator.index(about)
        return _native.boards_at(SHARED._keeper, where, settings, aim, count, seed)
    return _native.generate(where, settings, count, seed, walk)


def _ends(distance: Distance) -> tuple[int, int]:
    match distance:
        case range(step=1):
            return distance.start, distance.stop - 1
        case str() if all(end.strip().isdecimal() for end in distance.split("..", 1)):
            return int(distance.split("..")[0]), int(distance.split("..")[-1])
        case (first, last) if not isinstance(distance, range):
            return operator.index(first), operator.index(last)
        case SupportsIndex():
            return operator.index(distance), operator.index(distance)
    raise ValueError("distance is a number such as 30, or a range with both ends, such as (1, 70)")


def census(
    size: Size | None = None,
    *,
    goal: Board | Path | None = None,
    metric: Metric | None = None,
    colours: Colours | None = None,
    depth: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Census:
    """Counts the solvable boards at every distance from the goal.

    That takes half a byte of memory for each. A size that does not fit raises ValueError at once.
    With `depth`, it counts only up to that distance, which any size allows. Boards that look alike
    under `colours` count as one.
    """
    if not 0 <= (depth or 0) < 2**32:
        raise ValueError("depth must be a number of moves")
    where = shape({"goal": goal, "size": size})
    settings = {"metric": metric, "colours": colours, "threads": threads, "memory": memory}
    counts, deepest = _native.census(SHARED._keeper, where, settings, depth)
    return Census(counts=np.array(counts, dtype=np.int64), deepest=deepest)
