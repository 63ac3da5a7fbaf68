"""Needs the command: `cargo build`."""

import os
import re
import sys
from pathlib import Path

import pytest

from bench.__main__ import main
from bench.certify import faults_of, same_board
from bench.levels import Level
from bench.results import Result

MINPUSH = Path(__file__).parents[2] / "target/debug/minpush"
BOARD = ("######", "#@$ .#", "######")
VERDICT = {"status": "optimal", "lower_bound": 2, "pushes": 2, "board": list(BOARD), "message": None}


def script(path, source):
    path.write_text(f"#!{sys.executable}\nimport os, pathlib, subprocess, sys\n{source}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def run(tmp_path):
    """Certifies a solvable level and an unsolvable one. `change` edits each file that the solver writes."""
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/tiny.sok").write_text("\n".join(BOARD) + "\n\n#####\n#$@.#\n#####\n")

    def run(*options, change=("", "")):
        source = (
            f"status = subprocess.call([{str(MINPUSH)!r}, *sys.argv[1:]])\n"
            "if '--certificates' in sys.argv:\n"
            "    for file in pathlib.Path(sys.argv[sys.argv.index('--certificates') + 1]).iterdir():\n"
            f"        file.write_text(file.read_text().replace(*{change!r}))\n"
            "sys.exit(status)"
        )
        program = script(tmp_path / "program", source)
        return main(["run", str(tmp_path), "--binary", str(program), "--certify", *map(str, options)])

    return run


def test_certificates_are_checked_measured_and_kept(run, tmp_path, capsys):
    kept = tmp_path / "kept"
    assert run("--python-checker", "--each", "--turn", "5", "--keep", kept) == 0
    size = sum((kept / "tiny" / f"{number}.cert").stat().st_size for number in (1, 2)) / 2
    assert re.search(rf"tiny +2 +2 +2 +100.0%( +[0-9.]+){{3}} +{size:.0f}\n", capsys.readouterr().out)
    assert run("--keep", kept) == 2


@pytest.mark.parametrize(
    ("change", "exit_code", "words"),
    [
        (("bound 2", "bound 1"), 0, "Not certified in full: tiny:1"),
        (("bound 2", "bound 4"), 1, "tiny 1: the certificate is rejected"),
        (("#$@.#", "#$.@#"), 1, "tiny 2: the certificate holds another board"),
    ],
)
def test_a_changed_certificate_does_not_count(run, capsys, change, exit_code, words):
    assert run(change=change) == exit_code
    output = capsys.readouterr().out
    assert words in output and "50.0%" in output


@pytest.mark.parametrize(
    ("verdicts", "status", "pushes", "bound", "words"),
    [
        ([VERDICT, None], "optimal", 2, 2, "no verdict"),
        ([VERDICT, VERDICT | {"status": "rejected"}], "optimal", 2, 2, "disagree"),
        ([VERDICT], "solved", 1, 0, "rules out"),
        ([VERDICT | {"status": "unsolvable", "lower_bound": None}], "solved", 2, 0, "rules out"),
        ([VERDICT], "optimal", 4, 4, "below"),
        ([VERDICT], "unsolvable", None, None, "below"),
    ],
)
def test_verdicts_are_held_against_each_other_and_the_result(verdicts, status, pushes, bound, words):
    [fault] = faults_of(verdicts, Level(BOARD), Result("set", 1, "", status, pushes, lower_bound=bound))
    assert words in fault


@pytest.mark.parametrize("exit_code", [0, 1])
def test_tamper_runs_the_library_test(tmp_path, monkeypatch, capfd, exit_code):
    script(
        tmp_path / "cargo", f"print(os.environ['MINPUSH_TAMPERINGS'], *sys.argv[1:]); sys.exit({exit_code})"
    )
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert main(["tamper"]) == exit_code
    assert capfd.readouterr().out == "100000 test --release --lib whatever_is_accepted -- --nocapture\n"


def test_a_common_indent_is_no_other_board():
    board = ("  #####", "  #@$.#", "  #####")
    assert same_board(["#####", "#@$.#", "#####"], board)
    assert not same_board(["#####", "#.$@#", "#####"], board)
