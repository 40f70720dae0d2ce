from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native, _progress
from ._keywords import (
    Board,
    Boards,
    LabelKeywords,
    Moves,
    Path,
    ReviewKeywords,
    SolveKeywords,
    TableKeywords,
    refuse_unknown,
    shape,
    written,
)
from ._result import Mistake, Result, Review, result_of

# The most boards that `solve_iter` takes from an iterator at a time.
_READ_AHEAD = 1024


class Solver:
    """Holds tables and threads from call to call.

    The keywords are those of `solve`, and hold for every call that does not give its own.
    """

    def __init__(self, **keywords: Unpack[SolveKeywords]) -> None:
        refuse_unknown(keywords, SolveKeywords.__optional_keys__)
        self._keywords = keywords
        self._keeper = _native.Keeper(keywords or None)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Solver, **self._keywords), ()

    def solve(self, board: Board, **keywords: Unpack[SolveKeywords]) -> Result:
        """Finds a shortest solution of a board: a string, a list, nested lists or an array.

        The keywords are the options of `tilebase solve`: goal, size, pairs, positions, blank,
        column, metric, only, colours, algorithm, heuristic, time_limit, total_time, node_limit,
        within, checkpoint, keep_going, known, all, first_moves, trace, moves, counts, weight,
        batch, width, tables, no_build, threads, memory and disk. Bad input raises ValueError, and
        trouble with tables or a checkpoint OSError.

        With astar, ida, beam or textbook, `heuristic` may be a function. It takes an int16 array of
        shape (n, rows, columns) and returns n numbers. It is not trusted, so it proves nothing.
        """
        (result,) = self._results(board, False, self._with(keywords, SolveKeywords))
        return result

    def solve_many(self, boards: Boards, **keywords: Unpack[SolveKeywords]) -> list[Result]:
        """Solves the boards of an iterable, an array or files, with easy ones side by side.

        The keywords are those of `solve`. All boards are checked before the first is solved.
        """
        return list(self._results(boards, True, self._with(keywords, SolveKeywords)))

    def solve_iter(self, boards: Boards, **keywords: Unpack[SolveKeywords]) -> Iterator[Result]:
        """Like `solve_many`, but yields each result as soon as it is known, in order.

        An iterator is read as the results are taken, so it may be endless. The work stops when the
        results are dropped.
        """
        own = self._with(keywords, SolveKeywords)
        needs_all = any(own.get(name) is not None for name in ("checkpoint", "total_time", "known"))
        if needs_all or not isinstance(boards, Iterator):
            return self._results(boards, True, own)
        return self._in_parts(boards, own)

    def label(
        self,
        boards: Boards,
        first_moves: bool = False,
        progress: bool = False,
        **keywords: Unpack[LabelKeywords],
    ) -> dict[str, NDArray[Any]]:
        """Arrays with a row for each board: `distance`, `length`, `lower_bound` and `optimal`.

        `distance` is -1 where it is not proved. `length` is that of the best solution found, or -1,
        and so is the bound of an unsolvable board. `first_moves` adds four booleans: whether a
        shortest solution starts with the blank going up, left, right and down. They are all false
        where that was not proved in time. `progress` shows a line on stderr.
        """
        own = self._with(keywords, LabelKeywords) | {"first_moves": first_moves}
        results = self._start(boards, True, own)
        numbers = np.full((2, results.count), -1, dtype=np.int32)
        firsts = np.zeros((results.count, 4), dtype=np.bool_)
        for nth, one in enumerate(_progress.shown(results, results.count) if progress else results):
            numbers[:, nth] = [-1 if n is None else n for n in (one["length"], one["lower_bound"])]
            if letters := one.get("first_moves"):
                firsts[nth] = [letter in letters for letter in "ULRD"]
        length, lower_bound = numbers
        optimal = (length == lower_bound) & (length >= 0)
        distance = np.where(optimal, length, -1).astype(np.int32)
        labels = {
            "distance": distance,
            "length": length,
            "lower_bound": lower_bound,
            "optimal": optimal,
        }
        return labels | {"first_moves": firsts} if first_moves else labels

    def review(self, board: Board, played: Moves, **keywords: Unpack[ReviewKeywords]) -> Review:
        """Finds the distance after each move that was played, and the mistakes among them.

        The moves need not solve the board. A time limit holds for each search.
        """
        own = self._with(keywords, ReviewKeywords)
        moves = written(played, own.get("moves"))
        record, svg = _native.review(self._keeper, board, moves, shape(own), own)
        return Review(
            solution=result_of(record["solution"], own.get("moves")),
            distances=record["distances"],
            mistakes=[Mistake(**one) for one in record["mistakes"]],
            _svg=svg,
        )

    def heuristic(
        self, boards: Boards, heuristic: Path | None = None, **keywords: Unpack[TableKeywords]
    ) -> NDArray[np.int32]:
        """A lower bound on each board's distance, with no search. An integer array is fastest.

        `heuristic` is a name, a preset or a partition file as for `solve`, or auto for the default
        tables of the size. The keywords are goal, size, pairs, positions, blank, column, metric,
        only, colours, tables, no_build, threads and memory.
        """
        own = self._with(keywords, TableKeywords, "heuristic")
        own["heuristic"] = heuristic or own.get("heuristic")
        values = partial(_native.heuristic, self._keeper)
        if isinstance(boards, np.ndarray) and _holds_plain_tiles(boards, own):
            try:
                tiles = boards.astype(np.uint16).tobytes()
                return np.frombuffer(values(boards[:1], tiles, shape(own), own), dtype=np.int32)
            except ValueError:
                pass  # Reading the boards one by one says which is faulty.
        return np.frombuffer(values(boards, None, shape(own), own), dtype=np.int32)

    def _with(self, keywords: Mapping[str, Any], allowed: Any, *more: str) -> dict[str, Any]:
        """A call's keywords, and those of the solver that apply to it."""
        refuse_unknown(keywords, allowed.__optional_keys__)
        names = allowed.__optional_keys__.union(more)
        return {name: own for name, own in self._keywords.items() if name in names} | {**keywords}

    def _start(
        self, boards: Board | Boards, is_batch: bool, own: dict[str, Any], skipped: int = 0
    ) -> _native.Results:
        known = None if own.get("known") is None else written(own["known"], own.get("moves"))
        return _native.solve(self._keeper, boards, is_batch, shape(own, skipped), own, known)

    def _results(
        self, boards: Board | Boards, is_batch: bool, own: dict[str, Any], skipped: int = 0
    ) -> Iterator[Result]:
        records = self._start(boards, is_batch, own, skipped)
        return (result_of(record, own.get("moves")) for record in records)

    def _in_parts(self, boards: Iterator[Any], own: dict[str, Any]) -> Iterator[Result]:
        skipped = 0
        while part := list(islice(boards, min(skipped + 1, _READ_AHEAD))):
            yield from self._results(part, True, own, skipped)
            skipped += len(part)


def _holds_plain_tiles(boards: NDArray[Any], keywords: Mapping[str, Any]) -> bool:
    """Whether an array needs no reading: a board for each row, with 0 for the blank."""
    is_plain = not any(keywords.get(name) for name in ("pairs", "positions", "blank"))
    if not (is_plain and boards.dtype.kind in "iu" and boards.ndim in (2, 3) and boards.size):
        return False
    return bool(boards.min() == 0 and boards.max() == boards[0].size - 1)


# The package's functions are its methods.
SHARED = Solver()
