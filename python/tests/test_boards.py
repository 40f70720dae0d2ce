from itertools import permutations

import numpy as np
import pytest

import tilebase

GRID = [[1, 2, 3], [4, 5, 6], [0, 7, 8]]


@pytest.mark.parametrize(
    "board",
    [
        GRID,
        "1 2 3/4 5 6/0 7 8",
        "123456078",
        "\ufeff1 2 3\r\n4 5 6\r\n_ 7 8\r\n",
        (1, 2, 3, 4, 5, 6, 0, 7, 8),
        [1, 2, 3, 4, 5, 6, 9, 7, 8],
        [1, 2, 3, 4, 5, 6, -1, 7, 8],
        [[1, 2, 3], [4, 5, 6], [None, 7, 8]],
        list("123456x78"),
        np.array(GRID),
        np.array(GRID, dtype=np.uint8).ravel(),
        np.array(GRID, dtype=np.float32),
        np.asfortranarray(GRID, dtype=">i2"),
        list(np.array(GRID)),
        list(np.array(GRID, dtype=np.float32).ravel()),
    ],
)
def test_every_form_is_the_same_board(board):
    result = tilebase.solve(board)
    assert (result.board, result.moves) == ("1 2 3/4 5 6/0 7 8", "RR")


@pytest.mark.parametrize(
    ("board", "keywords", "size", "moves"),
    [
        ([[1, 0, 2]], {}, "1x3", "R"),
        ([[1], [0], [2]], {}, "3x1", "D"),
        ([1, 2, 3, 4, 0, 5], {"size": (2, 3)}, "2x3", "R"),
        ([1, 2, 3, 4, 0, 5], {"size": "3x2"}, "3x2", "R"),
        ([1, 2, 0, 3], {"size": 2}, "2x2", "R"),
        ([1, 0, 2, 3, 4, 5], {"goal": np.arange(6).reshape(2, 3)}, "2x3", "L"),
        ([1, 0, 2, 3], {"goal": "first"}, "2x2", "L"),
        ("# goal: first\n1 0 2 3", {}, "2x2", "L"),
    ],
)
def test_sizes_and_goals(board, keywords, size, moves):
    result = tilebase.solve(board, **keywords)
    assert (result.size, result.moves) == (size, moves)


@pytest.mark.parametrize(
    ("board", "keywords", "message"),
    [
        ([1, 1, 3, 4, 5, 6, 0, 7, 8], {}, "^tile 1 appears twice and tile 2 is missing; "),
        ("1 1 3/4 5 6/0 7 8", {}, "^tile 1 appears twice and tile 2 is missing; "),
        (list(range(12)), {}, "3x4.*4x3"),
        ([17, 1, 2, 3, 4, 5, 6, 0, 7, 8], {"size": 3}, "9 numbers, not 10"),
        ([[1, 2, 3], [4, 5], [0, 7, 8]], {}, "row"),
        ([[1, 2], [3, 4], [0, 5]], {"size": "2x3"}, "3x2"),
        ([[1, 2], 3, 0], {}, "mixes rows and tiles"),
        ([1, 2.5, 3, 0], {}, "2.5"),
        ([1, 2, 3, 2**70], {}, "1180591620717411"),
        (np.zeros((1, 3, 3)), {}, "solve_many"),
        ("123456078\n123456708", {}, "solve_many"),
        ([], {}, "empty"),
        (np.arange(65 * 65).reshape(65, 65), {}, "64x64"),
        (GRID, {"goal": "middle"}, "the goal is not"),
        (GRID, {"goal": [[1, 2], [3, 0]]}, "2x2"),
        (GRID, {"algorithm": "quick"}, "none of auto"),
        (GRID, {"heuristic": "nothing"}, "no partition file"),
        (GRID, {"time_limit": -1}, "number of seconds"),
        (GRID, {"time_limit": float("nan")}, "number of seconds"),
        (GRID, {"threads": -1}, "from 1 to 4096"),
        (GRID, {"memory": 512}, "below 1 MB"),
        (GRID, {"memory": "plenty"}, "memory"),
        (GRID, {"width": 5}, '`width` needs algorithm="beam"'),
        (GRID, {"moves": "hand"}, "none of blank, tile"),
        (GRID, {"all": True, "total_time": 1}, "cannot be used"),
    ],
)
def test_bad_input_is_named(board, keywords, message):
    with pytest.raises(ValueError, match=message):
        tilebase.solve(board, **keywords)


@pytest.mark.parametrize("shape", [(1, 2), (2, 1), (3, 1), (1, 4), (4, 1), (2, 2), (5, 1), (3, 2)])
def test_no_small_board_is_taken_for_a_count_or_a_size(shape):
    boards = np.array(list(permutations(range(shape[0] * shape[1])))).reshape(-1, *shape)
    flat = tilebase.solve_many(boards.reshape(len(boards), -1), size=shape)
    for board, result, same in zip(boards, tilebase.solve_many(boards), flat):
        assert result.steps()[0].tolist() == board.tolist()
        assert (same.board, same.length) == (result.board, result.length)
        assert result.svg().count("<g ") == board.size - 1
        assert tilebase.solve(board, goal=board).svg().count("0 moves") == 2


def test_wrong_types_and_keywords():
    with pytest.raises(TypeError, match="a board is"):
        tilebase.solve(5)
    with pytest.raises(TypeError, match=r"boards\[0\]: a board is"):
        tilebase.solve_many([1, 2, 3, 0])
    with pytest.raises(TypeError, match="`timelimit` is none of"):
        tilebase.solve(GRID, timelimit=1)
    with pytest.raises(TypeError, match="`algorithm` is none of"):
        tilebase.heuristic([GRID], algorithm="bfs")


def test_a_bad_board_of_a_batch_is_pointed_at(tmp_path):
    with pytest.raises(ValueError, match=r"^boards\[1\]: tile 1 appears twice"):
        tilebase.solve_many([GRID, [1, 1, 3, 0]])
    (tmp_path / "bad.txt").write_text("1 2 3 0\n1 1 3 0\n")
    with pytest.raises(ValueError, match=r"bad.txt:2: tile 1 appears twice"):
        tilebase.solve_many(tmp_path / "bad.txt")


def test_a_file_keeps_its_ids_and_goal(tmp_path):
    file = tmp_path / "boards.csv"
    file.write_text('# goal: first\nid,board\nnear,"1,0,2,3"\nhome,"0,1,2,3"\n')
    for path in (file, str(file)):
        assert [(r.id, r.moves) for r in tilebase.solve_many(path)] == [("near", "L"), ("home", "")]
