import doctest
import pickle
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest

import tilebase


def test_labels_match_breadth_first_search(distances, capsys):
    boards = tilebase.generate(3, 64, distance=range(32), seed=1)
    unsolvable = [[[2, 1, 3], [4, 5, 6], [7, 8, 0]]]
    labels = tilebase.label(np.vstack([boards, unsolvable]), first_moves=True, progress=True)
    assert labels["length"].tolist() == labels["lower_bound"].tolist() == [*range(32)] * 2 + [-1]
    assert labels["optimal"].tolist() == [True] * 64 + [False]
    for board, firsts in zip(boards, labels["first_moves"]):
        blank, nearer = np.argwhere(board == 0)[0], []
        for step in [(-1, 0), (0, -1), (0, 1), (1, 0)]:
            after, cell = board.copy(), tuple((blank + step).clip(0, 2))
            after[tuple(blank)], after[cell] = board[cell], 0
            nearer.append(distances[tuple(after.ravel())] < distances[tuple(board.ravel())])
        assert firsts.tolist() == nearer
    assert "65/65 boards" in capsys.readouterr().err
    assert tilebase.label([]).keys() == {"distance", "length", "lower_bound", "optimal"}


def test_a_solver_keeps_its_keywords_and_takes_limits_for_a_call():
    solver = pickle.loads(pickle.dumps(tilebase.Solver(goal="first", moves="tile", counts=True)))
    assert solver.solve("120345678").moves == "R2"
    assert solver.solve_many(["120345678"], counts=False)[0].moves == "RR"
    large = tilebase.generate(8, seed=1, goal="first")
    assert not solver.label(large, time_limit=0)["optimal"].any()
    with pytest.raises(ValueError, match="threads"):
        tilebase.Solver(threads=0)


def test_results_come_before_the_input_ends_and_before_a_hard_board():
    endless = (tilebase.generate(3, distance=n % 9, seed=n)[0] for n in count())
    assert [r.length for r in islice(tilebase.solve_iter(endless), 12)] == [*range(9), 0, 1, 2]
    boards = ["123456078", tilebase.generate(5, seed=1)[0]]
    results = tilebase.solve_iter(boards, algorithm="ida", heuristic="hamming")
    assert next(results).moves == "RR"
    del results
    with pytest.raises(ValueError, match=r"^boards\[5\]"):
        list(tilebase.solve_iter(iter(["123456078"] * 5 + ["113456078"])))


def test_a_review():
    review = tilebase.review("123456078", [7, 5, 5, 8], moves="numbers")
    assert (review.distances, review.solution.moves) == ([2, 1, 2, 1, 0], "7 8")
    assert review.mistakes == [tilebase.Mistake(move=2, played="5", lost=2, better="8")]
    assert "move 2: 2 lost" in review.svg()


def test_scrambles_known_solutions_first_moves_and_traces():
    board = tilebase.generate(3, scramble="L2U")
    assert board.tolist() == [[[1, 2, 3], [0, 5, 6], [4, 7, 8]]]
    assert (tilebase.generate(3, undo="ULL", moves="tile") == board).all()
    with pytest.raises(ValueError, match="do not end at the goal"):
        tilebase.solve(board[0], known="DR")
    result = tilebase.solve("023156478", metric="multi", first_moves=True, counts=True)
    assert (result.first_moves, result.moves, len(result.steps())) == ("D2", "D2R2", 3)
    result = tilebase.solve("867254301", algorithm="textbook", heuristic="manhattan", trace=True)
    assert [one.bound for one in result.iterations] == list(range(21, 32, 2))
    assert sum(one.generated for one in result.iterations) == result.generated


@pytest.mark.parametrize("board", ["1 2 3/4 5 6/0 7 8", [1, 2, 3, 0], np.arange(9).reshape(3, 3)])
def test_one_board_is_not_taken_for_several(board):
    with pytest.raises((ValueError, TypeError), match="this is one board"):
        tilebase.heuristic(board, "manhattan")


def test_arrays_give_what_lists_do():
    boards = tilebase.generate("3x4", 50, seed=1)
    expected = tilebase.heuristic(boards.tolist(), "linear-conflict")
    for same in (boards.astype(np.int64), np.asfortranarray(boards), np.where(boards, boards, -1)):
        assert (tilebase.heuristic(same, "linear-conflict") == expected).all()
    boards[7, 0, 0] = boards[7, 0, 1]
    with pytest.raises(ValueError, match=r"^boards\[7\]: .* appears twice"):
        tilebase.heuristic(boards, "manhattan")


def test_messages_name_keywords():
    with pytest.raises(ValueError, match="say which with `size`$"):
        tilebase.solve(list(range(12)))
    with pytest.raises(ValueError, match='^algorithm="bfs" cannot be used with metric="multi"$'):
        tilebase.solve("123456078", algorithm="bfs", metric="multi")


def test_the_recipes():
    page = Path(__file__).parents[2] / "docs" / "recipes.md"
    outcome = doctest.testfile(page, module_relative=False)
    assert outcome.attempted > 0 and outcome.failed == 0


def test_a_review_keeps_its_animation_when_pickled():
    review = tilebase.review("1 2 3/4 5 6/0 7 8", "RUDR")
    copy = pickle.loads(pickle.dumps(review))
    assert review.svg().startswith("<svg") and copy.svg() == review.svg() == review._repr_svg_()
