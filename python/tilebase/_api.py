"""The public names, which `tilebase` loads at their first use."""

from ._comparing import Comparison, compare
from ._functions import heuristic, label, review, solve, solve_iter, solve_many
from ._making import census, generate
from ._pattern import Pattern
from ._result import Census, Iteration, Mistake, Result, Review
from ._solver import Solver

__all__ = [
    "Census",
    "Comparison",
    "Iteration",
    "Mistake",
    "Pattern",
    "Result",
    "Review",
    "Solver",
    "census",
    "compare",
    "generate",
    "heuristic",
    "label",
    "review",
    "solve",
    "solve_iter",
    "solve_many",
]

# Pickles then name the public module, which will not move.
for _class in (Census, Comparison, Iteration, Mistake, Pattern, Result, Review, Solver):
    _class.__module__ = "tilebase"
