"""Does one job of `timings.py` through the Python package."""

import json
import sys
from pathlib import Path
from typing import Any

import tilebase


def lines(path: str) -> list[str]:
    return [line for line in Path(path).read_text().splitlines() if not line.startswith("#")]


def work(job: dict[str, Any]) -> None:
    keywords = {name.replace("-", "_"): value for name, value in job["options"].items()}
    boards, size, count, seed = Path(job["boards"]), job["size"], job["count"], job["seed"]
    match job["work"]:
        case "solve":
            tilebase.solve_many(boards, **keywords)
        case "solve-each":
            for board in lines(job["boards"]):
                tilebase.solve(board, **keywords)
        case "label":
            tilebase.label(boards, **keywords)
        case "review":
            for board, answer in zip(lines(job["boards"]), lines(job["answers"]), strict=True):
                tilebase.review(board, json.loads(answer)["moves"], **keywords)
        case "generate":
            tilebase.generate(size, count, seed=seed, **keywords)
        case "evaluate":
            tilebase.heuristic(tilebase.generate(size, count, seed=seed), **keywords)
        case "census":
            tilebase.census(size, **keywords)
        case "compare":
            tilebase.compare(boards, {"own": keywords.pop("heuristic")}, **keywords)
        case "distances":
            tiles = [int(tile) for tile in keywords.pop("tiles").split(",")]
            tilebase.Pattern(size, tiles).distances(**keywords)
        case other:
            raise ValueError(f"there is no work `{other}`")


if __name__ == "__main__":
    try:
        work(json.loads(sys.argv[1]))
    except (ValueError, TypeError, OSError) as error:
        sys.exit(str(error))
