"""Makes the inputs of a case, and measures the processes that work on them."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from .cases import PLAIN_BOARDS, SCRATCH, Case, Input, Options
from .interfaces import Command, Interface, Job, flags

NEEDS_BOARDS = ("solve", "solve-each", "label", "check", "review", "estimate", "compare", "job")
NEEDS_ANSWERS = ("check", "review")


class Refused(Exception):
    """A build failed, and its error output starts with this."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    bytes: int


@dataclass(frozen=True)
class Row:
    case: Case
    interface: str
    costs: tuple[Cost, ...] = ()
    refusal: str = ""
    fastest: float | None = None
    """The least `bulk` of any interface."""
    plain: float | None = None
    """The `bulk` of the solve that it rests on, through the same interface."""

    @property
    def bulk(self) -> float:
        """The time of the largest input, less that of starting up and loading tables."""
        start = self.costs[0].seconds if len(self.costs) > 1 else 0
        return max(self.costs[-1].seconds - start, 1e-3)


@dataclass
class Bench:
    cli: Path
    scratch: Path
    tables: Path
    seed: int
    threads: int
    counts_cpu: bool
    known: dict[str, Cost] = field(default_factory=dict)
    """Many cases rest on the same solves."""

    def rows(self, case: Case, interfaces: list[Interface]) -> list[Row]:
        interfaces = [own for own in interfaces if own.name in case.interfaces]
        for options in case.tables if interfaces else ():
            # If this fails, the case will say why.
            self.prepare(["build", f"--size={case.inputs[0].size}", *flags(options)])
        rows = [self.row(case, interface) for interface in interfaces]
        fastest = min((row.bulk for row in rows if row.costs), default=None)
        return [replace(row, fastest=fastest) for row in rows]

    def row(self, case: Case, interface: Interface) -> Row:
        try:
            costs = tuple(self.cost(case, own, interface) for own in case.inputs)
        except Refused as refusal:
            return Row(case, interface.name, refusal=str(refusal))
        return Row(case, interface.name, costs, plain=self.plain(case, interface))

    def plain(self, case: Case, interface: Interface) -> float | None:
        if case.rests_on is None:
            return None
        small, own = case.inputs[0], case.inputs[-1]
        enough = replace(own, count=max(own.count, PLAIN_BOARDS.get(own.size, 0)))
        row = self.row(Case("", "solve", (small, enough), case.rests_on), interface)
        share = (own.amount - small.amount) / (enough.amount - small.amount)
        return share * row.bulk if row.costs else None

    def cost(self, case: Case, given: Input, interface: Interface) -> Cost:
        key = repr((case.work, case.options, given, interface))
        if key not in self.known:
            with tempfile.TemporaryDirectory(dir=self.scratch) as scratch:
                job = self.job(case, given, Path(scratch))
                costs = [self.measure(command) for command in interface.commands(job)]
            seconds = sum(own.seconds for own in costs)
            self.known[key] = Cost(seconds, max(own.bytes for own in costs))
        return self.known[key]

    def job(self, case: Case, given: Input, scratch: Path) -> Job:
        stated: Options = {"threads": self.threads, **case.options, **given.options}
        options = {name: str(scratch) if own == SCRATCH else own for name, own in stated.items()}
        goal = {name: own for name, own in options.items() if name == "goal"}
        boards = self.scratch / f"{given.size}-{given.count}{''.join(flags(goal))}.txt"
        answers = boards.with_suffix(".answers")
        if case.work in NEEDS_BOARDS and not boards.exists():
            drawn = {"size": given.size, "count": given.count, "seed": self.seed, **goal}
            self.prepare(["generate", *flags(drawn)], boards)
        if case.work in NEEDS_ANSWERS and not answers.exists():
            self.prepare(["solve", str(boards), "--algorithm=reduce", "--format=json"], answers)
        if case.work.startswith("tables"):
            self.prepare(["build", *flags(options)])
        return Job(case.work, given.size, given.count, self.seed, options, boards, answers, scratch)

    def prepare(self, arguments: Command, output: Path = Path(os.devnull)) -> None:
        with output.open("w") as file:
            subprocess.run(
                [self.cli, *arguments],
                stdout=file,
                stderr=subprocess.DEVNULL,
                env=self.environment(),
                check=False,
            )

    def environment(self) -> dict[str, str]:
        # Nothing is built unasked, which would fall to whichever case came first.
        return {**os.environ, "TILEBASE_TABLES": str(self.tables), "TILEBASE_DISK": "0"}

    def measure(self, command: Command) -> Cost:
        with tempfile.TemporaryFile("w+") as errors:
            started = time.perf_counter()
            process = subprocess.Popen(
                command, stdout=subprocess.DEVNULL, stderr=errors, env=self.environment()
            )
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode != 0:
                errors.seek(0)
                raise Refused(errors.readline().strip() or f"exit code {process.returncode}")
        seconds = usage.ru_utime + usage.ru_stime if self.counts_cpu else elapsed
        return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
