import signal
from collections import deque

import pytest


@pytest.fixture(autouse=True)
def table_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TILEBASE_TABLES", str(tmp_path_factory.getbasetemp() / "tables"))


@pytest.fixture(autouse=True)
def ctrl_c():
    """A process that was started in the background ignores Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="session")
def distances():
    """Of every solvable 3x3 board, by plain breadth-first search."""
    goal = (1, 2, 3, 4, 5, 6, 7, 8, 0)
    known, queue = {goal: 0}, deque([goal])
    while queue:
        board = queue.popleft()
        blank = board.index(0)
        for cell in range(9):
            if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
                after = list(board)
                after[blank], after[cell] = after[cell], 0
                if tuple(after) not in known:
                    known[tuple(after)] = known[board] + 1
                    queue.append(tuple(after))
    return known
