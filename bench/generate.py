"""Times `minpush generate` on one thread, beside gym-sokoban's generator if that is installed.

Usage: python3 -m bench.generate [--binary PATH] [--gym-levels N] [--edit FILE]

Times are CPU seconds. The exit status is 1 if the solver disagrees with a label.
"""

import argparse
import importlib
import importlib.util
import json
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

from .__main__ import build

SIDE, BOXES = 10, 4
RUNS = {"any": 5000, "60-": 1000, "120-": 100, "200-": 10}
"""The number of levels for each band of least moves."""
CHECKED = 200
"""The levels of each run that the solver labels again."""
LARGE = "--count 20 --size 20x20 --boxes 12"
EDITED, MORE_PUSHES = "1-50", 10


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def records(binary: Path, arguments: str, text: str = "", check: bool = True) -> list[dict[str, Any]]:
    command = [str(binary), *arguments.split(), "--threads", "1"]
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=check).stdout
    return [json.loads(line) for line in output.splitlines()]


def disagreements(binary: Path, levels: list[dict[str, Any]]) -> int:
    wrong = 0
    for measure in ("pushes", "moves"):
        if labelled := [level for level in levels if level[f"least_{measure}"] is not None]:
            text = "".join(json.dumps({"board": level["board"]}) + "\n" for level in labelled)
            results = records(binary, f"solve --output jsonl --minimize {measure}", text)
            wrong += sum(
                (result["status"], result[measure]) != ("optimal", level[f"least_{measure}"])
                for level, result in zip(labelled, results, strict=True)
            )
    return wrong


def report_large(binary: Path) -> list[dict[str, Any]]:
    started = children_seconds()
    levels = records(binary, f"generate {LARGE} --to jsonl")
    seconds, pushes = children_seconds() - started, median(level["least_pushes"] for level in levels)
    print(f"{LARGE}: {seconds / len(levels):.2f} s a level, median {pushes:.0f} pushes")
    return levels


def report_edits(binary: Path, file: Path) -> list[dict[str, Any]]:
    text, edits, times = file.read_text(), [], []
    for result in records(binary, f"solve --level {EDITED} --output jsonl", text):
        flags = f"--level {result['level']} --pushes {result['pushes'] + MORE_PUSHES}- --to jsonl"
        started = children_seconds()
        edits += records(binary, f"generate --from - {flags}", text, check=False)
        times.append(children_seconds() - started)
    changes = median(len(edit["changes"]) for edit in edits)
    print(f"{MORE_PUSHES} more pushes: {len(edits)} of {len(times)} levels, median {changes:.0f} changes")
    print(f"median {median(times):.2f} s, slowest {max(times):.2f} s")
    return edits


def gym_sokoban_rate(count: int) -> float:
    """Levels a second from `reset`'s call of the generator, which is repeated when it fails."""
    rooms = importlib.import_module("gym_sokoban.envs.room_utils")
    random.seed(0)
    importlib.import_module("numpy").random.seed(0)
    made, started = 0, time.process_time()
    while made < count:
        try:
            rooms.generate_room(dim=(SIDE, SIDE), num_steps=int(1.7 * 2 * SIDE), num_boxes=BOXES)
        except (RuntimeError, RuntimeWarning):
            continue
        made += 1
    return count / (time.process_time() - started)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bench.generate", description=__doc__)
    parser.add_argument("--binary", type=Path, help="default: build the release binary")
    parser.add_argument("--gym-levels", type=int, default=20, metavar="N", help="default: 20")
    parser.add_argument("--edit", type=Path, metavar="FILE", help=f"make its levels {EDITED} harder")
    args = parser.parse_args()
    binary = args.binary or build("--release")
    rates, wrong = {}, 0
    print(f"{'least moves':>11} {'levels':>7} {'a second':>9} {'median moves':>13} {'median pushes':>14}")
    for band, count in RUNS.items():
        flags = f"--count {count} --size {SIDE}x{SIDE} --boxes {BOXES} --to jsonl"
        started = children_seconds()
        levels = records(binary, f"generate {flags}" + ("" if band == "any" else f" --moves {band}"))
        rates[band] = count / (children_seconds() - started)
        moves, pushes = (median(level[key] for level in levels) for key in ("least_moves", "least_pushes"))
        print(f"{band:>11} {count:>7} {rates[band]:>9.1f} {moves:>13.0f} {pushes:>14.0f}")
        wrong += disagreements(binary, levels[:CHECKED])
    wrong += disagreements(binary, report_large(binary))
    if args.edit:
        wrong += disagreements(binary, report_edits(binary, args.edit))
    print(f"labels that the solver disagrees with: {wrong}")
    if args.gym_levels > 0 and importlib.util.find_spec("gym_sokoban"):
        rate = gym_sokoban_rate(args.gym_levels)
        print(f"gym-sokoban: {rate:.2f} levels a second; minpush is {rates['any'] / rate:.0f} times as fast")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
