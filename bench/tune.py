"""Fits the constants of src/tuning/table.rs to a sample of levels, by coordinate descent on counted work."""

import json
import math
import os
import re
import subprocess
import tempfile
from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from statistics import mean
from typing import Any

from .levels import Key, Level, as_text

TABLE = Path(__file__).parent.parent / "src" / "tuning" / "table.rs"
ROW = re.compile(r"^ +(\w+): \w+ = ([\d_]+), ([\d_]+)\.\.=([\d_]+);$", re.MULTILINE)
SHARES = re.compile(r'^ +\("([\w-]+)", \[([\d_]+), ([\d_]+)\]\),$', re.MULTILINE)
MAX_SHARE = 10_000
# A level that is missed counts as this many times the work that it was given.
MISS_FACTOR = 4
# Work under this is not worth saving.
LEAST_WORK = 10_000_000

Values = dict[str, int]


@dataclass
class Constant:
    value: int
    least: int
    most: int
    # Where its value stands in the table's text.
    span: tuple[int, int]


def constants(table: str) -> dict[str, Constant]:
    found = {it[1]: Constant(int(it[2]), int(it[3]), int(it[4]), it.span(2)) for it in ROW.finditer(table)}
    for it in SHARES.finditer(table):
        for column, prefix in (2, "share"), (3, "small_share"):
            found[f"{prefix}.{it[1]}"] = Constant(int(it[column]), 1, MAX_SHARE, it.span(column))
    return found


def rewritten(table: str, values: Values) -> str:
    known = constants(table)
    for name in sorted(values, key=lambda name: known[name].span, reverse=True):
        start, end = known[name].span
        table = f"{table[:start]}{values[name]:_}{table[end:]}"
    return table


def cost(record: dict[str, Any], aim: str) -> float:
    """The logarithm of what is to be small, so that no one level outweighs the rest."""
    if aim in ("pushes", "moves"):
        return math.log(1 + record[aim]) if record[aim] is not None else math.log(2**20)
    work = LEAST_WORK + sum(lane["work"] for lane in record["lanes"])
    is_done = record["status"] in ("optimal", "unsolvable") or (
        aim == "solved" and record["status"] == "solved"
    )
    return math.log(work if is_done else MISS_FACTOR * work)


def descend(chosen: dict[str, Constant], score: Callable[[Values], float], least_gain: float) -> Values:
    """Doubles or halves each constant in turn for as long as that gains. Gives the values that changed."""
    values: Values = {}
    best = score(values)
    for name, constant in chosen.items():
        for factor in 2, 0.5:
            while True:
                now = values.get(name, constant.value)
                tried = min(max(round(now * factor), constant.least), constant.most)
                if tried == now or (result := score({**values, name: tried})) > best - least_gain:
                    break
                best, values[name] = result, tried
            if name in values:
                break
    return values


def tune(args: Namespace, levels: dict[Key, Level], binary: Path) -> bool:
    table = TABLE.read_text(encoding="utf-8")
    patterns = args.constants.split(",")
    chosen = {
        name: it for name, it in constants(table).items() if any(fnmatchcase(name, p) for p in patterns)
    }
    if not chosen:
        raise ValueError(f"no constant of {TABLE.name} matches {args.constants}")
    if not any(flag.startswith("--work-limit") for flag in args.flags):
        raise ValueError("give a --work-limit after --, so that every run is repeatable")
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "levels.sok"
        file.write_text("".join(f"; {number}\n{as_text(level)}" for (_, number), level in levels.items()))
        command = [
            str(binary),
            "solve",
            str(file),
            "--output",
            "jsonl",
            "--stats",
            "--threads",
            "1",
            *args.flags,
        ]

        def solve(settings: str) -> subprocess.CompletedProcess[str]:
            environment = {**os.environ, "MINPUSH_TUNING": settings}
            return subprocess.run(
                command, env=environment, capture_output=True, encoding="utf-8", check=False
            )

        def score(values: Values) -> float:
            settings = ",".join(f"{name}={value}" for name, value in values.items())
            run = solve(settings)
            if run.returncode not in (0, 1):
                raise ValueError(run.stderr.strip())
            result = mean(cost(json.loads(line), args.aim) for line in run.stdout.splitlines())
            print(f"{math.exp(result):.6g}\t{settings or 'the table as it is'}", flush=True)
            return result

        if "MINPUSH_TUNING" not in solve("?").stderr:
            raise ValueError(f"{binary} was built without the tuning feature")
        values = descend(chosen, score, math.log(1 + args.least_gain / 100))
    print("Fitted:", ", ".join(f"{name} = {value:_}" for name, value in values.items()) or "no change")
    if args.write:
        TABLE.write_text(rewritten(table, values), encoding="utf-8")
    return True
