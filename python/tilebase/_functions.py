import logging
import secrets
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._keywords import (
    Board,
    Boards,
    Metric,
    Mover,
    Path,
    Size,
    SolveKeywords,
    TableKeywords,
    refuse_unknown,
    shape,
)
from ._result import OPPOSITE, Census, Result


def solve(board: Board, **keywords: Unpack[SolveKeywords]) -> Result:
    """Finds a shortest solution of a board: a string, a list, nested lists or an array.

    The keywords are the options of `tilebase solve`: goal, size, pairs, positions, column, metric,
    only, algorithm, heuristic, time_limit, total_time, checkpoint, all, moves, weight, width,
    tables, no_build, threads and memory.
    Bad input raises ValueError, and trouble with tables or a checkpoint raises OSError.
    """
    return _solve(board, False, keywords)[0]


def solve_many(boards: Boards, **keywords: Unpack[SolveKeywords]) -> list[Result]:
    """Solves the boards of an iterable, an array or files, with easy ones side by side.

    The keywords are those of `solve`. All boards are checked before the first is solved.
    """
    return _solve(boards, True, keywords)


def _solve(boards: Board | Boards, is_batch: bool, keywords: SolveKeywords) -> list[Result]:
    refuse_unknown(keywords, SolveKeywords.__optional_keys__)
    mover = keywords.get("moves", "blank")
    if mover not in ("blank", "tile", "numbers"):
        raise ValueError(f"`{mover}` is none of blank, tile, numbers")
    where = shape(keywords)
    lists_all, checkpoint = bool(keywords.get("all")), keywords.get("checkpoint")
    algorithm, guide = keywords.get("algorithm"), keywords.get("heuristic") or "auto"
    if algorithm in ("bfs", "dfs", "weighted", "reduce") and guide != "auto" and not lists_all:
        logging.getLogger("tilebase").warning("warning: algorithm %s ignores heuristic", algorithm)
    results = _native.solve(boards, is_batch, where, keywords, lists_all, checkpoint)
    return [_result(fields, mover) for fields in results]


def _result(fields: dict[str, Any], mover: Mover) -> Result:
    def written(moves: str) -> str:
        if mover == "tile":
            return moves.translate(OPPOSITE)
        return " ".join(map(str, _native.tiles_moved(fields["size"], fields["board"], moves)))

    if mover != "blank":
        moves, solutions = fields["moves"], fields["solutions"]
        fields["moves"] = moves and written(moves)
        fields["solutions"] = solutions and [written(one) for one in solutions]
    return Result(mover=mover, **fields)


def heuristic(
    boards: Boards, heuristic: Path = "auto", **keywords: Unpack[TableKeywords]
) -> NDArray[np.int32]:
    """A lower bound on each board's distance, with no search.

    `heuristic` is hamming, manhattan, linear-conflict, a preset, a partition file, or auto for the
    default tables of the size. The keywords are goal, size, pairs, positions, column, tables,
    no_build, threads and memory.
    """
    refuse_unknown(keywords, TableKeywords.__optional_keys__)
    where = shape(keywords)
    values = _native.heuristic(boards, where, {**keywords, "heuristic": heuristic})
    return np.array(values, dtype=np.int32)


def generate(
    size: Size,
    count: int = 1,
    *,
    seed: int | None = None,
    goal: Board | Path | None = None,
    walk: int | None = None,
    metric: Metric | None = None,
) -> NDArray[np.int16]:
    """Uniformly random solvable boards, of shape (count, rows, columns), with 0 for the blank.

    A seed gives the boards that `tilebase generate` gives for it. `walk` scrambles the goal by that
    many random moves of `metric` instead.
    """
    seed = secrets.randbits(64) if seed is None else seed
    limits = [("count", count, 10**9), ("seed", seed, 2**64 - 1), ("walk", walk or 0, 10**8)]
    for name, value, most in limits:
        if not 0 <= value <= most:
            raise ValueError(f"{name} must be from 0 to {most}")
    where = shape({"goal": goal, "size": size, "metric": metric})
    rows, cols, tiles = _native.generate(where, count, seed, walk)
    return np.frombuffer(tiles, dtype=np.int16).reshape(count, rows, cols)


def census(
    size: Size,
    *,
    goal: Board | Path | None = None,
    metric: Metric | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Census:
    """Counts the solvable boards at every distance from the goal.

    That takes half a byte of memory for each. A size that does not fit raises ValueError at once.
    """
    where = shape({"goal": goal, "size": size, "metric": metric})
    rows, cols, counts, deepest = _native.census(where, {"threads": threads, "memory": memory})
    boards = np.array(deepest, dtype=np.int16).reshape(-1, rows, cols)
    return Census(counts=np.array(counts, dtype=np.int64), deepest=boards)
