import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import tilebase


def lengths(seed):
    return [result.length for result in tilebase.solve_many(tilebase.generate(3, 20, seed=seed))]


@pytest.fixture
def ctrl_c():
    """A process that was started in the background ignores Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_other_threads_run_during_a_search_and_ctrl_c_ends_it(ctrl_c):
    # This search would take years, and the timer can fire only if the GIL is free.
    keywords = {"algorithm": "ida", "heuristic": "hamming"}
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        tilebase.solve(tilebase.generate(5, seed=1)[0], **keywords)
    assert tilebase.solve("123456078", **keywords).moves == "RR"


def test_threads_can_solve_at_the_same_time():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lengths, range(12))) == [lengths(seed) for seed in range(12)]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_process_can_solve():
    expected = [lengths(seed) for seed in range(4)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(lengths, range(4)).get(timeout=120) == expected
