"""Shortest solutions of sliding-tile puzzles, with proof.

>>> import tilebase
>>> tilebase.solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]])
Result(status='optimal', length=2, lower_bound=2, moves='RR')
"""

from ._functions import heuristic, label, review, solve, solve_iter, solve_many
from ._making import census, generate
from ._native import VERSION as _VERSION
from ._result import Census, Iteration, Mistake, Result, Review
from ._solver import Solver

__all__ = [
    "Census",
    "Iteration",
    "Mistake",
    "Result",
    "Review",
    "Solver",
    "census",
    "generate",
    "heuristic",
    "label",
    "review",
    "solve",
    "solve_iter",
    "solve_many",
]
__version__: str = _VERSION

# Pickles then name the public module, which will not move.
for _class in (Census, Iteration, Mistake, Result, Review, Solver):
    _class.__module__ = __name__
