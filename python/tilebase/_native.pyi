from collections.abc import Mapping
from typing import Any, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Keeper",
    "Results",
    "animation",
    "blank_steps",
    "boards_at",
    "census",
    "generate",
    "heuristic",
    "review",
    "run_command",
    "scrambled",
    "solve",
]

_Keywords: TypeAlias = Mapping[str, object]
_Written: TypeAlias = tuple[str, str]
_Boards: TypeAlias = NDArray[np.int16]

VERSION: str

@final
class Keeper:
    def __new__(cls, settings: _Keywords | None = None) -> Self: ...

@final
class Results:
    count: int
    def __iter__(self) -> Self: ...
    def __next__(self) -> dict[str, Any]: ...

def solve(
    keeper: Keeper,
    boards: object,
    is_batch: bool,
    shape: _Keywords,
    settings: _Keywords,
    known: _Written | None,
) -> Results: ...
def review(
    keeper: Keeper, board: object, moves: _Written, shape: _Keywords, settings: _Keywords
) -> tuple[dict[str, Any], str]: ...
def heuristic(
    keeper: Keeper, boards: object, tiles: bytes | None, shape: _Keywords, settings: _Keywords
) -> bytearray: ...
def generate(
    shape: _Keywords, settings: _Keywords, count: int, seed: int, walk: int | None
) -> _Boards: ...
def boards_at(
    keeper: Keeper,
    shape: _Keywords,
    settings: _Keywords,
    distances: tuple[int, int],
    count: int,
    seed: int,
) -> _Boards: ...
def scrambled(shape: _Keywords, moves: _Written, is_undone: bool) -> _Boards: ...
def census(keeper: Keeper, shape: _Keywords, settings: _Keywords) -> tuple[list[int], _Boards]: ...
def animation(board: str, shape: _Keywords, settings: _Keywords, moves: _Written) -> str: ...
def blank_steps(board: str, shape: dict[str, object], moves: _Written) -> str: ...
def run_command(arguments: list[str]) -> int: ...
