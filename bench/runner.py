"""Runs the minpush binary on levels, measures it, and replays what it prints."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from .answers import MEASURES, costs
from .levels import Key, Level, as_text, count_pushes, replay
from .results import Result

ORDERLY_EXITS = (0, 1, 2)
FAULT = "internal fault"
MAXRSS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10
# Linux counts a parent's memory in its child's peak. GNU time is a small parent; Python is not.
GNU_TIME = shutil.which("time") if sys.platform == "linux" else None


@dataclass
class Process:
    output: str
    errors: str
    exit_code: int
    wall_seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: list[str], scratch: Path) -> Process:
    output, errors, peak = (scratch / name for name in ("output", "errors", "peak"))
    prefix = [GNU_TIME, "--format=%M", f"--output={peak}"] if GNU_TIME else []
    with output.open("wb") as stdout, errors.open("wb") as stderr:
        started = time.perf_counter()
        child = subprocess.Popen(prefix + command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
        _, status, usage = os.wait4(child.pid, 0)
        wall_seconds = time.perf_counter() - started
    child.returncode = os.waitstatus_to_exitcode(status)
    maxrss = int(peak.read_text().split()[-1]) if GNU_TIME else usage.ru_maxrss
    return Process(
        output.read_text(encoding="utf-8"),
        errors.read_text(encoding="utf-8"),
        child.returncode,
        wall_seconds,
        usage.ru_utime + usage.ru_stime,
        maxrss / MAXRSS_PER_MEGABYTE,
    )


@cache
def lane_names(binary: Path) -> list[str]:
    """The lanes that a binary names when it refuses another. Empty for one without `--lanes`."""
    refusal = subprocess.run([binary, "solve", "--lanes", "?"], capture_output=True, text=True, check=False)
    listed = refusal.stderr.partition("or a lane: ")[2].partition("\n")[0]
    return listed.split(", ") if listed else []


@dataclass
class Runner:
    binary: Path
    flags: list[str]
    name: str
    optimize: bool
    faults: list[str] = field(default_factory=list)
    # With a folder, each level's certificate is kept there, and listed here.
    proofs: Path | None = None
    certificates: dict[Key, Path | None] = field(default_factory=dict)

    @property
    def minimize(self) -> str:
        words = [part for flag in self.flags for part in flag.split("=", 1)]
        objective = words[words.index("--minimize") + 1] if "--minimize" in words[:-1] else "pushes"
        if objective not in MEASURES:
            raise ValueError(f"--minimize {objective} is not an objective")
        return objective

    def run(self, set_name: str, levels: dict[int, Level]) -> list[Result]:
        """Runs one process on all the levels."""
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch) / "levels.sok"
            file.write_text("".join(f"; {number}\n{as_text(level)}" for number, level in levels.items()))
            action = "optimize" if self.optimize else "solve"
            command = [str(self.binary), action, str(file), "--output", "jsonl", *self.flags]
            command += ["--stats"] if lane_names(self.binary) and "--stats" not in self.flags else []
            folder = self.proofs and self.proofs / set_name
            command += ["--certificates", str(folder)] if folder else []
            process = measure(command, Path(scratch))
        # A crash may cut the last line short.
        records = [json.loads(line) for line in process.output.split("\n")[:-1]]
        if process.exit_code not in ORDERLY_EXITS or len(records) != len(levels):
            self.faults.append(
                f"{set_name} from {min(levels)}: exit status {process.exit_code} after "
                f"{len(records)} of {len(levels)} levels\n{process.errors.strip()[-2000:]}"
            )
        by_place = {record["level"]: record for record in records}
        results = []
        for place, (number, level) in enumerate(levels.items(), 1):
            result = Result(set_name, number, self.name, "missing", minimize=self.minimize)
            result.wall_seconds = process.wall_seconds / len(levels)
            result.cpu_seconds = process.cpu_seconds / len(levels)
            result.megabytes = process.megabytes
            if record := by_place.get(place):
                for key in ("status", "pushes", "moves", "lower_bound", "seconds"):
                    setattr(result, key, record[key])
                result.lane = next((lane["name"] for lane in record.get("lanes", []) if lane["won"]), None)
                self.faults += [f"{set_name} {number}: {fault}" for fault in self._check(level, record)]
            if folder:
                written = record and record["certificate"]
                kept = Path(written).rename(folder / f"{number}.cert") if written else None
                self.certificates[result.key] = kept
            if len(levels) == 1:
                # Other programs are timed as whole processes too.
                result.seconds = process.wall_seconds
            result.given_pushes = min(map(count_pushes, level.solutions), default=None)
            results.append(result)
        return results

    def _check(self, level: Level, record: dict[str, Any]) -> Iterator[str]:
        if record.get("fault") or FAULT in (record["message"] or ""):
            yield record.get("fault") or record["message"]
        moves = record["solution"]
        if moves is None:
            too_long_to_write = record["status"] == "optimal" and record["message"]
            if (record["status"] in ("optimal", "solved") and not too_long_to_write) or level.solutions:
                yield f"{record['status']} with no solution"
            return
        try:
            played = replay(level.board, moves)
        except ValueError as error:
            yield f"the solution is wrong: {error}"
            return
        if (moves, record["pushes"], record["moves"]) != (played, count_pushes(played), len(played)):
            yield "the counts or the capitals do not match the replay"
        if any(self._cost(given) < self._cost(played) for given in level.solutions):
            yield "the solution is worse than the given one"

    def _cost(self, moves: str) -> tuple[int, ...]:
        return costs(count_pushes(moves), len(moves))[self.minimize]
