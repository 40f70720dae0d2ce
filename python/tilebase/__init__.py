"""Shortest solutions of sliding-tile puzzles, with proof.

>>> import tilebase
>>> tilebase.solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]])
Result(status='optimal', length=2, lower_bound=2, moves='RR')
"""

from typing import TYPE_CHECKING

from ._native import VERSION as _VERSION

__version__: str = _VERSION

if TYPE_CHECKING:
    from ._api import *
else:
    # The command imports this package too. It must not load NumPy, which starts threads and takes
    # more addresses than a tight `ulimit -v` allows.
    def _load() -> dict[str, object]:
        from . import _api

        globals().update({name: getattr(_api, name) for name in ["__all__", *_api.__all__]})
        return globals()

    def __getattr__(name: str) -> object:
        is_public = name == "__all__" or not name.startswith("_")
        if is_public and name in _load():
            return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(_load())
