"""The types of the arguments. Each keyword is the command line's option of that name."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import NDArray

Tile: TypeAlias = int | float | str | None
Board: TypeAlias = str | Sequence[Tile] | Sequence[Sequence[Tile]] | NDArray[Any]
Path: TypeAlias = str | PathLike[str]
Boards: TypeAlias = Iterable[Board] | NDArray[Any] | Path
Size: TypeAlias = str | int | tuple[int, int]
Mover: TypeAlias = Literal["blank", "tile"]


class TableKeywords(TypedDict, total=False):
    goal: Board | None
    size: Size | None
    tables: Path | None
    no_build: bool
    threads: int | None
    memory: int | str | None


class SolveKeywords(TableKeywords, total=False):
    algorithm: str
    heuristic: Path
    time_limit: float | None
    total_time: float | None
    checkpoint: Path | None
    all: bool
    moves: Mover
    weight: float | None
    width: int | None


def refuse_unknown(given: Mapping[str, object], known: frozenset[str]) -> None:
    for name in given.keys() - known:
        raise TypeError(f"`{name}` is none of the keywords {', '.join(sorted(known))}")


def shape(goal: Board | None, size: Size | None) -> tuple[Board | None, str | None]:
    if size is None or isinstance(size, str):
        return goal, size
    sides = size if isinstance(size, Iterable) else (size, size)
    return goal, "x".join(map(str, sides))
