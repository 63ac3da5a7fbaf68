"""Times `minpush solve --output count` on one-box levels beside a reference program, as whole processes.

Usage: python3 -m bench.one_box REFERENCE [WORKLOAD...]

The reference reads the HDU 1254 format on standard input and prints the least pushes of each case, or -1.
The exit status is 1 if any answer differs.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from random import Random

from .__main__ import build

FLOOR, WALL, BOX, TARGET, PLAYER = b"01234"
MAZE_PITCH = 4
"""Three cells of corridor, which leave room to get round the box, and one of wall."""
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def room(side: int, random: Random) -> bytearray:
    """10% to 15% walls, and the pieces anywhere."""
    walls = round(256 * random.uniform(0.10, 0.15))
    symbols = bytes([WALL] * walls + [FLOOR] * (256 - walls))
    cells = bytearray(random.randbytes(side * side).translate(symbols))
    for piece, index in zip((BOX, TARGET, PLAYER), random.sample(range(side * side), 3), strict=True):
        cells[index] = piece
    return cells


def corner_to_corner(cells: bytearray, side: int, last: int) -> bytearray:
    cells[0], cells[side + 1], cells[last * side + last] = PLAYER, BOX, TARGET
    return cells


def empty(side: int, _: Random) -> bytearray:
    return corner_to_corner(bytearray([FLOOR]) * (side * side), side, side - 2)


def halved(side: int, random: Random) -> bytearray:
    """A wall with a gap that the player passes and the box does not, so that half the board is searched."""
    cells = room(side, random).translate(bytes.maketrans(b"234", b"000"))
    for row in (0, 1, 2, 3, side - 4, side - 3, side - 2, side - 1):
        cells[row * side : (row + 1) * side] = bytes([FLOOR]) * side
    for row, gap in enumerate((b"110", b"100", b"101"), side // 2):
        cells[row * side : (row + 1) * side] = gap.center(side, b"1")
    return corner_to_corner(cells, side, side - 2)


def maze(side: int, random: Random) -> bytearray:
    """A maze without loops, dug depth first."""
    cells = bytearray([WALL]) * (side * side)
    last = (side // MAZE_PITCH - 1) * MAZE_PITCH
    ways = ((0, MAZE_PITCH), (0, -MAZE_PITCH), (MAZE_PITCH, 0), (-MAZE_PITCH, 0))
    trail = array("q", [0])
    while trail:
        row, column = divmod(trail[-1], side)
        near = [(row + down, column + right) for down, right in ways]
        solid = [(r, c) for r, c in near if 0 <= r <= last and 0 <= c <= last and cells[r * side + c] == WALL]
        if not solid:
            trail.pop()
            continue
        to_row, to_column = random.choice(solid)
        left, width = min(column, to_column), abs(column - to_column) + MAZE_PITCH - 1
        for dug in range(min(row, to_row), max(row, to_row) + MAZE_PITCH - 1):
            cells[dug * side + left : dug * side + left + width] = bytes([FLOOR]) * width
        trail.append(to_row * side + to_column)
    return corner_to_corner(cells, side, last + 1)


@dataclass(frozen=True)
class Workload:
    make: Callable[[int, Random], bytearray]
    side: int
    cases: int = 1
    processes: int = 1

    @property
    def name(self) -> str:
        return f"{self.make.__name__}-{self.side}"

    def write(self, path: Path) -> None:
        """Writes the cases, seeded by the file's name."""
        random, side = Random(path.name), self.side
        text = bytearray(b"0 " * (side - 1) + b"0\n") * side
        with path.with_suffix(".part").open("wb") as file:
            file.write(b"%d\n" % self.cases)
            for _ in range(self.cases):
                text[::2] = self.make(side, random)
                file.write(b"%d %d\n" % (side, side) + text)
        path.with_suffix(".part").rename(path)


WORKLOADS = [
    Workload(room, 7, cases=500_000),
    Workload(room, 20, cases=50_000),
    Workload(room, 1500, processes=10),
    *(Workload(make, side) for make in (empty, room, halved, maze) for side in (2500, 5000)),
]


@dataclass(frozen=True, order=True)
class Measurement:
    seconds: float
    peak_bytes: int
    answers: bytes


def measure(command: list[str], inputs: list[Path]) -> Measurement:
    """One process for each input. Peak memory is never below this script's own."""
    seconds, peak = 0.0, 0
    with tempfile.TemporaryFile() as output:
        for path in inputs:
            with path.open("rb") as cases:
                started = time.perf_counter()
                process = subprocess.Popen(command, stdin=cases, stdout=output)
                _, process.returncode, usage = os.wait4(process.pid, 0)
                seconds += time.perf_counter() - started
            peak = max(peak, usage.ru_maxrss * RSS_UNIT)
        output.seek(0)
        return Measurement(seconds, peak, output.read())


def prepare(workload: Workload, folder: Path) -> list[Path]:
    paths = [folder / f"{workload.name}-{index}.in" for index in range(workload.processes)]
    for path in paths:
        if not path.exists():
            # In a process of its own, which keeps this one, and so the floor of peak memory, small.
            writer = multiprocessing.Process(target=workload.write, args=(path,))
            writer.start()
            writer.join()
    return paths


def compare(workload: Workload, inputs: list[Path], commands: list[list[str]], repeats: int) -> bool:
    """Prints a row of the table, and returns whether all the answers agree."""
    rounds = [[measure(command, inputs) for command in commands] for _ in range(repeats)]
    reference, single, default = (min(runs) for runs in zip(*rounds, strict=True))
    agree = all(run.answers == reference.answers for runs in rounds for run in runs)
    agree = agree and reference.answers.count(b"\n") == workload.cases * workload.processes
    print(
        f"{workload.name:12}{workload.cases * workload.processes:8}{reference.seconds:11.4f}"
        f"{single.seconds:10.4f}{reference.seconds / single.seconds:8.1f}{default.seconds:13.4f}"
        f"{single.peak_bytes / 2**20:9.1f}"
        + (f"{single.peak_bytes / workload.side**2:12.2f}" if workload.side > 2000 else " " * 12)
        + ("" if agree else "  THE ANSWERS DIFFER"),
        flush=True,
    )
    return agree


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("reference", help="the path of the reference program")
    parser.add_argument("workloads", nargs="*", default=["*"], help="patterns such as room-7 or '*-5000'")
    parser.add_argument("--binary", help="minpush; by default cargo builds the release one")
    parser.add_argument("--inputs", type=Path, help="a folder that keeps the generated inputs between runs")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each program; the fastest counts")
    args = parser.parse_args(arguments)
    chosen = [load for load in WORKLOADS if any(fnmatchcase(load.name, name) for name in args.workloads)]
    if not chosen or args.repeats < 1:
        parser.error(f"choose at least one run of: {', '.join(load.name for load in WORKLOADS)}")
    solve = [args.binary or str(build("--release")), "solve", "--output", "count"]
    commands = [[args.reference], [*solve, "--threads", "1"], solve]
    print("workload       cases  reference  1 thread   ratio  all threads  peak MB  bytes/cell")
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.inputs or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        agreed = [compare(load, prepare(load, folder), commands, args.repeats) for load in chosen]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
