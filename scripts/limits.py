#!/usr/bin/env python3
"""Check that `auto` does well under every limit, on a grid of sizes, times and memory limits.

In each cell, the mean length of `auto` is compared with that of every named algorithm that answers
all boards within the same limits, and with its own under tighter limits. The peak memory of every
run is checked too. A machine's speed and a beam's luck both vary, so a cell that looks over 2% worse
is compared with that rival again, in turns and on three times as many new boards, and that decides.

Build the default tables of the sizes first: this script builds none.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

TOLERANCE = 1.02
RECHECKS = 3
BEAMS = [f"beam --width {10**power}" for power in range(1, 7)]
OTHERS = ["reduce", "weighted", "ida", "astar", "bfs", "dfs"]


@dataclass(frozen=True)
class Cell:
    size: str
    seconds: float
    megabytes: int


@dataclass(frozen=True)
class Run:
    # Of the first so many boards. It ends before the first board that was not answered.
    lengths: list[int]
    seconds: float
    is_proved: bool
    is_over_memory: bool


def solve(args: argparse.Namespace, cell: Cell, algorithm: str, boards: list[str]) -> Run:
    command = [args.tilebase, "solve", "--size", cell.size, "--format", "json", "--no-build"]
    command += ["--threads", str(args.threads), "--time-limit", str(cell.seconds)]
    command += ["--memory", f"{cell.megabytes}MB", "--algorithm", *algorithm.split()]
    results = []
    with tempfile.TemporaryDirectory() as folder:
        path, errors = Path(folder, "boards"), Path(folder, "errors")
        path.write_text("\n".join(boards) + "\n")
        with errors.open("w") as log:
            process = subprocess.Popen([*command, str(path)], stdout=subprocess.PIPE, stderr=log)
        for result in map(json.loads, process.stdout or []):
            if result["length"] is None:
                # Not `process.kill`, which may reap the process, and with it its peak memory.
                os.kill(process.pid, signal.SIGKILL)
                break
            # A child's peak memory includes this process's, so the moves are not kept.
            del result["moves"]
            results.append(result)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        has_said_why = "memory limit may be passed" in errors.read_text()
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(
        lengths=[result["length"] for result in results],
        seconds=mean([result["seconds"] for result in results] or [0]),
        is_proved=all(result["status"] == "optimal" for result in results),
        is_over_memory=peak > cell.megabytes * 1e6 and not has_said_why,
    )


def rivals(
    args: argparse.Namespace, cell: Cell, boards: list[str], auto: Run
) -> Iterator[tuple[str, Run]]:
    """The named algorithms on all boards, but for those that one board shows to have no chance."""
    if auto.is_proved:
        return
    for algorithm in OTHERS:
        trial = solve(args, cell, algorithm, boards[:1])
        is_close = bool(trial.lengths) and trial.lengths[0] < 1.2 * auto.lengths[0]
        yield algorithm, solve(args, cell, algorithm, boards) if is_close else trial
    for algorithm in BEAMS:
        run = solve(args, cell, algorithm, boards)
        yield algorithm, run
        # A beam that fills its time is narrowed to fit, and so is any wider one.
        if run.seconds > 0.9 * cell.seconds:
            return


def generate(args: argparse.Namespace, cell: Cell, seed: int) -> list[str]:
    count = max(args.least_boards, min(args.most_boards, round(args.effort / cell.seconds)))
    command = ["generate", "--size", cell.size, "--count", str(count), "--seed", str(seed)]
    lines = subprocess.check_output([args.tilebase, *command], text=True).splitlines()
    return [line for line in lines if not line.startswith("#")]


def measure(args: argparse.Namespace, cell: Cell) -> tuple[Run, dict[str, Run]]:
    boards = generate(args, cell, args.seed)
    auto = solve(args, cell, "auto", boards)
    if len(auto.lengths) < len(boards):
        sys.exit(f"auto left a board unanswered in {cell}")
    return auto, dict(rivals(args, cell, boards, auto))


def ratio(ours: Run, theirs: Run) -> float:
    common = min(len(ours.lengths), len(theirs.lengths))
    return sum(ours.lengths[:common]) / sum(theirs.lengths[:common]) if common else 1.0


def recheck(args: argparse.Namespace, cell: Cell, rival: tuple[Cell, str]) -> float:
    batches = (generate(args, cell, args.seed + 1 + nth) for nth in range(RECHECKS))
    return mean(ratio(solve(args, cell, "auto", b), solve(args, *rival, b)) for b in batches)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tilebase", default="tilebase", help="the program to check")
    sizes = ["3x3", "4x4", "5x5", "7x7", "10x10", "16x16", "64x64"]
    parser.add_argument("--sizes", nargs="+", default=sizes)
    parser.add_argument("--seconds", nargs="+", type=float, default=[0.01, 0.04, 0.3, 1, 10])
    parser.add_argument("--megabytes", nargs="+", type=int, default=[64, 8000])
    parser.add_argument("--effort", type=float, default=2, help="the seconds of one run")
    parser.add_argument("--least-boards", type=int, default=2)
    parser.add_argument("--most-boards", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1, help="of each run")
    parser.add_argument("--jobs", type=int, default=1, help="runs at a time")
    args = parser.parse_args()

    times, memories = sorted(args.seconds), sorted(args.megabytes)
    cells = [Cell(size, time, most) for size in args.sizes for time in times for most in memories]
    autos: dict[Cell, Run] = {}
    faults, doubts = [], []
    print("| Size | Limit | Memory | Boards | Mean | Seconds | Best named | Ratio | To tighter |")
    print("|---" * 9 + "|")
    with ThreadPoolExecutor(args.jobs) as pool:
        for cell, (auto, named) in zip(cells, pool.map(lambda cell: measure(args, cell), cells)):
            fitting = {
                (cell, name): ratio(auto, run)
                for name, run in named.items()
                if len(run.lengths) == len(auto.lengths) and run.seconds <= 1.05 * cell.seconds
            }
            tighter = {
                (other, "auto"): ratio(auto, run)
                for other, run in autos.items()
                if other.size == cell.size and other.megabytes <= cell.megabytes
            }
            autos[cell] = auto
            best = max(fitting, key=lambda rival: fitting[rival], default=(cell, "none fits"))
            print(
                f"| {cell.size} | {cell.seconds} s | {cell.megabytes} MB | {len(auto.lengths)} "
                f"| {mean(auto.lengths):.1f} | {auto.seconds:.3f} "
                f"| {'all proved' if auto.is_proved else best[1]} "
                f"| {fitting.get(best, 1):.3f} | {max(tighter.values(), default=1):.3f} |",
                flush=True,
            )
            for ratios in (fitting, tighter):
                worst = max(ratios, key=ratios.__getitem__, default=None)
                doubts += [(cell, worst)] if worst and ratios[worst] > TOLERANCE else []
            runs = {"auto": auto, **named}.items()
            faults += [f"{name} is over memory in {cell}" for name, r in runs if r.is_over_memory]
        for (cell, rival), again in zip(doubts, pool.map(lambda d: recheck(args, *d), doubts)):
            print(f"Again: {cell} against {rival[1]} in {rival[0]}: {again:.3f}", flush=True)
            faults += [f"auto is over 2% worse in {cell}"] if again > TOLERANCE else []
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
