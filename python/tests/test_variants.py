import pytest

import tilebase

CORNER = "0 2 3/1 5 6/4 7 8"


def test_the_multi_tile_metric_counts_slides():
    result = tilebase.solve(CORNER, metric="mtm")
    assert (result.metric, result.length, result.moves) == ("multi", 2, "DDRR")
    assert [int(step.argmin()) for step in result.steps()] == [0, 6, 8]
    assert result.svg().startswith("<svg")
    boards = tilebase.generate(4, 20, seed=1, walk=5, metric="multi")
    assert max(r.length for r in tilebase.solve_many(boards, metric="multi")) == 5


@pytest.mark.parametrize("only", ["row", "1, 2, 3", [3, 2, 1], range(1, 4)])
def test_only_some_tiles(only):
    result = tilebase.solve(CORNER, only=only)
    assert (result.status, result.moves, result.only) == ("optimal", "D", [1, 2, 3])


def test_faulty_rules_are_refused():
    for keywords, cause in [({"only": [9]}, "no tile 9"), ({"metric": "quarter"}, "single")]:
        with pytest.raises(ValueError, match=cause):
            tilebase.solve(CORNER, **keywords)


def test_a_census_matches_breadth_first_search(distances):
    census, known = tilebase.census(3), list(distances.values())
    assert census.counts.tolist() == [known.count(distance) for distance in range(32)]
    assert [distances[tuple(board.ravel())] for board in census.deepest] == [31, 31]
    with pytest.raises(ValueError, match="needs"):
        tilebase.census(5)


def test_a_heuristic_answers_the_question_that_was_asked():
    boards = tilebase.generate("3x3", 200, seed=3)
    for question in ({"metric": "multi"}, {"only": [1, 2]}, {"metric": "multi", "only": "row"}):
        solver = tilebase.Solver(time_limit=60, **question)
        distances = solver.label(boards)["distance"]
        assert (solver.heuristic(boards) == distances).all()
        assert (solver.heuristic(boards.tolist(), "manhattan") <= distances).all()
    assert tilebase.heuristic(["867254301"], metric="multi").tolist() == [20]


def test_a_label_has_a_distance_only_where_it_is_proved():
    labels = tilebase.label(["123456078", "213456780", "867254301"], algorithm="dfs")
    assert (labels["length"] > 0).tolist() == [True, False, True]
    assert labels["distance"].tolist()[1:] == [-1, -1]
    assert tilebase.label(["123456078", "867254301"])["distance"].tolist() == [2, 31]
