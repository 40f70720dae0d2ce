"""What is timed. Options have the command line's names."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

Options = Mapping[str, str | int | float | bool]

# In an option, this stands for an empty folder.
SCRATCH = "{scratch}"
EVERYWHERE = ("cli", "rust", "python", "javascript")
NATIVE = ("cli", "rust", "python")
CLI = ("cli",)


@dataclass(frozen=True)
class Input:
    size: str
    count: int = 1
    """Of random boards."""
    options: Options = field(default_factory=dict)
    weight: float = 1
    """The work that each of them needs, against the case's other inputs."""

    @property
    def amount(self) -> float:
        return self.count * self.weight


@dataclass(frozen=True)
class Case:
    name: str
    work: str
    """A command, or a function of the drivers."""
    inputs: tuple[Input, ...]
    options: Options = field(default_factory=dict)
    interfaces: tuple[str, ...] = EVERYWHERE
    rests_on: Options | None = None
    """The options of the plain solve that is its yardstick."""
    tables: tuple[Options, ...] = ()
    """What is built for its size beforehand."""

    def scaled(self, scale: float) -> "Case":
        if len({own.count for own in self.inputs}) == 1:
            return self
        large = self.inputs[1]
        return replace(self, inputs=boards(large.size, max(round(large.count * scale), 2)))


def boards(size: str, large: int) -> tuple[Input, ...]:
    return Input(size), Input(size, large), Input(size, 10 * large)


def solve(
    name: str, inputs: tuple[Input, ...], options: Options, interfaces: tuple[str, ...] = EVERYWHERE
) -> Case:
    """A solve with the default tables, against one with no options."""
    return Case(f"solve {name}", "solve", inputs, options, interfaces, {}, DEFAULT)


def variant(name: str, inputs: tuple[Input, ...], options: Options) -> Case:
    """A solve that has tables of its own."""
    return replace(solve(name, inputs, options), tables=({}, options))


def limited(name: str, inputs: tuple[Input, ...], options: Options) -> Case:
    """A solve that needs no tables, and has no plain one to be held against."""
    return Case(f"solve {name}", "solve", inputs, options)


DEFAULT: tuple[Options, ...] = ({},)
# These are solved so fast that reading, writing and the interface itself show.
EASY = boards("3x3", 2000)
FEW_EASY = boards("3x3", 100)
FIFTEEN = boards("4x4", 100)
# A solution's length grows with the cube of the side.
SIDES = tuple(Input(f"{side}x{side}", 10, weight=side**3) for side in (6, 30, 64))
GROUPS = tuple(
    Input("5x5", options={"tiles": ",".join(tiles)}, weight=math.perm(25, len(tiles)))
    for tiles in ("12", "12367", "123678")
)
CENSUSES = (Input("2x3", weight=360), Input("3x3", weight=181_440), Input("2x5", weight=1_814_400))
DEPTHS = tuple(Input("4x4", options={"depth": depth}, weight=2**depth) for depth in (4, 18, 21))
# Fewer boards are solved too soon to time. So a yardstick is the solve of so many, scaled down.
PLAIN_BOARDS = {"3x3": 20_000, "4x4": 3000}
REDUCE: Options = {"algorithm": "reduce"}

