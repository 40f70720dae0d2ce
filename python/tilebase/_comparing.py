"""Heuristics side by side."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Unpack

from . import _native
from ._keywords import Boards, Heuristic, ReadingKeywords, refuse_unknown, shape

# A function is called for every node that is counted, and is far slower than a table.
_NODES, _NODES_WITH_A_FUNCTION = 10**8, 2 * 10**6


class Comparison(dict[str, list[Any]]):
    """Columns, ready for a data frame. A notebook shows it as a plot."""

    _drawn: dict[str, str]

    def svg(self) -> str:
        """The distributions, the nodes by length and the partitions."""
        return self._drawn["svg"]

    def markdown(self) -> str:
        """The table that `tilebase compare` prints, in Markdown."""
        return self._drawn["markdown"]

    def latex(self) -> str:
        """The same in LaTeX."""
        return self._drawn["latex"]

    def _repr_svg_(self) -> str:
        return self.svg()


def compare(
    boards: Boards,
    heuristics: Mapping[str, Heuristic | Iterable[Iterable[int]]],
    *,
    algorithm: Literal["textbook", "astar", "ida"] | None = None,
    node_limit: int | None = None,
    nodes: float | None = None,
    per_board: bool = False,
    **keywords: Unpack[ReadingKeywords],
) -> Comparison:
    """Compares heuristics on the same boards, as `tilebase compare` does.

    Each label has a name, a partition as lists of tiles, or a function. The result has a row for
    each, with the keys of `compare --format json`. `overestimates` counts the boards on which it is
    above the length of a solution. `per_board` gives a row for each board and heuristic instead.
    """
    refuse_unknown(keywords, ReadingKeywords.__optional_keys__)
    if not isinstance(heuristics, Mapping):
        raise TypeError('heuristics is a dict from labels, as in {"plain": "manhattan"}')
    if nodes is None:
        nodes = _NODES_WITH_A_FUNCTION if any(map(callable, heuristics.values())) else _NODES
    if not 0 <= nodes < 2**64:
        raise ValueError("nodes must be from 0 to 1e19")
    settings = {**keywords, "algorithm": algorithm, "node_limit": node_limit}
    labelled = [(str(label), own) for label, own in heuristics.items()]
    found = _native.compare(boards, labelled, int(nodes), shape(keywords), settings)
    if per_board:
        rows = [
            {"index": index, "id": name, "size": size, "goal": goal}
            | record
            | {"overestimates": int(record["h"] > record["length"])}
            for index, (name, size, goal, records) in enumerate(found.boards(), 1)
            for record in records
        ]
    else:
        rows = [record | {"overestimates": count} for record, count in found.summary()]
    result = Comparison({key: [row[key] for row in rows] for key in rows[0]})
    result._drawn = {"svg": found.svg()} | {own: found.table(own) for own in ("markdown", "latex")}
    return result
