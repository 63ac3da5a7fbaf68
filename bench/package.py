"""Times the installed Python package beside the command line, and checks its answers.

Usage: python3 -m bench.package FOLDER SET [--binary PATH]

The exit status is 1 if an answer differs from the folder's exhaustive.tsv.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import minpush

from .__main__ import build
from .levels import find_sets
from .results import read_table

COPIES = 10
"""A set is repeated this often, so that start-up counts for little."""
ROUNDS = 25
CALLS = 20_000
TRIVIAL_LEVEL = "#.$@$.#"


def median_seconds(*jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, so that a slow spell of the machine falls on them all."""

    def seconds(job: Callable[[], object]) -> float:
        started = time.perf_counter()
        job()
        return time.perf_counter() - started

    return [median(times) for times in zip(*([*map(seconds, jobs)] for _ in range(ROUNDS)), strict=True)]


def report_speed(source: Path, binary: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / source.name
        file.write_bytes((source.read_bytes() + b"\n") * COPIES)
        command = [str(binary), "solve", str(file), "--threads", "1", "--output", "jsonl"]
        command_line, one, two = median_seconds(
            partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True),
            lambda: deque(minpush.solve_many(minpush.read(file), threads=1), maxlen=0),
            lambda: deque(minpush.solve_many(minpush.read(file), threads=2), maxlen=0),
        )
    print(f"solve_many, 1 thread: {command_line / one:.0%} of the command line's levels a second")
    print(f"solve_many, 2 threads: {one / two:.2f} times as fast")
    level = minpush.Level.parse(TRIVIAL_LEVEL)
    [calls] = median_seconds(lambda: [minpush.solve(level).pushes for _ in range(CALLS)])
    print(f"solve on a trivial level: {1e6 * calls / CALLS:.1f} microseconds")


def check_answers(folder: Path) -> bool:
    levels = {name: minpush.read(path) for name, path in find_sets(folder).items()}
    rows = list(read_table(folder / "answers" / "exhaustive.tsv"))
    results = minpush.solve_many((levels[row["set"]][int(row["level"]) - 1] for row in rows), "pushes,moves")
    equal = sum(
        (result.status, result.pushes, result.moves)
        == ("optimal", int(row["least_pushes"]), int(row["then_moves"]))
        for row, result in zip(rows, results, strict=True)
    )
    print(f"answers equal to exhaustive.tsv: {equal} of {len(rows)}")
    return equal == len(rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bench.package", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("set", help="the set to time, such as boxoban/hard")
    parser.add_argument("--binary", type=Path, help="default: build the release binary")
    args = parser.parse_args()
    report_speed(find_sets(args.folder)[args.set], args.binary or build("--release"))
    return 0 if check_answers(args.folder) else 1


if __name__ == "__main__":
    sys.exit(main())