CASES = [
    Case("solve 3x3", "solve", EASY, tables=DEFAULT),
    Case("solve 4x4", "solve", boards("4x4", 300), tables=DEFAULT),
    Case("solve one by one", "solve-each", EASY, {}, ("rust", "python"), {}, DEFAULT),
    *(
        solve(f"--format {name}", EASY, {"format": name}, CLI)
        for name in ("text", "csv", "contest")
    ),
    solve("--moves numbers", EASY, {"moves": "numbers"}),
    solve("--moves clicks", EASY, {"moves": "clicks"}),
    solve("--counts", EASY, {"counts": True}, NATIVE),
    solve("--steps", EASY, {"steps": True}, CLI),
    solve("--trace", EASY, {"trace": True}, NATIVE),
    solve("--keep-going", EASY, {"keep-going": True}, NATIVE),
    replace(variant("--goal snail", EASY, {"goal": "snail"}), interfaces=("cli", "python")),
    solve("--checkpoint", FIFTEEN, {"checkpoint": SCRATCH}, NATIVE),
    solve("--total-time", FIFTEEN, {"total-time": 60}, NATIVE),
    solve("--time-limit", FIFTEEN, {"time-limit": 1}),
    solve("--within", FIFTEEN, {"within": 10}),
    solve("--all", boards("4x4", 30), {"all": True}),
    solve("--first-moves", FIFTEEN, {"first-moves": True}),
    variant("--metric multi", boards("4x4", 4), {"metric": "multi"}),
    variant("--only fringe", FIFTEEN, {"only": "fringe"}),
    variant("--colours rows", FIFTEEN, {"colours": "rows"}),
    solve("--algorithm ida", FIFTEEN, {"algorithm": "ida"}),
    solve("--weight", FIFTEEN, {"algorithm": "astar", "weight": 2}, NATIVE),
    *(
        solve(f"--algorithm {name}", FEW_EASY, {"algorithm": name}, NATIVE)
        for name in ("astar", "textbook", "weighted")
    ),
    *(
        solve(f"--algorithm {name}", boards("3x3", 8), {"algorithm": name}, NATIVE)
        for name in ("bfs", "dfs")
    ),
    limited("--algorithm beam", boards("7x7", 3), {"algorithm": "beam", "width": 500}),
    limited("--algorithm reduce", boards("10x10", 500), REDUCE),
    limited("by side", SIDES, REDUCE),
    limited("--node-limit 20x20", boards("20x20", 2), {"node-limit": 200_000}),
    limited("--only 1,2,3 30x30", boards("30x30", 2), {"only": "1,2,3", "node-limit": 100_000}),
    Case("check", "check", EASY, {}, CLI, {}, DEFAULT),
    Case("check by side", "check", SIDES, {}, CLI, REDUCE),
    Case("check --optimal", "check", FIFTEEN, {"optimal": True}, CLI, {}, DEFAULT),
    Case("review 3x3", "review", FEW_EASY, rests_on={}, tables=DEFAULT),
    Case("review 4x4", "review", boards("4x4", 2), rests_on={}, tables=DEFAULT),
    Case("generate", "generate", boards("4x4", 50_000)),
    Case("generate --walk", "generate", boards("4x4", 10_000), {"walk": 100}),
    Case("generate --distance", "generate", FIFTEEN, {"distance": 45}, rests_on={}, tables=DEFAULT),
    Case("generate --about", "generate", boards("7x7", 2), {"about": 60}),
    Case("evaluate", "evaluate", boards("4x4", 50_000), {}, ("rust", "python"), tables=DEFAULT),
    Case("label", "label", EASY, {}, ("python",), {}, DEFAULT),
    Case("census", "census", CENSUSES, {}, NATIVE),
    Case("census --metric multi", "census", CENSUSES, {"metric": "multi"}, NATIVE),
    Case("census --depth", "census", DEPTHS, {}, NATIVE),
    Case("estimate", "estimate", boards("4x4", 30), {}, ("cli", "rust"), {}, DEFAULT),
    Case("compare", "compare", boards("4x4", 10), {"heuristic": "6-6-3"}, NATIVE, {}, DEFAULT),
    Case("split, work, merge", "job", FIFTEEN, {}, CLI, {}, DEFAULT),
    Case("build", "build", GROUPS, {"tables": SCRATCH}, ("cli", "rust")),
    Case("Pattern.distances", "distances", GROUPS, {}, ("python",)),
    *(
        Case(f"tables {name}", f"tables {name}", GROUPS, {"tables": SCRATCH}, CLI)
        for name in ("list", "verify", "pack")
    ),
    Case("tune", "tune", (Input("3x3"),), {"memory": "1MB"}, CLI),
    Case("bench", "bench", (Input("5x5"),), {}, CLI, tables=DEFAULT),
]
