"""Shortest solutions of sliding-tile puzzles, with proof.

>>> import tilebase
>>> tilebase.solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]])
Result(status='optimal', length=2, lower_bound=2, moves='RR')
"""

from ._functions import generate, heuristic, solve, solve_many
from ._native import VERSION as _VERSION
from ._result import Result

__all__ = ["Result", "generate", "heuristic", "solve", "solve_many"]
__version__: str = _VERSION

# Pickles then name the public module, which will not move.
Result.__module__ = __name__
