#!/usr/bin/env python3
"""Times every command and option through each interface, and ranks the gaps. For Linux and macOS.

    cargo build --release --bin tilebase --example timing-driver
    scripts/timings.py --python .venv/bin/python --javascript web/package

Each case runs on a small input, a large one and one about ten times as large, in a process of its own.
An interface whose build is not there is left out. A whole run takes some minutes. No peak memory
shows as less than this script's own, which a new process inherits.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from timing import report
from timing.cases import CASES
from timing.interfaces import CommandLine, Interface, JavaScript, Python, Rust
from timing.measuring import Bench

RELEASE = Path(__file__).resolve().parent.parent / "target" / "release"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("cases", nargs="?", default="", help="a regular expression for the cases' names")
    add("--cli", type=Path, default=RELEASE / "tilebase", help="the command; it makes the inputs")
    add("--rust", type=Path, default=RELEASE / "examples/timing-driver", help="the built driver.rs")
    add("--python", type=Path, help="an interpreter that has the package")
    add("--javascript", type=Path, help="the folder of the npm package")
    add("--interfaces", default="cli,rust,python,javascript", help="those to time")
    add("--tables", type=Path, help="a folder that keeps the tables (default: a temporary one)")
    add("--seed", type=int, default=1)
    add("--threads", type=int, default=1, help="JavaScript has one (default: 1)")
    add("--scale", type=float, default=1, help="multiplies the numbers of boards")
    add("--cpu", action="store_true", help="count CPU time, which swings less on a busy machine")
    add("--list", action="store_true", help="only print the cases' names")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    cases = [case for case in CASES if re.search(arguments.cases, case.name)]
    if arguments.list:
        print(*(case.name for case in cases), sep="\n")
        return
    if not arguments.cli.exists():
        sys.exit(f"{arguments.cli} is not built")
    kinds: list[type[Interface]] = [CommandLine, Rust, Python, JavaScript]
    builds = {kind: getattr(arguments, kind.name) for kind in kinds}
    interfaces = [
        kind(build.absolute())
        for kind, build in builds.items()
        if kind.name in arguments.interfaces.split(",") and build and build.exists()
    ]
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            cli=arguments.cli.absolute(),
            scratch=Path(scratch),
            tables=arguments.tables or Path(scratch, "tables"),
            seed=arguments.seed,
            threads=arguments.threads,
            counts_cpu=arguments.cpu,
        )
        print(report.HEADING)
        rows = []
        for case in cases:
            own = bench.rows(case.scaled(arguments.scale), interfaces)
            print(*map(report.line, own), sep="\n", end="\n" if own else "", flush=True)
            rows += own
    print(report.gaps(rows))
    print(report.growth(rows))


if __name__ == "__main__":
    main()
