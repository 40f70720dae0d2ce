"""A caller's heuristic, comparisons and patterns."""

import gc
import os
import pickle
import signal
import time
from xml.etree import ElementTree

import numpy as np
import pandas
import pytest

import tilebase

# Board 12 of Korf (1985).
KORF_12 = "14,1,9,6,4,8,12,5,7,2,3,0,10,11,13,15"
SEARCHES = ["astar", "ida", "beam", "textbook"]


def manhattan(boards):
    """To the goal `first`."""
    assert boards.dtype == np.int16 and boards.ndim == 3
    rows, cols = np.indices(boards.shape[1:])
    steps = abs(boards // boards.shape[2] - rows) + abs(boards % boards.shape[2] - cols)
    return (steps * (boards != 0)).sum(axis=(1, 2))


@pytest.mark.parametrize("algorithm", SEARCHES)
def test_a_function_searches_as_the_built_in_does_and_proves_nothing(algorithm):
    keywords = {"goal": "first", "algorithm": algorithm, "threads": 1}
    keywords |= {"batch": 1} if algorithm == "astar" else {}
    for board in tilebase.generate("3x3", 3, seed=1, goal="first"):
        own, built_in = (
            tilebase.solve(board, heuristic=one, **keywords) for one in (manhattan, "manhattan")
        )
        assert (own.length, own.expanded) == (built_in.length, built_in.expanded)
        assert (own.generated, own.status) == (built_in.generated, "solved")


def test_a_function_is_given_many_boards_at_a_time():
    sizes = []

    def noted(boards):
        sizes.append(len(boards))
        return manhattan(boards).astype(np.float32)[:, None]

    assert tilebase.solve(KORF_12, goal="first", algorithm="astar", heuristic=noted).length == 45
    assert np.mean(sizes) > 100


class Mine(Exception):
    pass


def failing(_):
    raise Mine("no model")


@pytest.mark.parametrize("algorithm", SEARCHES)
@pytest.mark.parametrize(
    "function, kind, text",
    [
        (failing, Mine, "no model"),
        (lambda boards: np.full(len(boards), np.nan), ValueError, "gave NaN"),
        (lambda boards: np.ones(len(boards) + 1), ValueError, "must give 1 numbers"),
        (lambda boards: None, ValueError, "shape"),
        (lambda boards: ["far"] * len(boards), ValueError, "far"),
    ],
)
def test_a_faulty_function_ends_the_call(algorithm, function, kind, text):
    with pytest.raises(kind, match=text):
        tilebase.solve(KORF_12, goal="first", algorithm=algorithm, heuristic=function)
    with pytest.raises(kind, match=text):
        tilebase.compare(["1 2 3/5 0 6/7 8 4"], {"mine": function})
    assert tilebase.solve("1 2 3/4 5 6/0 7 8").length == 2


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_and_dropped_results_stop_a_search_on_a_function():
    calls = []

    def endless(boards):
        calls.append(len(boards))
        if len(calls) == 5:
            os.kill(os.getpid(), signal.SIGINT)
        return np.ones(len(boards))

    with pytest.raises(KeyboardInterrupt):
        tilebase.solve(KORF_12, goal="first", algorithm="ida", heuristic=endless)
    results = tilebase.solve_iter([KORF_12], goal="first", algorithm="ida", heuristic=endless)
    before = len(calls)
    while len(calls) < before + 5:
        time.sleep(0.001)
    del results
    gc.collect()
    after = len(calls)
    time.sleep(0.05)
    assert len(calls) == after


def test_a_function_needs_a_search_that_takes_one():
    with pytest.raises(ValueError, match="needs algorithm="):
        tilebase.solve(KORF_12, goal="first", heuristic=manhattan)


def test_a_comparison_is_a_frame_and_a_plot():
    boards = tilebase.generate("3x3", 30, seed=2, goal="first")
    heuristics = {
        "plain": "manhattan",
        "same <b>&_%": manhattan,
        "high": lambda boards: manhattan(boards) + 8.5,
        "fours": [[1, 2, 4, 5], np.array([3, 6, 7, 8])],
    }
    found = tilebase.compare(boards, heuristics, goal="first")
    frame = pandas.DataFrame(found).set_index("heuristic")
    over = (manhattan(boards) + 8.5 > tilebase.label(boards, goal="first")["distance"]).sum()
    assert frame.overestimates.tolist() == [0, 0, over, 0] and 0 < over < 30
    assert frame.expanded["fours"] < frame.expanded["plain"] == frame.expanded["same <b>&_%"]
    assert frame.mean_h["high"] == pytest.approx(manhattan(boards).mean() + 8.5)
    assert "same <b>&_%" in "".join(ElementTree.fromstring(found._repr_svg_()).itertext())
    assert r"| same \<b\>\&\_% |" in found.markdown()
    assert r"same \textless{}b\textgreater{}\&\_\% &" in found.latex()
    assert pickle.loads(pickle.dumps(found)).svg() == found.svg()

    rows = pandas.DataFrame(tilebase.compare(boards, heuristics, goal="first", per_board=True))
    assert len(rows) == 120 and rows.overestimates.sum() == over
    solves = tilebase.compare([KORF_12], {"m": "manhattan"}, goal="first", algorithm="textbook")
    assert (solves["generated"], solves["mean_length"]) == ([546_344], [45])
    with pytest.raises(ValueError, match="`odd` must be a name"):
        tilebase.compare(boards, {"odd": 7}, goal="first")


def test_a_pattern_ranks_both_ways_and_agrees_with_the_solver():
    pattern = tilebase.Pattern("2x4", range(1, 8))
    distances = pattern.distances()
    gc.collect()
    assert distances.dtype == np.uint8 and len(distances) == len(pattern) == 40_320
    boards = pattern.unrank(np.arange(0, len(pattern), 37))
    assert (pattern.rank(boards) == np.arange(0, len(pattern), 37)).all()
    assert (tilebase.label(boards)["distance"].astype(np.uint8) == distances[::37]).all()

    pair = pickle.loads(pickle.dumps(tilebase.Pattern(3, [2, 1], goal="first")))
    index = pair.rank(["0 2 1/3 4 5/6 8 7"])
    assert pair.unrank(index).tolist() == [[[0, 2, 1], [-1, -1, -1], [-1, -1, -1]]]
    assert pair.distances()[index].tolist() == [4]
    with pytest.raises(IndexError):
        pair.unrank([len(pair)])
    with pytest.raises(ValueError, match=r"boards\[0\]"):
        pair.rank(np.full((1, 3, 3), -1))
    with pytest.raises(ValueError, match="of memory"):
        tilebase.Pattern("5x5", range(1, 8)).distances(memory="1GB")


def test_images_of_the_goal_and_a_census_to_a_depth():
    assert tilebase.generate("2x3", pattern="reversed").tolist() == [[[5, 4, 3], [2, 1, 0]]]
    assert tilebase.census("4x4", depth=4).counts.tolist() == [1, 2, 4, 10, 24]
