from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Compared",
    "Keeper",
    "Lent",
    "Pattern",
    "Results",
    "animation",
    "blank_steps",
    "boards_at",
    "census",
    "compare",
    "generate",
    "goal_image",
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

@final
class Compared:
    def summary(self) -> list[tuple[dict[str, Any], int]]: ...
    def boards(self) -> list[tuple[str | None, str, str, list[dict[str, Any]]]]: ...
    def svg(self) -> str: ...
    def table(self, format: str) -> str: ...

@final
class Lent:
    address: int

@final
class Pattern:
    def __new__(cls, shape: _Keywords, tiles: list[int]) -> Self: ...
    def __len__(self) -> int: ...
    def sides(self) -> tuple[int, int]: ...
    def distances(self, settings: _Keywords) -> Lent: ...
    def rank(self, tiles: bytes) -> bytearray: ...
    def unrank(self, indices: bytes) -> bytearray: ...
    @staticmethod
    def read(boards: object, shape: _Keywords) -> list[list[int]]: ...

def compare(
    boards: object,
    heuristics: Sequence[tuple[str, object]],
    nodes: int,
    shape: _Keywords,
    settings: _Keywords,
) -> Compared: ...
def goal_image(shape: _Keywords, settings: _Keywords, name: str) -> _Boards: ...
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
) -> tuple[dict[str, Any], object]: ...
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
    aim: tuple[int, int] | int,
    count: int,
    seed: int,
) -> _Boards: ...
def scrambled(
    shape: _Keywords, settings: _Keywords, moves: _Written, is_undone: bool
) -> _Boards: ...
def census(
    keeper: Keeper, shape: _Keywords, settings: _Keywords, depth: int | None
) -> tuple[list[int], _Boards]: ...
def animation(board: str, shape: _Keywords, settings: _Keywords, moves: _Written) -> str: ...
def blank_steps(board: str, shape: dict[str, object], moves: _Written) -> str: ...
def run_command(arguments: list[str]) -> int: ...
