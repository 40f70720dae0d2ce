"""The command that the wheel installs."""

import json
import shutil
import signal
import subprocess
import sys
import sysconfig

import pytest

COMMAND = shutil.which("tilebase", path=sysconfig.get_path("scripts"))


def run(*arguments, text=""):
    return subprocess.run(
        [COMMAND, *arguments], input=text, capture_output=True, text=True, check=False
    )


def test_it_reads_standard_input_and_solves():
    done = run("solve", "--format", "json", text="1 2 3\n4 5 6\n0 7 8\n")
    assert (done.returncode, json.loads(done.stdout)["moves"]) == (0, "RR")


def test_it_passes_on_messages_and_exit_codes():
    done = run("solve", "1 2 3/4 5 5/7 8 0")
    assert done.returncode == 2
    assert "tile 5 appears twice" in done.stderr
    assert "Usage: tilebase " in run("--help").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on addresses")
def test_it_runs_in_100_megabytes_of_addresses():
    script = 'ulimit -v 100000; exec "$0" solve 123456078 --format contest --threads 2'
    done = subprocess.run(["sh", "-c", script, COMMAND], capture_output=True, check=False)
    assert (done.returncode, done.stdout) == (0, b"#1 2 R R\n"), done.stderr


def test_numpy_is_loaded_only_with_the_first_public_name():
    script = """
import sys, tilebase.__main__
assert "numpy" not in sys.modules
from tilebase import *
assert solve is tilebase.solve and {*tilebase.__all__} <= {*dir(tilebase)}
assert "numpy" in sys.modules and not hasattr(tilebase, "missing")
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")
def test_ctrl_c_ends_a_search():
    large = run("generate", "--size", "7x7").stdout.splitlines()[-1]
    arguments = [COMMAND, "solve", "--format", "json", "--time-limit", "1000", "1 2/3 0", large]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert json.loads(process.stdout.readline())["length"] == 0
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == -signal.SIGINT
        finally:
            process.kill()
