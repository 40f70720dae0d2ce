"""The types of the arguments. Each keyword is the command line's option of that name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

Tile: TypeAlias = int | float | str | None
Board: TypeAlias = str | Sequence[Tile] | Sequence[Sequence[Tile]] | ArrayLike | dict[str, Any]
Path: TypeAlias = str | PathLike[str]
Boards: TypeAlias = Iterable[Board | Path] | ArrayLike | Path
Heuristic: TypeAlias = Path | Callable[[NDArray[np.int16]], ArrayLike]
Size: TypeAlias = str | int | tuple[int, int]
Mover: TypeAlias = Literal["blank", "tile", "numbers", "clicks"]
Metric: TypeAlias = Literal["single", "multi", "stm", "mtm"]
Colours: TypeAlias = Path | Iterable[Tile] | Iterable[Iterable[Tile]]
Moves: TypeAlias = str | Iterable[str] | Iterable[int]


class MachineKeywords(TypedDict, total=False):
    tables: Path | None
    no_build: bool
    threads: int | None
    memory: int | str | None
    disk: int | str | None


class ReadingKeywords(MachineKeywords, total=False):
    goal: Board | Path | None
    size: Size | None
    pairs: bool
    positions: bool
    blank: int | None
    column: str | None


class TableKeywords(ReadingKeywords, total=False):
    metric: Metric | None
    only: str | Iterable[int | str] | None
    colours: Colours | None


class SearchKeywords(TableKeywords, total=False):
    algorithm: str
    heuristic: Heuristic
    time_limit: float | None
    total_time: float | None
    weight: float | None
    batch: int | None
    width: int | None


class LabelKeywords(SearchKeywords, total=False):
    checkpoint: Path | None
    node_limit: int | None
    within: float | None


class ReviewKeywords(SearchKeywords, total=False):
    moves: Mover
    counts: bool


class SolveKeywords(LabelKeywords, ReviewKeywords, total=False):
    all: bool
    known: Moves | None
    first_moves: bool
    trace: bool
    keep_going: bool


def refuse_unknown(given: Mapping[str, object], known: frozenset[str]) -> None:
    for name in given.keys() - known:
        raise TypeError(f"`{name}` is none of the keywords {', '.join(sorted(known))}")


def shape(keywords: Mapping[str, Any], skipped: int = 0) -> dict[str, object]:
    """The keywords that say how to read boards, with the size as text."""
    size = keywords.get("size")
    if size is not None and not isinstance(size, str):
        size = "x".join(map(str, size if isinstance(size, Iterable) else (size, size)))
    switches = {name: bool(keywords.get(name)) for name in ("pairs", "positions", "keep_going")}
    as_given = {name: keywords.get(name) for name in ("goal", "blank", "column")}
    return {"size": size, "skipped": skipped} | as_given | switches


def written(moves: Moves, mover: str | None) -> tuple[str, str]:
    """A caller's moves, as the native part takes them."""
    return moves if isinstance(moves, str) else " ".join(map(str, moves)), mover or "blank"
