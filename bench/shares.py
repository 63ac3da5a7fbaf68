"""Fits the finders' shares: python3 -m bench.shares RUN.jsonl...

The runs come from `minpush solve --minimize none --threads 1 --work-limit N --stats --output jsonl`.
It prints the factor by which to multiply each lane's shares in src/tuning/table.rs.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

# Levels that take less work fall to whichever lane starts first.
LEAST_WORK = 30_000_000
# Every lane is credited with this many wins on both sides, so that a few wins move its share little.
PRIOR_WINS = 2
# A step goes only part of the way, since a lane's wins grow more slowly than its work.
DAMPING = 0.75
# These lanes leave positions for the chasers and seldom win themselves, so they are judged with them.
TEAM = re.compile("opener|loosener|approacher|unpacker|chaser|closer|repacker")
SUPPLIER = re.compile("opener|loosener|approacher|unpacker")


def factors(records: Iterable[dict[str, Any]]) -> dict[str, float]:
    """For each lane, its wins against those that its part of the work would earn at the mean rate."""
    wins: Counter[str] = Counter()
    work: Counter[str] = Counter()
    for record in records:
        if sum(lane["work"] for lane in record["lanes"]) >= LEAST_WORK:
            for lane in record["lanes"]:
                work[lane["name"]] += lane["work"]
                wins[lane["name"]] += lane["won"] and record["solution"] is not None

    def factor(names: list[str]) -> float:
        expected = wins.total() * sum(work[name] for name in names) / work.total()
        return float(((sum(wins[name] for name in names) + PRIOR_WINS) / (expected + PRIOR_WINS)) ** DAMPING)

    team = [name for name in work if TEAM.search(name)]
    return {name: factor(team if SUPPLIER.search(name) else [name]) for name in sorted(work)}


if __name__ == "__main__":
    lines = (line for path in sys.argv[1:] for line in Path(path).read_text(encoding="utf-8").splitlines())
    for lane, value in factors(map(json.loads, lines)).items():
        print(f"{lane}\t{value:.2f}")
