"""Every pair of options, through the command and through Python."""

import itertools
import json
import os
import re
import signal

import pytest

import tilebase
from tilebase import _native
from tilebase._keywords import SolveKeywords

# It takes 12 single moves, and has one shortest solution.
BOARD = "1 2 3/5 0 6/7 8 4"
ALGORITHMS = ["ida", "astar", "bfs", "dfs", "weighted", "beam", "reduce", "textbook"]
OPTIONS = [
    *(("algorithm", name) for name in ALGORITHMS),
    *(("heuristic", name) for name in ("manhattan", "hamming", "3x3")),
    *(("moves", name) for name in ("tile", "numbers", "clicks")),
    ("metric", "multi"),
    ("only", "row"),
    ("colours", "rows"),
    ("time_limit", 60),
    ("total_time", 60),
    ("checkpoint", "saved"),
    ("all", True),
    ("first_moves", True),
    ("trace", True),
    ("counts", True),
    ("weight", 2),
    ("batch", 8),
    ("within", 10),
    ("node_limit", 10**6),
    ("width", 50),
]
# What an option that is accepted must show in the result.
EFFECTS = {
    "metric": lambda result: result.metric == "multi",
    "only": lambda result: result.only == [1, 2, 3] and result.length == 0,
    "colours": lambda result: result.colours == "rows",
    "checkpoint": lambda _: os.path.getsize("saved/tilebase.finished") > 0,
    "all": lambda result: result.solutions_complete and result.moves in result.solutions,
    "first_moves": lambda result: result.first_moves is not None,
    "trace": lambda result: result.iterations or result.length == 0,
    "counts": lambda result: not re.search(r"([LRUD])\1", result.moves),
}


def by_command(keywords, capfd):
    """The exit code, the results, and what went to stderr."""
    arguments = ["tilebase", "solve", BOARD, "--format", "json"]
    for name, value in keywords.items():
        arguments += ["--" + name.replace("_", "-")] + ([] if value is True else [str(value)])
    if (child := os.fork()) == 0:
        signal.alarm(60)
        os._exit(_native.run_command(arguments))
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return code, *capfd.readouterr()


def test_the_list_has_every_option_of_a_request():
    reading = {"goal", "size", "pairs", "positions", "column", "blank", "known", "keep_going"}
    machine = {"tables", "no_build", "threads", "memory", "disk"}
    assert {name for name, _ in OPTIONS} == SolveKeywords.__optional_keys__ - reading - machine


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a fork is far quicker than a new Python")
@pytest.mark.parametrize("first", OPTIONS, ids=str)
def test_both_accept_or_refuse_a_pair_alike_and_ignore_none(
    first, tmp_path, monkeypatch, capfd, caplog
):
    later = itertools.dropwhile(first.__ne__, OPTIONS)
    for nth, second in enumerate(own for own in later if own == first or own[0] != first[0]):
        keywords = dict([first, second])
        for front_end in ("command", "python"):
            (tmp_path / f"{front_end}-{nth}").mkdir()
        monkeypatch.chdir(tmp_path / f"command-{nth}")
        code, out, err = by_command(keywords, capfd)
        monkeypatch.chdir(tmp_path / f"python-{nth}")
        caplog.clear()
        try:
            result = tilebase.solve(BOARD, **keywords)
        except ValueError as refusal:
            assert (code, out) == (2, ""), keywords
            named = [name for name in keywords if name in str(refusal)]
            assert named and all(f"--{name.replace('_', '-')}" in err for name in named)
            assert "--" not in str(refusal)
            continue
        assert code == 0, (keywords, err)
        printed = json.loads(out)
        for key in ("status", "length", "lower_bound", "first_moves", "solutions_complete"):
            assert printed.get(key) == getattr(result, key), (keywords, key)
        assert all(EFFECTS[name](result) for name in keywords.keys() & EFFECTS), keywords
        is_blind = keywords.get("algorithm") in ("bfs", "dfs", "weighted", "reduce")
        warns = is_blind and "heuristic" in keywords
        assert ("ignores" in err, "ignores" in caplog.text) == (warns, warns), keywords
