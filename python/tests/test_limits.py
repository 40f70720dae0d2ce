import logging
import shutil
import subprocess
import sys

import pytest

import tilebase


def test_another_time_limit_keeps_the_tables(tmp_path, caplog):
    board, tables = tilebase.generate(4, seed=2)[0], tmp_path / "tables"
    keywords = {"heuristic": "5-5-5", "tables": tables}
    with caplog.at_level(logging.WARNING, logger="tilebase"):
        assert tilebase.solve(board, time_limit=0, **keywords).status == "solved"
        # A new solver would miss them, and build them again.
        shutil.rmtree(tables, ignore_errors=True)
        assert tilebase.solve(board, time_limit=3600, **keywords).status == "optimal"
        assert tilebase.solve(board, **keywords).status == "optimal"
    assert caplog.text.count("building") == 1


def run_alone(script):
    """In a process of its own, since limits are for good. It must print no complaint."""
    script = "import resource, numpy, tilebase\n" + script
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")


@on_linux
def test_a_solver_leaves_the_limit_on_open_files_alone():
    script = """
resource.setrlimit(resource.RLIMIT_NOFILE, (100, 200))
tilebase.Solver().solve("123456078")
print(resource.getrlimit(resource.RLIMIT_NOFILE))
"""
    assert run_alone(script) == "(100, 200)\n"


@on_linux
@pytest.mark.parametrize("way", ["distance=2", "walk=2"])
def test_generated_boards_take_little_more_memory_than_their_array(way):
    script = f"""
def peak():
    return 1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])

tilebase.generate(3, 10, {way})
before = peak()
boards = tilebase.generate(3, 2_000_000, {way})
print((peak() - before) / boards.nbytes)
assert boards.flags.writeable and (boards.sum(axis=(1, 2)) == 36).all()
"""
    assert 0.9 < float(run_alone(script)) < 1.5


@on_linux
def test_a_count_that_does_not_fit_is_a_memory_error_and_nothing_else():
    script = """
resource.setrlimit(resource.RLIMIT_AS, (2**34, 2**34))
for way in [{}, {"walk": 2}, {"distance": 2}]:
    try:
        tilebase.generate(4, 10**9, **way)
    except MemoryError:
        print(tilebase.generate(4, 0, **way).shape)
"""
    assert run_alone(script) == "(0, 4, 4)\n" * 3
