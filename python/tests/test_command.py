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


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")
def test_ctrl_c_ends_a_search():
    large = run("generate", "--size", "7x7").stdout.splitlines()[-1]
    arguments = [COMMAND, "solve", "--format", "json", "--time-limit", "1000", "1 2/3 0", large]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert json.loads(process.stdout.readline())["length"] == 0
            process.send_signal(signal.SIGINT)
            assert process.wait(60) in (130, -signal.SIGINT)
        finally:
            process.kill()
