"""The commands that do a job through each interface."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from .cases import Options

HERE = Path(__file__).parent
Command = list[str]


@dataclass(frozen=True)
class Job:
    work: str
    size: str
    count: int
    seed: int
    options: Options
    boards: Path
    """The random boards of that size, count and seed."""
    answers: Path
    """A solution of each, far from shortest."""
    scratch: Path

    def json(self) -> str:
        return json.dumps(vars(self), default=str)


def flags(options: Options) -> Command:
    return [
        f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()
    ]


@dataclass(frozen=True)
class Interface(ABC):
    name: ClassVar[str]
    build: Path

    @abstractmethod
    def commands(self, job: Job) -> list[Command]: ...


class CommandLine(Interface):
    name = "cli"

    def commands(self, job: Job) -> list[Command]:
        boards, answers, folder = str(job.boards), str(job.answers), str(job.scratch / "job")
        size = f"--size={job.size}"
        options = dict(job.options)
        if job.work in ("solve", "check", "review", "estimate", "compare", "census"):
            options.setdefault("format", "json")
        if job.work.startswith("tables"):
            del options["tiles"]
        commands = {
            "solve": [["solve", boards]],
            "check": [["check", boards, answers]],
            "review": [["check", "--per-move", boards, answers]],
            "generate": [["generate", size, f"--count={job.count}", f"--seed={job.seed}"]],
            "estimate": [["estimate", boards]],
            "compare": [["compare", boards]],
            "job": [
                ["split", "--shares=1", folder, boards],
                ["work", "--share=1", folder],
                ["merge", folder],
            ],
            "tables pack": [["tables", "pack", str(job.scratch / "archive")]],
            "bench": [["bench"]],
        }.get(job.work, [[*job.work.split(), size]])
        return [[str(self.build), *command, *flags(options)] for command in commands]


class Rust(Interface):
    name = "rust"

    def commands(self, job: Job) -> list[Command]:
        return [[str(self.build), job.json()]]


class Python(Interface):
    name = "python"

    def commands(self, job: Job) -> list[Command]:
        return [[str(self.build), str(HERE / "driver.py"), job.json()]]


class JavaScript(Interface):
    name = "javascript"

    def commands(self, job: Job) -> list[Command]:
        return [["node", str(HERE / "driver.mjs"), str(self.build), job.json()]]
