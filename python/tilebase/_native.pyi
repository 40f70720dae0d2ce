from collections.abc import Mapping
from os import PathLike
from typing import Any, TypeAlias

__all__ = [
    "VERSION",
    "animation",
    "census",
    "generate",
    "heuristic",
    "moves_of_tiles",
    "solve",
    "tiles_moved",
]

_Shape: TypeAlias = Mapping[str, object]

VERSION: str

def solve(
    boards: object,
    is_batch: bool,
    shape: _Shape,
    settings: Mapping[str, object],
    lists_all: bool,
    checkpoint: str | PathLike[str] | None,
) -> list[dict[str, Any]]: ...
def heuristic(boards: object, shape: _Shape, settings: Mapping[str, object]) -> list[int]: ...
def generate(
    shape: _Shape, count: int, seed: int, walk: int | None
) -> tuple[int, int, bytearray]: ...
def census(
    shape: _Shape, settings: Mapping[str, object]
) -> tuple[int, int, list[int], list[list[int]]]: ...
def animation(board: str, shape: _Shape, blank_moves: str) -> str: ...
def tiles_moved(size: str, board: str, blank_moves: str) -> list[int]: ...
def moves_of_tiles(size: str, board: str, tiles: list[int]) -> str: ...
