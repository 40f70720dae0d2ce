"""Shortest solutions of sliding-tile puzzles, with proof.

>>> import tilebase
>>> tilebase.solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]])
Result(status='optimal', length=2, lower_bound=2, moves='RR')
"""

from ._functions import census, generate, heuristic, solve, solve_many
from ._native import VERSION as _VERSION
from ._result import Census, Result

__all__ = ["Census", "Result", "census", "generate", "heuristic", "solve", "solve_many"]
__version__: str = _VERSION

# Pickles then name the public module, which will not move.
Census.__module__ = Result.__module__ = __name__
