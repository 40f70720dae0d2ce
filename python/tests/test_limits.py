import logging
import shutil

import tilebase


def test_another_time_limit_keeps_the_tables(tmp_path, caplog):
    board, tables = tilebase.generate(4, seed=2)[0], tmp_path / "tables"
    keywords = {"heuristic": "5-5-5", "tables": tables}
    with caplog.at_level(logging.WARNING, logger="tilebase"):
        assert tilebase.solve(board, time_limit=0, **keywords).status == "solved"
        # A new solver would miss them, and build them again.
        shutil.rmtree(tables, ignore_errors=True)
        assert tilebase.solve(board, time_limit=3600, **keywords).status == "optimal"
        assert tilebase.solve(board, **keywords).status == "optimal"
    assert caplog.text.count("building") == 1
