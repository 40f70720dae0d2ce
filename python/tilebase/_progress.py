import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")
_REDRAW_SECONDS = 0.2
_BAR_WIDTH = 20


def shown(items: Iterable[_Item], count: int) -> Iterator[_Item]:
    """Keeps one line of stderr up to date, which terminals and notebooks both redraw in place."""
    started = drawn = time.monotonic()

    def draw(done: int) -> None:
        bar, spent = "#" * (_BAR_WIDTH * done // max(count, 1)), time.monotonic() - started
        left = f", about {spent * (count - done) / done:.0f} s left" if 0 < done < count else ""
        line = f"[{bar:{_BAR_WIDTH}}] {done}/{count} boards in {spent:.0f} s{left}"
        print(f"\r{line:78}", end="", file=sys.stderr, flush=True)

    draw(0)
    try:
        for done, item in enumerate(items, 1):
            if done == count or time.monotonic() - drawn >= _REDRAW_SECONDS:
                draw(done)
                drawn = time.monotonic()
            yield item
    finally:
        print(file=sys.stderr)
