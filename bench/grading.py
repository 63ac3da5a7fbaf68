"""Times `minpush grade` on many attempts, and the installed Python package on a batch of states.

Usage: python3 -m bench.grading FOLDER SET [--binary PATH]

The times are CPU time on one thread. The exit status is 1 if a grade differs from the package's solves.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import minpush
import numpy as np

from .__main__ import build
from .levels import find_sets

ATTEMPTS_PER_LEVEL = 10
STEPS = 60
CHECKED_ATTEMPTS = 100
TABLES = 10
STATES_PER_TABLE = 20_000
WALK_STEPS = 200
ROUNDS = 5
REASONING = "The box must go left first, so I walk up and round it. " * 37


def make_attempt(solution: str, dice: random.Random) -> str:
    """The start of a best solution, and then random steps, so that the first errors fall anywhere."""
    start = solution[: dice.randrange(min(len(solution), STEPS) + 1)]
    return start + "".join(dice.choices("udlr", k=STEPS - len(start)))


def positions_along(level: minpush.Level, moves: str) -> list[minpush.Level]:
    position, levels = minpush.Position(level), [level]
    for letter in moves:
        try:
            position.step(letter)
            levels.append(position.to_level())
        except ValueError:
            levels.append(levels[-1])
    return levels


def by_definition(level: minpush.Level, moves: str) -> tuple[int | None, int | None, int | None]:
    """The first fatal step, the first wasted one and the regret, from a solve after every step."""
    results = minpush.solve_many(positions_along(level, moves), "moves", None, threads=1)
    totals = [None if result.moves is None else step + result.moves for step, result in enumerate(results)]
    fatal = next((step for step, total in enumerate(totals) if total is None), None)
    waste = next((step for step, total in enumerate(totals) if total is None or total != totals[0]), None)
    return fatal, waste, None if totals[-1] is None or totals[0] is None else totals[-1] - totals[0]


def run_grade(
    binary: Path, source: Path, attempts: list[dict[str, Any]]
) -> tuple[list[dict[str, Any]], float]:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "attempts.jsonl"
        file.write_text("".join(json.dumps(attempt) + "\n" for attempt in attempts))
        command = [*map(str, [binary, "grade", source, "--attempts", file]), "--threads=1", "--output=jsonl"]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        lines = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout.splitlines()
        return [json.loads(line) for line in lines], sum(
            resource.getrusage(resource.RUSAGE_CHILDREN)[:2]
        ) - before


def report_grading(binary: Path, source: Path, levels: list[minpush.Level], dice: random.Random) -> bool:
    attempts: list[dict[str, Any]] = [
        {"level": result.level, "moves": make_attempt(result.solution or "", dice)}
        for result in minpush.solve_many(levels, "moves", threads=1)
        for _ in range(ATTEMPTS_PER_LEVEL)
    ]
    grades, seconds = run_grade(binary, source, attempts)
    exact, dead = sum(it["exact"] for it in grades), sum(it["first_fatal"] is not None for it in grades)
    print(f"{len(attempts)} attempts of {STEPS} steps on {len(levels)} levels: {seconds:.2f} s", end="; ")
    print(f"{exact} exact, {dead} fatal")
    single, seconds = run_grade(binary, source, attempts[::ATTEMPTS_PER_LEVEL])
    print(f"one attempt on each level: {seconds:.2f} s")

    keys = ("first_fatal", "first_waste", "regret")
    marks = [tuple(grade[key] for key in keys) for grade in grades]
    sample = dice.sample(range(len(attempts)), min(CHECKED_ATTEMPTS, len(attempts)))
    equal = sum(
        marks[index] == by_definition(levels[attempts[index]["level"] - 1], attempts[index]["moves"])
        for index in sample
    )
    print(f"grades equal to those from a solve after every step: {equal} of {len(sample)}")
    are_same = [tuple(grade[key] for key in keys) for grade in single] == marks[::ATTEMPTS_PER_LEVEL]
    print(f"the two runs agree: {'yes' if are_same else 'no'}")
    return equal == len(sample) and are_same


def report_batches(levels: list[minpush.Level], dice: random.Random) -> None:
    """Only live states are timed. A dead one takes a single look-up."""
    times: dict[minpush.Environment, list[float]] = {"gym-sokoban": [], "jumanji": []}
    for level in levels[:TABLES]:
        table, live = minpush.CostToGo(level, "moves"), [level]
        for _ in range(WALK_STEPS):
            after = positions_along(live[-1], dice.choice([*"udlr", *sorted(table.best_moves(live[-1]))]))[-1]
            live.append(live[-1] if table.cost(after) is None else after)
        chosen = dice.choices(range(len(live)), k=STATES_PER_TABLE)
        for environment, spent in times.items():
            states = np.array(
                [it.to_jumanji() if environment == "jumanji" else it.to_gym_sokoban()[0] for it in live]
            )
            states = states[chosen]
            for _ in range(ROUNDS):
                started = time.process_time()
                table.look_up(states, environment)
                spent.append((time.process_time() - started) / STATES_PER_TABLE)
    for environment, spent in times.items():
        print(f"look_up, {environment}: {1e6 * median(spent):.2f} microseconds a state")


def report_replies(levels: list[minpush.Level], dice: random.Random) -> None:
    """Reading is timed on a level so small that grading it takes next to nothing, so the figure errs high."""
    replies = [
        f"{REASONING}\nAnswer: {make_attempt(result.solution or '', dice)}"
        for result in minpush.solve_many(levels, "moves", threads=1)
    ]
    started = time.process_time()
    for level, reply in zip(levels, replies, strict=True):
        minpush.grade(level, reply)
    graded = time.process_time()
    minpush.Grader("#####\n#@$.#\n#####").grade_many(replies)
    reading = time.process_time() - graded
    print(f"{len(replies)} replies of 2 kB: graded in {graded - started:.2f} s, read in {reading:.3f} s")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bench.grading", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("set", help="the levels, such as boxoban/hard")
    parser.add_argument("--binary", type=Path, help="default: build the release binary")
    args = parser.parse_args()
    source, dice = find_sets(args.folder)[args.set], random.Random(1)
    levels = minpush.read(source)
    agrees = report_grading(args.binary or build("--release"), source, levels, dice)
    report_replies(levels, dice)
    report_batches(levels, dice)
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main())
