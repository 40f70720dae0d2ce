#!/usr/bin/env python3
"""Time tilebase on a file of 5x5 boards, check the lengths, and compare with clausecker/24puzzle.

Run `tilebase build --size 5x5 --preset library-7` first. Lengths are checked against the file's
`length` column, if it has one, and against the peer's.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Result:
    name: str
    # For the blank-first goal, which is the only one the peer knows. None under other goals.
    tiles: tuple[int, ...] | None
    length: int


def blank_first(board: str, goal: str) -> tuple[int, ...] | None:
    tiles = [int(tile) for tile in board.replace("/", " ").split()]
    if goal == "last":
        return tuple((len(tiles) - tile) % len(tiles) for tile in reversed(tiles))
    return tuple(tiles) if goal == "first" else None


def run_tilebase(args: argparse.Namespace) -> tuple[list[Result], float]:
    command = [args.tilebase, "solve", "--format", "csv", "--threads", str(args.threads)]
    results = []
    print("| Board | Moves | Nodes expanded | Seconds |\n|---|---|---|---|")
    start = time.monotonic()
    with subprocess.Popen([*command, "--", args.boards], stdout=subprocess.PIPE, text=True) as run:
        for row in csv.DictReader(run.stdout or []):
            name = row["id"] or row["index"]
            if row["status"] != "optimal":
                run.kill()
                sys.exit(f"board {name} is {row['status']}")
            results.append(Result(name, blank_first(row["board"], row["goal"]), int(row["length"])))
            cells = [
                name,
                row["length"],
                f"{int(row['expanded']):,}",
                f"{float(row['seconds']):.1f}",
            ]
            print(f"| {' | '.join(cells)} |", flush=True)
    if run.returncode != 0:
        sys.exit(run.returncode)
    return results, time.monotonic() - start


def run_peer(args: argparse.Namespace, results: list[Result]) -> tuple[list[int | None], float]:
    boards = [",".join(map(str, result.tiles or ())) for result in results]
    if any(board.count(",") != 24 for board in boards):
        sys.exit("the peer solves only 5x5 boards with the goal first or last")
    # Its -t flag is left out: with it, the peer overestimates some lengths.
    command = [args.peer / "cmd/parsearch", "-j", str(args.threads), "-d", args.peer_tables]
    command += ["-m", args.peer_automaton] if args.peer_automaton else []
    command += [args.peer / "catalogues" / args.peer_catalogue]
    args.peer_tables.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        puzzles = Path(folder, "puzzles")
        # A first run with no boards builds the peer's tables, off the clock.
        puzzles.touch()
        subprocess.run([*command, puzzles], check=True, stdout=subprocess.DEVNULL)
        puzzles.write_text("".join(f"{board}\n" for board in boards))
        start = time.monotonic()
        output = subprocess.check_output([*command, puzzles], text=True)
        seconds = time.monotonic() - start
    lengths = {words[0]: int(words[1]) for words in map(str.split, output.splitlines())}
    return [lengths.get(board) for board in boards], seconds


def stated_lengths(path: Path) -> list[int | None]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    rows = csv.DictReader(lines, delimiter="\t" if lines and "\t" in lines[0] else ",")
    if "length" not in (rows.fieldnames or []):
        return []
    return [int(row["length"]) if row["length"] else None for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=Path)
    parser.add_argument(
        "peer", type=Path, nargs="?", help="a built checkout of clausecker/24puzzle"
    )
    parser.add_argument("--tilebase", default="tilebase", help="the program to time")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--peer-tables", type=Path, help="default: PEER/pdbs")
    parser.add_argument("--peer-automaton", type=Path, help="made with its genloops and compilefsm")
    parser.add_argument("--peer-catalogue", default="small-t.cat")
    args = parser.parse_args()

    results, seconds = run_tilebase(args)
    print(f"\ntilebase: {len(results)} boards in {seconds:.1f} s")
    known = [pair for pair in zip(results, stated_lengths(args.boards)) if pair[1] is not None]
    if args.peer:
        args.peer_tables = args.peer_tables or args.peer / "pdbs"
        lengths, peer_seconds = run_peer(args, results)
        known += zip(results, lengths)
        print(f"peer: {peer_seconds:.1f} s, which is {peer_seconds / seconds:.1f} times as long")
    wrong = [f"board {r.name}: {r.length} moves, not {n}" for r, n in known if r.length != n]
    print(f"lengths compared: {len(known)}, different: {len(wrong)}")
    if wrong:
        sys.exit("\n".join(wrong))


if __name__ == "__main__":
    main()
