import json
import sys
from xml.etree import ElementTree

import pytest

from bench import results
from bench.__main__ import main
from bench.answers import Known, disagreements
from bench.levels import Level, replay, turned
from bench.results import Result

BOARD = ("######", "#@$ .#", "#    #", "######")
RIGHT = {"status": "optimal", "pushes": 2, "moves": 2, "solution": "RR", "lower_bound": 2}
UNKNOWN = {"status": "unknown", "pushes": None, "moves": None, "solution": None, "lower_bound": 0}


@pytest.fixture
def run(tmp_path):
    """Runs the benchmark on two levels, against a program that prints the given records."""
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/tiny.sok").write_text(2 * ("; a level\n" + "\n".join(BOARD) + "\n\n"))
    (tmp_path / "answers").mkdir()
    (tmp_path / "answers/optimal-pushes.tsv").write_text("set\tlevel\tpushes\ntiny\t1\t2\n")

    def run(records, *options):
        common = {"seconds": 0.5, "message": None}
        lines = [
            json.dumps({"level": number, **common, **record}) for number, record in enumerate(records, 1)
        ]
        program = tmp_path / "program"
        program.write_text(f"#!{sys.executable}\nfor line in {lines!r}: print(line)\n")
        program.chmod(0o755)
        return main(["run", str(tmp_path), "--binary", str(program), *map(str, options)])

    return run


@pytest.mark.parametrize("symmetry", range(8))
def test_a_turned_solution_solves_the_turned_board(symmetry):
    level = turned(Level(BOARD, ["duRR"]), symmetry)
    assert replay(level.board, level.solutions[0].lower()) == level.solutions[0]
    assert (level.board == BOARD) == (symmetry == 0)


@pytest.mark.parametrize(("moves", "cause"), [("u", "wall"), ("RRR", "blocked"), ("R", "unsolved")])
def test_replay_rejects(moves, cause):
    with pytest.raises(ValueError, match=cause):
        replay(BOARD, moves)


@pytest.mark.parametrize(
    ("minimize", "status", "pushes", "moves", "bound", "agrees"),
    [
        ("pushes", "optimal", 6, 40, 6, True),
        ("pushes", "optimal", 8, 25, 8, False),
        ("none", "optimal", 8, 25, 8, False),
        ("pushes", "optimal", 6, 27, 4, False),
        ("pushes", "solved", 4, 40, 2, False),
        ("pushes", "solved", 8, 25, 6, True),
        ("pushes", "unknown", None, None, 7, False),
        ("pushes", "unsolvable", None, None, None, False),
        ("moves", "optimal", 10, 25, 25, True),
        ("moves", "optimal", 6, 27, 27, False),
        ("moves", "unknown", None, None, 25, True),
        ("moves", "unknown", None, None, 26, False),
        ("pushes,moves", "optimal", 6, 27, 6, True),
        ("pushes,moves", "optimal", 6, 29, 6, False),
        ("moves,pushes", "optimal", 8, 25, 25, True),
        ("moves,pushes", "optimal", 10, 25, 25, False),
    ],
)
def test_claims_are_held_against_known_optima(minimize, status, pushes, moves, bound, agrees):
    known = Known()
    known.add_result(Result("set", 1, "", "optimal", 6, 0, 27, 6, "pushes,moves"))
    known.add_result(Result("set", 1, "", "optimal", 8, 0, 25, 25, "moves,pushes"))
    result = Result("set", 1, "", status, pushes, 0, moves, bound, minimize)
    assert (not list(disagreements(result, known))) == agrees


@pytest.mark.parametrize(
    ("records", "exit_code"),
    [
        ([RIGHT, UNKNOWN], 0),
        ([RIGHT], 1),
        ([RIGHT, RIGHT | {"solution": "Rd"}], 1),
        ([RIGHT, RIGHT | {"moves": 3}], 1),
        ([RIGHT, RIGHT | {"solution": None}], 1),
        ([UNKNOWN | {"status": "unsolvable"}, RIGHT], 1),
    ],
)
def test_exit_code_tells_of_faults(run, records, exit_code):
    assert run(records) == exit_code


def test_a_saved_run_is_continued_compared_and_drawn(run, tmp_path, capsys):
    first, second, picture = (tmp_path / name for name in ("first.tsv", "second.tsv", "plot.svg"))
    assert run([RIGHT, UNKNOWN], "--save", first) == 0
    assert run([RIGHT], "--missed", first, "--compare", first, "--save", second, "--name", "<b>") == 0
    assert "Gained: tiny:2" in capsys.readouterr().out
    assert [result.status for result in results.load(str(second))["<b>"].values()] == ["optimal"] * 2
    assert main(["plot", str(first), str(second), "--out", str(picture)]) == 0
    assert {"minpush: 1", "<b>: 2"} <= set(ElementTree.parse(picture).getroot().itertext())


def test_an_internal_fault_fails_the_run(run):
    assert run([RIGHT, RIGHT]) == 0
    assert run([RIGHT, {**RIGHT, "message": "no certificate: internal fault: line 9"}]) == 1
