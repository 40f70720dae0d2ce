#!/usr/bin/env python3
"""How long a command has work for only one or two threads, on Linux, and the speed-up that leaves.

Give the command more threads than the machine has cores:

    scripts/serial_time.py tilebase solve boards.txt --threads 8
"""

import resource
import subprocess
import sys
import time
from pathlib import Path

INTERVAL = 0.002


def runnable_threads(process: int) -> int:
    try:
        states = [path.read_text() for path in Path(f"/proc/{process}/task").glob("*/stat")]
    except OSError:
        return 0
    return sum(state.rpartition(")")[2].split()[0] == "R" for state in states)


def main() -> None:
    process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
    serial, last = 0.0, time.monotonic()
    while process.poll() is None:
        time.sleep(INTERVAL)
        is_serial, now = runnable_threads(process.pid) <= 2, time.monotonic()
        serial, last = serial + is_serial * (now - last), now
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    work = usage.ru_utime + usage.ru_stime
    print(f"{serial:.2f} s of {work:.2f} CPU-seconds, or {serial / work:.1%}")
    for cores in (16, 64):
        print(
            f"projected speed-up on {cores} cores: {work / (serial + (work - serial) / cores):.1f}"
        )


if __name__ == "__main__":
    main()
