"""One additive table as arrays."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._keywords import Board, Boards, Path, Size, shape


class Pattern:
    """The table of one to eight tiles, for training on it or compressing it.

    An entry is a place for each of those tiles, and the region of the free cells that holds the
    blank. `len` gives their number.
    """

    def __init__(
        self, size: Size, tiles: Iterable[int], *, goal: Board | Path | None = None
    ) -> None:
        self.tiles = [int(tile) for tile in tiles]
        if not all(0 <= tile < 2**16 for tile in self.tiles):
            raise ValueError(f"{self.tiles} are not all tiles")
        self._goal = goal
        self._table = _native.Pattern(shape({"size": size, "goal": goal}), self.tiles)
        self.size = self._table.sides()

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"Pattern({self.size}, {self.tiles}, goal={self._goal!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Pattern, goal=self._goal), (self.size, self.tiles)

    def distances(
        self, *, threads: int | None = None, memory: int | str | None = None
    ) -> NDArray[np.uint8]:
        """For each entry, the fewest moves of the table's tiles, or 255 if it cannot be reached.

        A table that does not fit in memory raises ValueError at once.
        """
        lent = self._table.distances({"threads": threads, "memory": memory})
        return np.asarray(_InPlace(lent, len(self)))

    def rank(self, boards: Boards) -> NDArray[np.int64]:
        """The index of each board's entry. In an array, other tiles may be -1."""
        tiles = _as_integers(boards)
        if tiles is None:
            tiles = np.array(self._table.read(boards, shape({"size": self.size})), dtype=np.int16)
        cells = self.size[0] * self.size[1]
        if tiles.size and tiles.shape[1:] not in (self.size, (cells,)):
            rows, cols = self.size
            raise ValueError(f"give boards of shape (n, {rows}, {cols}), not {tiles.shape}")
        if tiles.size and not -1 <= tiles.min() <= tiles.max() < cells:
            raise ValueError(f"tiles are numbers from -1 to {cells - 1}")
        return np.frombuffer(self._table.rank(tiles.astype(np.int16).tobytes()), dtype=np.int64)

    def unrank(self, indices: ArrayLike) -> NDArray[np.int16]:
        """A board for each index, with -1 for other tiles, and the blank first in its region."""
        given = np.asarray(indices)
        if given.size and given.dtype.kind not in "iu":
            raise TypeError(f"indices are integers, not {given.dtype}")
        if given.size and given.min() < 0:
            raise IndexError(f"no entry is number {given.min()}")
        tiles = self._table.unrank(given.astype(np.uint64).tobytes())
        return np.frombuffer(tiles, dtype=np.int16).reshape(*given.shape, *self.size)


class _InPlace:
    """An array that is made of this keeps it alive, and with it the bytes."""

    def __init__(self, lent: _native.Lent, length: int) -> None:
        self._lent = lent
        data = (lent.address, False)
        self.__array_interface__ = {
            "version": 3,
            "typestr": "|u1",
            "shape": (length,),
            "data": data,
        }


def _as_integers(boards: Any) -> NDArray[Any] | None:
    """Unless they are text, or have to be read one by one."""
    try:
        tiles = np.asarray(boards) if isinstance(boards, np.ndarray | list | tuple) else None
    except ValueError:
        return None
    return tiles if tiles is not None and tiles.dtype.kind in "iu" else None
