"""The public names, which `tilebase` loads at their first use."""

from ._functions import heuristic, label, review, solve, solve_iter, solve_many
from ._making import census, generate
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

# Pickles then name the public module, which will not move.
for _class in (Census, Iteration, Mistake, Result, Review, Solver):
    _class.__module__ = "tilebase"
