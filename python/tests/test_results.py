"""The table of cases that every front end must answer alike."""

import dataclasses
import io
import json
import re
from pathlib import Path

import minpush
import pytest

CASES = json.loads((Path(__file__).parents[2] / "tests/data/results.json").read_text(encoding="utf-8"))


def answer(case, solve=minpush.solve):
    options = dict(case["options"])
    level = minpush.read(io.BytesIO(case["text"].encode()))[options.pop("level", 1) - 1]
    if "from" in options:
        level = level.after(options.pop("from"))
    if case["call"] != "solve":
        return dataclasses.asdict(getattr(minpush, case["call"])(level, **options))
    result = (minpush.optimize if "solution" in options else solve)(level, **options)
    found = result.to_dict() | {"certificate": result.certificate and result.certificate.splitlines()[-1]}
    for key, stand_in in [("seconds", 0), ("nodes", 0), ("lower_bound", "any")]:
        if case["expected"][key] == stand_in and isinstance(found[key], int | float):
            found[key] = stand_in
    return found


def in_python(call, expected):
    """Verdicts and hints are spelled otherwise here."""
    if call == "verify":
        rest = {key: value for key, value in expected.items() if key not in ("level", "title", "status")}
        return rest | {"valid": expected["status"] == "valid"}
    if call == "hint" and expected["status"] == "hint":
        status, box = "optimal" if expected["optimal"] else "solved", tuple(expected["cell"])
        return {"status": status, "moves": expected["moves"], "box": box, "solution": expected["solution"]}
    if call == "hint":
        status = {"solved": "optimal", "dead": "unsolvable", "unknown": "unknown"}[expected["status"]]
        moves = "" if status == "optimal" else None
        return {"status": status, "moves": moves, "box": None, "solution": moves}
    return expected


def solve_in_a_batch(level, **options):
    [result] = minpush.solve_many([level], threads=1, **options)
    return result


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_whole_result(case):
    if "error" in case or (case["call"], case["expected"]["status"]) == ("verify", "invalid"):
        with pytest.raises(ValueError, match=re.escape(case.get("error") or case["expected"]["message"])):
            answer(case)
    else:
        assert answer(case) == answer(case, solve_in_a_batch) == in_python(case["call"], case["expected"])
