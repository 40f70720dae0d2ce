from collections.abc import Mapping
from os import PathLike
from typing import Any, TypeAlias

__all__ = ["VERSION", "animation", "generate", "heuristic", "solve"]

_Shape: TypeAlias = tuple[object, str | None]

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
def animation(size: str, board: str, goal: str, blank_moves: str) -> str: ...
