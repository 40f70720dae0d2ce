"""The methods of one shared `Solver`, as functions. Unlike bound methods, they pickle by name."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from ._solver import SHARED

_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")


def _function(method: Callable[_Arguments, _Returned]) -> Callable[_Arguments, _Returned]:
    @wraps(method)
    def function(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Returned:
        return method(*arguments, **keywords)

    function.__module__, function.__qualname__ = "tilebase", method.__name__
    return function


solve = _function(SHARED.solve)
solve_many = _function(SHARED.solve_many)
solve_iter = _function(SHARED.solve_iter)
label = _function(SHARED.label)
review = _function(SHARED.review)
heuristic = _function(SHARED.heuristic)
