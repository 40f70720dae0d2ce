from pathlib import Path

import numpy as np
import pytest

import tilebase

GOAL = "A A A/B B B/C C _"
CORNER = "0 2 3/1 5 6/4 7 8"


def cells(board: str) -> list[list[str]]:
    return [row.split() for row in board.split("/")]


@pytest.mark.parametrize(
    "colours",
    [
        "rows",
        "AAA/BBB/CC_",
        cells(GOAL),
        np.array(cells(GOAL)),
        [[1, 1, 1], [2, 2, 2], [3, 3, None]],
    ],
)
def test_colours_in_any_form(colours: object) -> None:
    result = tilebase.solve("3 1 2/6 5 4/8 0 7", colours=colours)
    assert (result.status, result.moves) == ("optimal", "R")
    assert result.colours and "hsl(" in result.svg()


def test_every_function_takes_colours(tmp_path: Path) -> None:
    grid = tmp_path / "grid.csv"
    grid.write_text("A,A,A\nB,B,_\n")
    boards = tilebase.generate(count=3, colours=grid, distance=6, seed=1)
    assert tilebase.label(boards.reshape(3, 6), colours=grid)["distance"].tolist() == [6] * 3
    assert tilebase.heuristic(boards, colours=grid).max() <= 6
    assert tilebase.census(colours=grid).counts.sum() == 60
    assert tilebase.review("3 1 2/5 0 4", "R", colours=grid).distances == [1, 0]
    assert tilebase.solve(CORNER).colours is None


@pytest.mark.parametrize("form", [str, cells, lambda board: np.array(cells(board))])
@pytest.mark.parametrize(
    "board, goal", [("A A A/B B B/_ C C", GOAL), ("1 1 1/0 2 2", "1 1 1/2 2 0")]
)
def test_labels_are_read_and_written_back(form, board: str, goal: str) -> None:
    result = tilebase.solve(form(board), goal=form(goal), moves="clicks", metric="multi")
    assert (result.board, result.goal, result.length) == (board, goal, 1)
    assert result.steps().astype(str).tolist() == [cells(board), cells(goal)]
    assert result.svg().startswith("<svg")
    assert tilebase.solve((form(board), form(goal)), pairs=True).moves == "RR"
    assert tilebase.solve({"board": form(board), "goal": form(goal)}).moves == "RR"
    made = tilebase.generate(goal=form(goal), scramble="LL")
    assert made.astype(str).tolist() == [cells(board)]
    assert made.dtype.kind == ("U" if "_" in goal else "i")
    assert tilebase.solve_many(made, goal=goal)[0].board == board


def test_a_repeat_that_the_goal_lacks_says_how_to_ask() -> None:
    with pytest.raises(ValueError, match="give a `goal` that repeats them too.*`colours`"):
        tilebase.solve([[1, 1], [2, 0]])
    with pytest.raises(ValueError, match="tile A appears 3 times in the goal, and 4 times"):
        tilebase.solve("A A A/A B B/C C _", goal=GOAL)


def test_clicks() -> None:
    solver = tilebase.Solver(metric="multi", moves="clicks")
    result = solver.solve(CORNER, known=[4, 8])
    assert (result.moves, len(result.steps())) == ("4 8", 3)
    assert solver.review(CORNER, [3, 2, 4, 8]).mistakes[0].played == "3"
    with pytest.raises(ValueError, match="move 2 is of no tile in line with the blank"):
        solver.review(CORNER, [4, 6])
    made = tilebase.generate(3, scramble=[7, 1], moves="clicks")
    assert made.ravel().tolist() == [0, 2, 3, 1, 5, 6, 4, 7, 8]


def test_boards_of_about_a_length() -> None:
    boards = tilebase.generate("3x4", 3, about=20, seed=1)
    assert all(16 <= one.length <= 20 for one in tilebase.solve_many(boards))
    with pytest.raises(ValueError, match="only one of"):
        tilebase.generate(4, about=20, distance=20)
