import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import tilebase


def lengths(seed):
    return [result.length for result in tilebase.solve_many(tilebase.generate(3, 20, seed=seed))]


def test_other_threads_run_during_a_search_and_ctrl_c_ends_it():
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


# The fork lives until standard input is closed.
FORK_DURING_A_BUILD = """
import os, sys, threading, time, tilebase
from pathlib import Path

boards, lock = tilebase.generate(4), Path(os.environ["TILEBASE_TABLES"], ".tilebase-lock")
build = threading.Thread(target=tilebase.heuristic, args=(boards, "6-6-3"))
build.start()
while not (lock.exists() and lock.read_text()):
    assert build.is_alive()
    time.sleep(0.001)
if os.fork() == 0:
    sys.stdin.read()
    os._exit(0)
if sys.argv[1] == "killed":
    os.kill(os.getpid(), 9)
build.join()
print("built", flush=True)
sys.stdin.read()
"""


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.parametrize("parent", ["living", "killed"])
def test_a_fork_during_a_build_does_not_block_later_builds(parent, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEBASE_TABLES", str(tmp_path))
    arguments = [sys.executable, "-c", FORK_DURING_A_BUILD, parent]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        if parent == "killed":
            assert first.wait() == -signal.SIGKILL
        else:
            assert first.stdout.readline() == b"built\n"
        build = [sys.executable, "-m", "tilebase", "build", "--size", "2x3"]
        subprocess.run(build, check=True, timeout=120)
