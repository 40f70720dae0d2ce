import doctest
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import tilebase

# From Rosetta Code's "15 puzzle solver": 52 moves.
ROSETTA = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"


def test_lengths_steps_and_exact_tables_match_breadth_first_search(distances):
    boards = tilebase.generate(3, 300, seed=1)
    expected = [distances[tuple(board.ravel())] for board in boards]
    results = tilebase.solve_many(boards)
    assert [(r.status, r.length, r.lower_bound) for r in results] == [
        ("optimal", length, length) for length in expected
    ]
    for board, result in zip(boards, results):
        steps = result.steps()
        assert (steps[0] == board).all()
        assert [distances[tuple(s.ravel())] for s in steps] == list(range(result.length, -1, -1))
    assert tilebase.heuristic(boards).tolist() == expected
    assert tilebase.heuristic(boards.reshape(-1, 9), "3x3").tolist() == expected


def test_manhattan_matches_numpy():
    boards = tilebase.generate("4x5", 200, seed=2, goal="first")
    rows, cols = np.indices((4, 5))
    steps = np.abs(boards // 5 - rows) + np.abs(boards % 5 - cols)
    values = tilebase.heuristic(boards, "manhattan", goal="first")
    assert (values == (steps * (boards > 0)).sum(axis=(1, 2))).all()


def test_a_changed_partition_file_is_read_again(tmp_path):
    file, board = tmp_path / "mine.toml", "8 6 7/2 5 4/3 0 1"
    values = []
    for grid in ("A../.../.._", "AAA/AAA/AA_"):
        file.write_text(f'size = "3x3"\n[[partition]]\ngrid = "{grid}"')
        values.append(tilebase.heuristic([board], file)[0])
    assert values == [21, 31]


def test_generate():
    boards = tilebase.generate((3, 4), 50, seed=3)
    assert boards.shape == (50, 3, 4) and boards.flags.writeable
    assert (np.sort(boards.reshape(50, -1)) == np.arange(12)).all()
    assert (boards[:5] == tilebase.generate("3x4", 5, seed=3)).all()
    assert (tilebase.generate(5) != tilebase.generate(5)).any()
    assert {r.length for r in tilebase.solve_many(tilebase.generate(5, 20, seed=1, walk=4))} == {4}
    with pytest.raises(ValueError, match="count must be"):
        tilebase.generate(3, -1)


def test_empty_batches():
    nothing = tilebase.generate(3, 0)
    assert tilebase.solve_many(nothing) == []
    assert tilebase.heuristic(nothing).shape == (0,)


def test_statuses():
    assert tilebase.solve(ROSETTA, heuristic="5-5-5").length == 52
    unsolvable = tilebase.solve("2 1 3/4 5 6/7 8 0")
    assert (unsolvable.status, unsolvable.length, unsolvable.moves) == ("unsolvable", None, None)
    assert unsolvable.reachable_goals == ["snail"]
    hurried = tilebase.solve(tilebase.generate(8, seed=1)[0], time_limit=0)
    assert hurried.status == "solved" and hurried.lower_bound < hurried.length
    assert tilebase.solve(ROSETTA, algorithm="bfs", memory="20MB").status == "unfinished"
    with pytest.raises(ValueError, match="unsolvable"):
        tilebase.heuristic(["2 1 3/4 5 6/7 8 0"])


def test_all_solutions_as_the_tiles_move():
    result = tilebase.solve([[0, 3], [2, 1]], all=True, moves="tile")
    assert sorted(result.solutions) == ["LURDLU", "ULDRUL"] and result.solutions_complete
    assert result.moves in result.solutions
    assert result.steps()[-1].tolist() == [[1, 2], [3, 0]]


def test_a_checkpoint_gives_its_results_again_and_refuses_other_boards(tmp_path):
    boards = tilebase.generate(3, 5, seed=4)
    first = tilebase.solve_many(boards, checkpoint=tmp_path)
    again = tilebase.solve_many(boards, checkpoint=tmp_path)
    assert [(r, r.expanded) for r in again] == [(r, r.expanded) for r in first]
    with pytest.raises(ValueError, match="other boards"):
        tilebase.solve_many(boards[:4], checkpoint=tmp_path)


def test_builds_are_logged_and_can_be_forbidden(tmp_path, caplog):
    with pytest.raises(OSError, match="missing"):
        tilebase.solve(ROSETTA, heuristic="5-5-5", tables=tmp_path, no_build=True)
    tilebase.heuristic([ROSETTA], "5-5-5", tables=tmp_path)
    assert f"tables in {tmp_path}" in caplog.text


def test_a_result_draws_itself_and_can_be_pickled():
    for board, caption in [("123456078", "2 moves"), ("213456780", "unsolvable")]:
        result = pickle.loads(pickle.dumps(tilebase.solve(board, moves="tile")))
        texts = ElementTree.fromstring(result._repr_svg_()).findall(".//{*}text")
        assert [text.text for text in texts] == [caption, *"12345678"]


def test_the_examples_in_the_docs():
    manual = Path(__file__).parents[2] / "docs" / "python.md"
    for outcome in (doctest.testmod(tilebase), doctest.testfile(manual, module_relative=False)):
        assert outcome.attempted > 0 and outcome.failed == 0
