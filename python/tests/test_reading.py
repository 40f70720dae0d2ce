from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tilebase

# Down twice solves it, which slides the tiles 3 and 6.
GRID = [[1, 2, 0], [4, 5, 3], [7, 8, 6]]
FLAT = [1, 2, 0, 4, 5, 3, 7, 8, 6]
NEAR = [1, 0, 2, 4, 5, 3, 7, 8, 6]


def test_a_data_frame_gives_its_values_and_not_its_labels():
    assert tilebase.solve(pd.DataFrame(GRID)).moves == "DD"
    assert tilebase.solve(pd.DataFrame([[1, 2], [0, 3]], columns=["a", "b"])).moves == "R"
    assert tilebase.solve(pd.Series(FLAT, index=range(9, 0, -1))).moves == "DD"
    assert tilebase.solve(NEAR, goal=pd.DataFrame(GRID)).moves == "R"
    frame = pd.DataFrame([FLAT, NEAR])
    assert [result.length for result in tilebase.solve_many(frame)] == [2, 3]
    assert tilebase.heuristic(frame, "manhattan").tolist() == [2, 3]
    named = pd.DataFrame({"id": [7, 8], "board": ["120453786", "102453786"]})
    assert [result.length for result in tilebase.solve_many(named)] == [2, 3]
    assert tilebase.heuristic(named, "manhattan").tolist() == [2, 3]
    frames = [pd.DataFrame(GRID), pd.DataFrame(np.reshape(NEAR, (3, 3)))]
    assert [result.length for result in tilebase.solve_many(frames)] == [2, 3]
    assert tilebase.heuristic(frames, "manhattan").tolist() == [2, 3]


def test_a_column_of_a_frame_or_a_file(tmp_path):
    frame = pd.DataFrame({"start": ["120453786", "102453786"], "end": ["123456780"] * 2})
    frame.to_csv(tmp_path / "boards.csv")
    for boards in (frame, tmp_path / "boards.csv"):
        assert [r.length for r in tilebase.solve_many(boards, column="start")] == [2, 3]
        assert tilebase.heuristic(boards, "manhattan", column="start").tolist() == [2, 3]
        with pytest.raises(ValueError, match="no column is called `tiles`"):
            tilebase.solve_many(boards, column="tiles")


def test_numbers_are_never_taken_for_ids_or_sizes():
    for board in ([17, *FLAT], [123456708], [3, 3, *FLAT]):
        with pytest.raises(ValueError):
            tilebase.solve(board)
    assert tilebase.solve(["1 2 0", "4 5 3", "7 8 6"]).moves == "DD"


def test_pairs_and_positions():
    for pair in ((NEAR, GRID), np.array([NEAR, FLAT]), "102453786 120453786"):
        assert tilebase.solve(pair, pairs=True).moves == "R"
        assert tilebase.heuristic([pair], "manhattan", pairs=True).tolist() == [1]
        assert [result.moves for result in tilebase.solve_many([pair], pairs=True)] == ["R"]
    cells = np.argsort(FLAT)
    for board in (cells, cells + 1, " ".join(map(str, cells))):
        assert tilebase.solve(board, positions=True).moves == "DD"
        assert tilebase.solve_many([board], positions=True)[0].moves == "DD"
        assert tilebase.heuristic([board], "manhattan", positions=True).tolist() == [2]
    assert tilebase.solve(np.argsort(NEAR), goal=cells, positions=True).moves == "R"
    with pytest.raises(ValueError, match=r"\(board, goal\)"):
        tilebase.solve(GRID, pairs=True)
    with pytest.raises(ValueError, match="cannot be used"):
        tilebase.solve((NEAR, GRID), pairs=True, goal="first")


def test_a_goal_file_and_several_files(tmp_path):
    a, b = tmp_path / "a.txt", tmp_path / "b.txt"
    a.write_text("120453786")
    b.write_text("102453786\n123456780")
    for kind in (str, type(a)):
        assert tilebase.solve(NEAR, goal=kind(a)).moves == "R"
        results = tilebase.solve_many([kind(a), kind(b)])
        assert [(r.file, r.length) for r in results] == [(str(a), 2), (str(b), 3), (str(b), 0)]
    assert tilebase.solve_many(a)[0].file is None


def test_moves_as_numbers():
    result = tilebase.solve(GRID, moves="numbers", all=True)
    assert (result.moves, result.solutions) == ("3 6", ["3 6"])
    assert result.steps()[1].tolist() == [[1, 2, 3], [4, 5, 0], [7, 8, 6]]


def test_an_unused_heuristic_is_logged(caplog):
    tilebase.solve(GRID, algorithm="bfs")
    assert not caplog.text
    tilebase.solve(GRID, algorithm="bfs", heuristic="manhattan")
    assert "ignores `heuristic`" in caplog.text


def test_every_documented_form(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
    tables = page.split("| Form | Example |\n")[1:]
    for table, moves in zip(tables, ["RR", "L", "L"], strict=True):
        for row in table.split("\n\n")[0].splitlines()[1:]:
            form = row.split("`")[-2].replace("⏎", "\n")
            (tmp_path / "form").write_text(form)
            results = [tilebase.solve(form), *tilebase.solve_many(tmp_path / "form")]
            assert [result.moves for result in results] == [moves] * 2, form


def test_a_dict_or_a_frame_brings_its_goal():
    record = {"id": 7, "start": np.array(NEAR), "goal": GRID}
    assert (tilebase.solve(record).id, tilebase.solve(record).moves) == ("7", "R")
    frame = pd.DataFrame({"board": [NEAR, FLAT], "goal": [np.array(GRID), "last"]})
    assert [result.moves for result in tilebase.solve_many(frame)] == ["R", "DD"]


def test_another_blank():
    grid, goal = (np.array(GRID) - 1) % 9, np.arange(9)
    for board in (grid, grid.ravel().tolist(), " ".join(map(str, grid.ravel()))):
        result = tilebase.solve(board, blank=8, goal=goal, moves="numbers", known=[2, 5])
        assert (result.moves, result.blank, result.goal) == ("2 5", 8, "0 1 2/3 4 5/6 7 8")
        assert result.steps()[[0, -1]].reshape(2, 9).tolist() == [list(grid.ravel()), list(goal)]
        assert ">0</text>" in result.svg()
    assert tilebase.heuristic(grid[None], "manhattan", blank=8).tolist() == [2]
    assert tilebase.review(grid, [1, 1, 2, 5], blank=8, moves="numbers").mistakes[0].better == "2"
    assert tilebase.solve(np.array(GRID) - 1, moves="numbers").moves == "2 5"


def test_keep_going(tmp_path):
    (tmp_path / "boards").write_text("1 2 0 3\n1 1 3 0\nhello\n120453786\n")
    for boards in (tmp_path / "boards", [[1, 2, 0, 3], [1, 1, 3, 0], 5, GRID]):
        results = tilebase.solve_many(boards, keep_going=True)
        assert [result.length for result in results] == [1, None, None, 2]
        assert results[1].status == "invalid" and "tile 1 appears twice" in results[1].error
        assert results[0].error is None
    assert "`size`" in tilebase.solve("1 2 3 4 0 5", keep_going=True).error


def test_a_doubtful_reading_is_logged(caplog):
    assert tilebase.solve("120453786 # goal: first").moves == "DD"
    assert "give `goal`" in caplog.text
